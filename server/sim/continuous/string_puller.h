#pragma once

#include <optional>
#include <span>

#include "sim/continuous/disc_grid.h"
#include "sim/continuous/disc_map.h"
#include "sim/continuous/round_body.h"
#include "sim/navigation/navigator.h"

namespace prowl {

/// A chaser with a smaller gap than this to its target closes in over any terrain.
inline constexpr double kCloseBy = 3;

/// Turns a way of cells into straight lines at any angle.
///
/// A body aims at the farthest cell of its course that it can glide to, and asks for more only once
/// it is in that cell. So it gains on its goal with every line, whatever cells the lines cut
/// across. Where the goal or the target is itself in plain reach, it needs no course at all.
class StringPuller {
 public:
  StringPuller(Bodies& bodies, RoundBodies& round_bodies, const DiscMap& map, Navigator& navigator)
      : bodies_(bodies), round_bodies_(round_bodies), map_(map), navigator_(navigator) {}

  // In a tick, in this order. Calls for different bodies may run at once.

  /// Before any body moves, and before `Navigator::prepare`. It sets who is ready for a course.
  void review(std::size_t i, const MoveRequest& request);
  /// Sets the aim, or else gives an arc that cannot be glided: a link, or a squeeze between
  /// corners.
  std::optional<Arc> steer(std::size_t i, const MoveRequest& request);
  /// Fills in the next cells of its way, and gives their number. With 0, ask in the next tick.
  std::size_t trace(std::size_t i, const MoveRequest& request, std::span<Cell> cells);
  /// Puts right the progress that the navigator worked out from cells.
  void report(std::size_t i, const MoveRequest& request, const DiscGrid& discs);

  // At any time.

  /// Whether it slows down for its aim.
  bool brakes(std::size_t i, const MoveRequest& request) const;
  /// Whether two bodies touch, or are as good as touching to a chaser.
  bool touch(std::size_t from, std::size_t to) const;
  /// False if they cannot, for as long as both stay in their cells.
  bool may_touch(std::size_t from, std::size_t to) const;
  /// Whether one could glide straight up to the other.
  bool can_close_on(std::size_t from, std::size_t to) const;
  /// The same, from some position to a disc.
  bool can_close_on(std::size_t i, Vec2 position, Vec2 other, double radius) const;

 private:
  double gap_between(std::size_t from, std::size_t to) const {
    return prowl::gap_between(bodies_, round_bodies_, from, to);
  }
  bool is_on_detour(std::size_t i) const;
  double reach_for(std::size_t to) const;
  bool tolerates_drift(std::size_t i, const MoveRequest& request) const;
  void check_aim(std::size_t i, const MoveRequest& request);
  bool sees_target(std::size_t i, const MoveRequest& request) const;
  bool stays_in_reach(std::size_t i, const MoveRequest& request, const DiscGrid& discs) const;
  void pursue(std::size_t i, const MoveRequest& request);
  bool aim_at_goal(std::size_t i, const Intent& intent, Cost dearest);
  std::optional<Arc> follow(std::size_t i, const MoveRequest& request, const Course& course);
  std::optional<Arc> aim_past_corner(std::size_t i, Cell next, SteerTarget::Kind kind);

  Bodies& bodies_;
  RoundBodies& round_bodies_;
  const DiscMap& map_;
  Navigator& navigator_;
};

}  // namespace prowl
