#pragma once

#include <optional>
#include <span>

#include "sim/motion/gliders.h"
#include "sim/motion/throng.h"
#include "sim/navigation/guidance.h"

namespace prowl {

/// A chaser with a smaller gap than this to its target closes in over any terrain.
inline constexpr double kCloseBy = 3;

/// Turns a way of cells into straight lines at any angle.
///
/// A body aims at the farthest cell of its course that it can glide to, and asks for more only once
/// it is in that cell. So it gains on its goal with every line, whatever cells the lines cut
/// across. Where the goal or the target is itself in plain reach, it needs no course at all.
class Pilot {
 public:
  Pilot(Bodies& bodies, Gliders& gliders, Guidance& guidance)
      : bodies_(bodies), gliders_(gliders), guidance_(guidance) {}

  // In a tick, in this order. Calls for different bodies may run at once.

  /// Before any body moves, and before `Guidance::prepare`. It sets who is ready for a course.
  void review(std::size_t i, const Motive& motive);
  /// Sets the aim, or else gives a leg that cannot be glided: a link, or a squeeze between corners.
  std::optional<Leg> steer(std::size_t i, const Motive& motive);
  /// Fills in the next cells of its way, and gives their number. With 0, ask in the next tick.
  std::size_t trace(std::size_t i, const Motive& motive, std::span<Cell> cells);
  /// Puts right the progress that guidance worked out from cells.
  void report(std::size_t i, const Motive& motive, const Throng& throng);

  // At any time.

  /// Whether it slows down for its aim.
  bool brakes(std::size_t i, const Motive& motive) const;
  /// Whether two bodies touch, or are as good as touching to a chaser.
  bool touch(std::size_t from, std::size_t to) const;
  /// Whether one could glide straight up to the other.
  bool can_close_on(std::size_t from, std::size_t to) const;
  /// The same, from some position to a disc.
  bool can_close_on(std::size_t i, Vec2 position, Vec2 other, double radius) const;

 private:
  double gap_between(std::size_t from, std::size_t to) const;
  double reach_for(std::size_t to) const;
  bool tolerates_drift(std::size_t i, const Motive& motive) const;
  void check_aim(std::size_t i, const Motive& motive);
  bool sees_quarry(std::size_t i, const Motive& motive) const;
  bool stays_in_reach(std::size_t i, const Motive& motive, const Throng& throng) const;
  void pursue(std::size_t i, const Motive& motive);
  bool aim_at_goal(std::size_t i, const Intent& intent, Cost dearest);
  std::optional<Leg> follow(std::size_t i, const Motive& motive, const Course& course);
  std::optional<Leg> aim_past_corner(std::size_t i, Cell next, Beacon::Kind kind);

  Bodies& bodies_;
  Gliders& gliders_;
  Guidance& guidance_;
};

}  // namespace prowl
