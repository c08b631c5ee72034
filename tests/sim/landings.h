#pragma once

#include <algorithm>
#include <set>

#include "grid/mover.h"
#include "support/plain_grid.h"

namespace prowl {

/// Whether a mover can get from one cell to another in at most so many steps, with no link.
inline bool is_within_steps(const MoverGrid& ground, Cell from, Cell to, int steps) {
  std::set reached = {from};
  for (; steps > 0; --steps) {
    for (const Cell cell : std::set(reached)) {
      for (const Direction direction : ground.moves(cell))
        reached.insert(ground.grid().neighbor(cell, direction));
    }
  }
  return reached.contains(to);
}

/// Whether a move ends one step from the far end of a link, of which `is_taken(far_end)` holds.
template <class IsTaken>
bool lands_beside_link(const PlainGrid& plain, Cell from, Cell to, IsTaken is_taken) {
  return std::ranges::any_of(plain.ways_from(from), [&](const PlainGrid::Way& way) {
    return !way.link.empty() && plain.steps_from(way.to).contains(to) && is_taken(way.to);
  });
}

}  // namespace prowl
