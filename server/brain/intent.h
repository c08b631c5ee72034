#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.h"
#include "base/place.h"
#include "brain/label.h"

namespace prowl {

enum class Movement : std::uint8_t { idle, chase, evade, wander, patrol };

inline constexpr std::array<std::string_view, 5> kMovementNames = {"idle", "chase", "evade",
                                                                   "wander", "patrol"};

/// How to chase or evade: around obstacles, by each coordinate's difference, or along a line.
enum class Style : std::uint8_t { smart, direct, line };

inline constexpr std::array<std::string_view, 3> kStyleNames = {"smart", "direct", "line"};

/// Cells per second on terrain of cost 1.
inline constexpr double kDefaultSpeed = 5;
inline constexpr double kMinSpeed = 0.01;
inline constexpr double kMaxSpeed = 1'000;

inline constexpr std::size_t kMaxWaypoints = 10'000;

/// A leaf of a brain: a movement with its settings.
struct Action {
  Movement movement = Movement::idle;
  Style style = Style::smart;
  double chance = 1;            ///< Of taking each step; otherwise it stands for as long as one.
  std::optional<double> speed;  ///< In place of the NPC's own.
  double speed_factor = 1;      ///< Times the NPC's own.
  int distance = 0;  ///< Evade: how far is safe. Wander: how far from home, or 0 for any.
  const Place* within = nullptr;  ///< Wander: the region to keep to.
  std::vector<Cell> waypoints;
  std::vector<Heading> steps;
  std::uint32_t slot = 0;  ///< Patrol: where the NPC's memory keeps its place.

  Label acting;
  Label stalled;  ///< For when it has no target or no route.
};

/// What a brain knows of the world.
struct Senses {
  bool has_target = false;
  std::span<const Cell> route;  ///< The NPC's own waypoints.
};

/// What an NPC wants to do in this tick. The pointers are into its brain.
struct Intent {
  Movement movement = Movement::idle;
  const Action* action = nullptr;
  const Label* label = nullptr;
  Cell waypoint;                ///< Where a patrol is bound,
  std::optional<Heading> step;  ///< or which way it steps.

  bool has_target() const { return movement == Movement::chase || movement == Movement::evade; }
};

}  // namespace prowl
