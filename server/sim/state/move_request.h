// What a world tells its bodies: its settings, what each body is, and what each wants.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/describe.h"
#include "base/ids.h"
#include "base/result.h"
#include "base/vec2.h"
#include "brain/movement.h"
#include "grid/mover.h"

namespace prowl {

struct MotionSettings {
  std::uint64_t seed = 0;
  int tick_rate = 20;
  bool continuous = false;
  int stacking = 1;                    ///< How many NPCs may share a cell.
  std::uint64_t path_budget = 20'000;  ///< The work in a tick on routes and on fields from afar.
};

Status check_motion(const Grid& grid, const MotionSettings& settings);

/// Who moves a body. Players and solid objects block NPCs, and neither push nor are pushed. A
/// passable object is in nobody's way.
enum class Driver : std::uint8_t { brain, route, game, solid, passable };

/// Whether it stays wherever the game puts it.
constexpr bool is_placed(Driver driver) { return driver >= Driver::game; }
constexpr bool is_object(Driver driver) { return driver >= Driver::solid; }

struct BodySpec {
  EntityId id{};
  Driver driver = Driver::brain;
  Cell cell;
  std::optional<Vec2> position;  ///< If given, in place of `cell`.
  bool or_nearby = false;        ///< Take the nearest free cell, if that one is taken.
  Mover mover;
  std::optional<double> radius;     ///< In a continuous world, in cells.
  std::optional<double> turn_rate;  ///< In a continuous world, in degrees per second.
  Heading facing = Heading::east;
};

/// An intent, with what the world adds to it. Others are named by their index in this tick.
struct MoveRequest {
  Intent intent;
  bool is_new = false;  ///< It is of another action than in the last tick, so drop any old route.
  double speed = kDefaultSpeed;    ///< The entity's own, before the gait.
  std::uint32_t target = kNobody;  ///< Only while it is perceived, and so at the intent's goal.
  std::array<std::uint32_t, 3> threats = {kNobody, kNobody, kNobody};  ///< Other enemies in view.
  std::uint32_t threats_key = 0;  ///< Tells them from others that have come to their indices.

  bool has_threats() const { return (threats[0] & threats[1] & threats[2]) != kNobody; }

  static void describe(auto& self, auto& field) {
    field("", self.intent);
    field("is_new", self.is_new);
    field("speed", self.speed, Between{kMinSpeed, kMaxSpeed});
    field("target_index", self.target, EntityIndex{});
    field("threats", self.threats, EntityIndex{});
    field("threats_key", self.threats_key);
  }
};

/// `Motion` itself asks a bystander to go back to its post, with this gait.
inline constexpr Gait kGoingBack;
inline bool is_going_back(const MoveRequest& request) { return request.intent.gait == &kGoingBack; }

/// Whether a body must hear of a request at once, given its last intent. Anything else it finds out
/// before its next step.
inline bool calls_for_body(const MoveRequest& request, const Intent& last) {
  const Intent& intent = request.intent;
  return request.is_new || intent.movement != last.movement ||
         intent.stands_firm != last.stands_firm ||
         (intent.movement == Movement::go_to && intent.goal != last.goal);
}

}  // namespace prowl
