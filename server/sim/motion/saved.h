// All that `Motion` carries from tick to tick, as plain data.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/motion/dodging.h"
#include "sim/motion/gliders.h"
#include "sim/motion/traffic.h"
#include "sim/navigation/sharing.h"
#include "sim/navigation/trip_planner.h"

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
  Hindrance hindrance;
  Cell cell;
  Vec2 position;  ///< In a continuous world.
  Vec2 facing = {1, 0};
  Moment ready_at = 0;
  Stride stride;
  Effects effects;
  Random random;
  Headway headway;
  News news;
  Errand errand;
  Jostle jostle;  ///< In a world of tiles.
};

struct SavedMotion {
  std::vector<Mover> movers;
  std::vector<SavedBody> bodies;
  Gliders gliders;                          ///< One for each body, in a continuous world.
  std::vector<Dodging::Wariness> wariness;  ///< One for each, if the last tick had a hazard.
  std::vector<OfEntity<Trip>> trips;
  std::vector<OfEntity<Corners::Corner>> corners;
  std::vector<Wing> wings;
  std::vector<Hazards::Live> hazards;
  std::vector<Movers::Schedule> layers;  ///< One for each mover, unless the snapshot is older.
  std::vector<MapChange> changes;
  Revision last_revision = 0;
  TripPlanner::Saved planner;
  std::vector<Rallies::Saved> rallies;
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

constexpr bool is_usable(const Rect& bounds, const Headway& headway) {
  return headway.progress <= Progress::unreachable && is_usable(bounds, headway.hopeless);
}

}  // namespace prowl
