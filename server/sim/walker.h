#pragma once

#include <optional>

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

  /// The step in that direction, if it is legal and nobody is there.
  std::optional<Leg> free_leg(Direction direction) const {
    if (!grid.moves(cell).has(direction)) return std::nullopt;
    const Leg leg = leg_toward(grid, cell, direction);
    return occupancy.is_free(leg.to) ? std::optional(leg) : std::nullopt;
  }

  std::optional<Leg> first_free_leg(const Steering& steering) const {
    for (const Direction direction : steering) {
      if (const auto leg = free_leg(direction)) return leg;
    }
    return std::nullopt;
  }
};

}  // namespace prowl
