// What a brain asks of a body, and what it hears back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/cell.h"
#include "base/describe.h"
#include "base/place.h"

namespace prowl {

/// Cells per second on terrain of cost 1.
inline constexpr double kDefaultSpeed = 5;
inline constexpr double kMinSpeed = 0.01;
inline constexpr double kMaxSpeed = 1'000;

inline constexpr std::size_t kMaxWaypoints = 10'000;
inline constexpr int kMaxSafeDistance = 60;
/// The most steps that an intent counts as near or far.
inline constexpr int kMaxIntentRange = 65'536;

enum class Movement : std::uint8_t {
  idle,
  chase,          ///< To within `near` of the target, and in sight of it. 1 is within reach.
  evade,          ///< Until the target has `far` to walk.
  keep_distance,  ///< From `near` to `far` steps from the target, and in sight of it.
  wander,         ///< Within the gait's region, or else `far` of the goal, where 0 is anywhere.
  go_to,          ///< To within `near` steps of the goal.
  step,           ///< One step along the heading.
  dodge,          ///< Out of the way of hazards.
};

/// How to chase or evade: around obstacles, by each coordinate's difference, or along a line.
enum class Style : std::uint8_t { smart, direct, line };

inline constexpr std::array<std::string_view, 3> kStyleNames = {"smart", "direct", "line"};

/// The settings of a movement that all the NPCs of a brain share.
struct Gait {
  Style style = Style::smart;
  double chance = 1;            ///< Of taking each step; otherwise it stands for as long as one.
  std::optional<double> speed;  ///< In place of the NPC's own.
  double speed_factor = 1;      ///< Times the NPC's own.
  std::uint32_t lead = 0;       ///< Chase: aim up to this many ticks ahead of a moving target.
  bool cuts_off = false;  ///< Chase: spread over the target's exits, with the rest of the pack.
  bool passes_through = false;  ///< The goal is a waypoint, so do not slow down for it.
  bool needs_sight = false;     ///< Go to: within its range, it must also see the goal.
  const Place* within = nullptr;
};

/// How an NPC wants to move in this tick.
struct Intent {
  Movement movement = Movement::idle;
  Heading heading = Heading::east;
  bool stands_firm = false;  ///< It makes way for nobody.
  std::int32_t near = 0;
  std::int32_t far = 0;
  Cell goal;                   ///< With a target, where that was last known to be.
  const Gait* gait = nullptr;  ///< Null only when idle. It holds within the tick.
  /// If given, any of its cells will do in place of the goal. It also holds within the tick.
  const Place* region = nullptr;

  static void describe(auto& self, auto& field) {
    field("movement", self.movement);
    field("heading", self.heading);
    field("stands_firm", self.stands_firm);
    field("near", self.near, Between{0, kMaxIntentRange});
    field("far", self.far, Between{0, kMaxIntentRange});
    field("goal", self.goal, OnMap{self.movement != Movement::idle});
  }
};

/// What came of the latest intent.
enum class Progress : std::uint8_t {
  underway,
  arrived,      ///< It is there or safe, or has begun the step that ends so.
  unreachable,  ///< The map allows no way there, or no such step.
};

/// The goal of a `go_to` that a body counts as having reached where it now rests.
struct ReachedGoal {
  Cell goal;
  std::int32_t near = 0;

  friend bool operator==(const ReachedGoal&, const ReachedGoal&) = default;

  static void describe(auto& self, auto& field) {
    field("goal", self.goal, OnMap{false});
    field("near", self.near, Between{0, kMaxIntentRange});
  }
};

/// What a body tells its brain.
struct MoveStatus {
  Progress progress = Progress::underway;
  bool stuck = false;      ///< Others have held it up for a second, or its chase has no way on.
  bool cornered = false;   ///< Holds until there is a way out, even once it has stopped evading.
  bool in_danger = false;  ///< A hazard is on it, or soon will be.
  bool stunned = false;
  std::optional<Cell> hopeless;  ///< The last goal with no way to it, until the grid changes.
  /// Its own cell may not show that: it may be large, or stand beside others who fill the goal.
  std::optional<ReachedGoal> arrival;

  bool has_reached(Cell goal, std::int32_t near) const {
    return arrival && arrival->goal == goal && arrival->near <= near;
  }

  friend bool operator==(const MoveStatus&, const MoveStatus&) = default;

  static void describe(auto& self, auto& field) {
    field("progress", self.progress);
    field("stuck", self.stuck);
    field("cornered", self.cornered);
    field("in_danger", self.in_danger);
    field("stunned", self.stunned);
    field("hopeless", self.hopeless, OnMap{});
    field("arrival", self.arrival);
  }
};

}  // namespace prowl
