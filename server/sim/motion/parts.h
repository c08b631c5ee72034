// The inside of `Motion`, for its own sources.
#pragma once

#include <optional>

#include "sim/continuous/continuous_motion.h"
#include "sim/motion/motion.h"
#include "sim/motion/placement.h"
#include "sim/state/running_hash.h"
#include "sim/tiles/tile_motion.h"

namespace prowl {

struct Motion::Parts {
  Parts(std::shared_ptr<const Grid> grid, const MotionSettings& settings)
      : bodies{{}, std::move(grid), settings},
        navigator(bodies),
        dodging(bodies),
        resting(bodies, navigator),
        rerouting(bodies, navigator) {
    bodies.last_revision = bodies.grid->revision();
    if (settings.continuous) {
      continuous.emplace(bodies, navigator, dodging, resting, rerouting);
    } else {
      tiles.emplace(bodies, navigator, dodging, resting, rerouting);
    }
  }

  HasRoom room_for(const MoverGrid& ground, std::size_t but) const {
    return [this, &ground, but](Cell cell) {
      return !tiles || tiles->has_room(ground, cell, static_cast<std::uint32_t>(but));
    };
  }

  /// In order, all that stand on or beside a change, and perhaps others.
  std::vector<std::uint32_t> bodies_at(std::span<const GridChange> changes) const;

  /// Changes a body's cell, and nothing else of it.
  void shift(std::size_t index, Cell cell) {
    if (tiles) tiles->lift(index);
    bodies.set_cell(index, cell);
    if (tiles) tiles->set_down(index);
  }

  void displace(std::size_t index, const Spot& spot) {
    shift(index, spot.cell);
    bodies.displace(index, spot.position);
    forget_way(index);
  }

  void forget_way(std::size_t index) {
    bodies.set_post(index, {});
    navigator.forget_way(index);
    dodging.forget_way(index);
    if (tiles) tiles->forget_way(index);
    if (continuous) continuous->forget_way(index);
  }

  /// Passes all that each body carries from tick to tick to a visitor for columns.
  template <class Rows>
  void describe_rows(Rows& rows) const {
    BodyColumns::describe(bodies, rows);
    rows("move_goal", navigator.move_goals());
    if (tiles) rows("blocked", tiles->blocked_states());
    if (continuous) rows("round_body", continuous->round_bodies());
    rows.sparse("dodge", [this](std::size_t i) { return dodging.state(i); });
    rows.sparse("corridor", [this](std::size_t i) { return navigator.corridor(i); });
    rows.sparse("cornered", [this](std::size_t i) { return navigator.cornered(i); });
  }

  std::uint64_t hash_of_body(std::size_t index) const;
  /// Takes the sum of those.
  std::uint64_t hash_with(std::uint64_t of_bodies) const;

  /// The last part of a tick for each body that is due, with `tiles` or `continuous`.
  template <class Kind>
  void finish_moves(Kind& kind, std::span<const MoveRequest> requests, ParallelFor& parallel);

  Bodies bodies;
  Navigator navigator;
  Dodging dodging;
  Resting resting;
  Rerouting rerouting;
  std::optional<TileMotion> tiles;             ///< Unless the world is continuous.
  std::optional<ContinuousMotion> continuous;  ///< If it is.
  RunningHash running_hash;
  std::vector<FramePart> frame_parts;  ///< By batch.
};

}  // namespace prowl
