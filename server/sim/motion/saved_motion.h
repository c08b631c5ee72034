// All that `Motion` carries from tick to tick, as plain data.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/continuous/round_body.h"
#include "sim/hazards/dodging.h"
#include "sim/navigation/field_sharing.h"
#include "sim/navigation/path_scheduler.h"
#include "sim/tiles/step_resolver.h"

namespace prowl {

/// Something that only a few entities have, with the index of the one that does.
template <class T>
struct OfEntity {
  std::uint32_t index = 0;
  T value;
};

struct SavedBody {
  EntityId id{};
  Driver driver = Driver::brain;
  Movers::Id mover = 0;  ///< Its place among the saved movers.
  MoveFlags move_flags;
  Cell cell;
  Vec2 position;  ///< In a continuous world.
  Vec2 facing = {1, 0};
  Moment ready_at = 0;
  LastMove last_move;
  Effects effects;
  Random random;
  MoveStatus move_status;
  BodyDirtyFlags dirty;
  MoveGoal move_goal;
  BlockedState blocked_state;  ///< In a world of tiles.
};

struct SavedMotion {
  std::vector<Mover> movers;
  std::vector<SavedBody> bodies;
  RoundBodies round_bodies;                       ///< One for each body, in a continuous world.
  std::vector<Dodging::DodgeState> dodge_states;  ///< One for each, if the last tick had a hazard.
  std::vector<OfEntity<PathCorridor>> corridors;
  std::vector<OfEntity<Cornering::State>> cornering;
  std::vector<Flanker> flankers;
  std::vector<Hazards::Live> hazards;
  std::vector<Movers::Schedule> layers;  ///< One for each mover, unless the snapshot is older.
  std::vector<MapChange> changes;
  Revision last_revision = 0;
  PathScheduler::Saved planner;
  std::vector<FlowFields::Saved> flow_fields;
};

/// Whether a number lies between two bounds, which NaN never does.
constexpr bool is_between(double value, double min, double max) {
  return value >= min && value <= max;
}

/// Whether a cell is on the map, or else is as it was made and not in use.
constexpr bool is_usable(const Rect& bounds, Cell cell, bool is_used) {
  return bounds.contains(cell) || (!is_used && cell == Cell{});
}

constexpr bool is_usable(const Rect& bounds, const std::optional<Cell>& cell) {
  return !cell || bounds.contains(*cell);
}

constexpr bool is_usable(const Rect& bounds, const MoveStatus& move_status) {
  return move_status.progress <= Progress::unreachable && is_usable(bounds, move_status.hopeless);
}

}  // namespace prowl
