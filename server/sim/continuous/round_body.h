#pragma once

#include <cstdint>
#include <numbers>
#include <vector>

#include "base/describe.h"
#include "sim/spatial/wall_cast.h"
#include "sim/state/bodies.h"

namespace prowl {

inline constexpr double kMaxRadius = 8;
inline constexpr double kMinTurnRate = 1;
inline constexpr double kMaxTurnRate = 100'000;

/// The point that a body is making straight for.
struct SteerTarget {
  enum class Kind : std::uint8_t {
    none,
    course,  ///< A cell some way along its course. It asks for more on getting there.
    corner,  ///< A cell beside a diagonal step that it cannot glide, on the way to `beyond`.
    goal,    ///< All the rest of its way.
    target,  ///< Where it would touch its target.
    rest,    ///< Nothing: it has come to rest at its goal.
  };

  bool is_set() const { return kind != Kind::none && kind != Kind::rest; }

  Vec2 point;
  Cell beyond;
  Cell goal;  ///< With `movement`, of the intent that this serves.
  Movement movement = Movement::idle;
  Kind kind = Kind::none;
  bool in_doubt = false;  ///< A wall may have come between.
  bool in_reach = false;  ///< Of its target.
  /// Keeping off the walls has stalled it or led it astray, so it gives that up for now.
  bool brushes_walls = false;

  static void describe(auto& self, auto& field) {
    field("point", self.point);
    field("beyond", self.beyond, OnMap{self.kind == Kind::corner});
    field("goal", self.goal, OnMap{false});
    field("movement", self.movement);
    field("kind", self.kind);
    field("in_doubt", self.in_doubt);
    field("in_reach", self.in_reach);
    field("brushes_walls", self.brushes_walls);
  }
};

/// A chaser's way round its target, to a free place in reach.
struct Circling {
  float bearing_x = 0;  ///< With `bearing_y`, the unit vector from the target to that place.
  float bearing_y = 0;
  float berth = 0;           ///< The gap that it keeps on the way.
  std::uint16_t ticks = 0;   ///< Until it gives up. 0 if it is not circling.
  bool awaits_blow = false;  ///< It makes room for another, once its act is over.

  Vec2 bearing() const { return {bearing_x, bearing_y}; }
  bool is_under_way() const { return ticks > 0 && !awaits_blow; }

  static void describe(auto& self, auto& field) {
    field("bearing_x", self.bearing_x, Between{-1, 1});
    field("bearing_y", self.bearing_y, Between{-1, 1});
    field("berth", self.berth, Between{0, 4 * kMaxRadius});
    field("ticks", self.ticks);
    field("awaits_blow", self.awaits_blow);
  }
};

/// What a body has in a continuous world alone.
struct RoundBody {
  SteerTarget aim;
  Vec2 previous;  ///< Where its latest move began.
  float radius = 0;
  float turn = 0;  ///< Radians per tick, or 0 for no limit.
  /// The last tick of a move that takes several, or of the pause after it was put somewhere.
  Tick busy_until = 0;
  float stint = 0;  ///< How much is left of the step that it last drew its chance for.
  bool stands_out_stint = false;
  /// It is a bystander, and has been nudged since it last lay still, if only through other ones.
  bool is_jostled = false;
  std::uint16_t held_for = 0;   ///< Ticks that others have kept it from getting on.
  std::uint16_t slips_for = 0;  ///< Ticks more.
  /// Ticks that it has run into those who rest or come the other way, since it was last more than a
  /// cell from `stalled_at`. A fast body bounces off them, and so is never held for long.
  std::uint16_t stalls = 0;
  Cell stalled_at;
  /// While it slips: an NPC at rest that it squeezes past, as a hint.
  std::uint32_t passes = kNobody;
  /// If it stands and waits: 1 behind one who does not give way, 2 behind such a one, and so on.
  std::uint16_t place_in_queue = 0;
  Circling circling;

  double clearance() const { return std::min<double>(radius, kMaxClearance); }

  static void describe(auto& self, auto& field) {
    field("busy_until", self.busy_until);
    field("previous", self.previous);
    field("radius", self.radius, Between{0, kMaxRadius});
    field("turn", self.turn, Between{0, std::numbers::pi_v<float>});
    field("stint", self.stint, Between{0, 1});
    field("stands_out_stint", self.stands_out_stint);
    field("is_jostled", self.is_jostled);
    field("held_for", self.held_for);
    field("slips_for", self.slips_for);
    field("stalls", self.stalls);
    field("stalled_at", self.stalled_at, OnMap{self.stalls > 0});
    field("passes", self.passes);
    field("place_in_queue", self.place_in_queue);
    field("circling", self.circling);
    field("aim", self.aim);
  }
};

using RoundBodies = std::vector<RoundBody>;

/// From a body's position to its centre.
inline Vec2 centre_offset(const Bodies& bodies, std::size_t i) {
  const double half = 0.5 * (bodies.size(i) - 1);
  return {half, half};
}

inline Vec2 centre_of(const Bodies& bodies, std::size_t i) {
  return bodies.position[i] + centre_offset(bodies, i);
}

/// Between the rims of two bodies.
inline double gap_between(const Bodies& bodies, const RoundBodies& round_bodies, std::size_t from,
                          std::size_t to) {
  return length(centre_of(bodies, to) - centre_of(bodies, from)) - round_bodies[from].radius -
         round_bodies[to].radius;
}

/// Whether all the terrain that it can enter costs the same. Sure only when it says yes.
inline bool has_even_costs(const Bodies& bodies, std::size_t i) {
  return bodies.grid->is_uniform() && bodies.movers.is_on_foot(bodies.mover[i]);
}

inline Cost cost_under(const Bodies& bodies, std::size_t i, Cell cell) {
  const MoverGrid& ground = bodies.ground(i);
  return has_even_costs(bodies, i) ? ground.cheapest_steps().straight : cost_of_cell(ground, cell);
}

/// In cells per tick.
inline Vec2 velocity_of(const Bodies& bodies, std::size_t i) {
  const LastMove& last_move = bodies.last_move[i];
  const bool moves = std::max(last_move.began + 1, last_move.ends) >= bodies.tick;
  return bodies.facing[i] * (moves ? last_move.pace : 0);
}

}  // namespace prowl
