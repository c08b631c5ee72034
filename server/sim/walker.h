#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/random.h"
#include "path/legs.h"
#include "path/steering.h"
#include "sim/entities.h"
#include "sim/occupancy.h"

namespace prowl {

/// An entity that is about to choose a step, and the ground as it stands at that moment.
struct Walker {
  const Grid& grid;
  const Occupancy& occupancy;
  Cell cell;
  Trip& trip;
  Random& random;
  const Target* threat = nullptr;   ///< Whom it is fleeing, if anyone,
  std::span<const Target> players;  ///< and the others that it must not run into instead.

  /// Whether nobody is there, and going there would not trade the threat for one just as near.
  bool may_enter(Cell to) const {
    if (!occupancy.is_free(to)) return false;
    return std::ranges::none_of(players, [&](const Target& other) {
      const int steps = grid.steps_between(to, other.cell);
      return other.id != threat->id && other.region == threat->region && steps <= threat->closest &&
             steps < grid.steps_between(cell, other.cell);
    });
  }

  /// The step in that direction, if it is legal and the walker may enter.
  std::optional<Leg> free_leg(Direction direction) const {
    if (!grid.moves(cell).has(direction)) return std::nullopt;
    const Leg leg = leg_toward(grid, cell, direction);
    return may_enter(leg.to) ? std::optional(leg) : std::nullopt;
  }

  std::optional<Leg> first_free_leg(const Steering& steering) const {
    for (const Direction direction : steering) {
      if (const auto leg = free_leg(direction)) return leg;
    }
    return std::nullopt;
  }
};

}  // namespace prowl
