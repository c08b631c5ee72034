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
bool lands_beside_link(const PlainGrid& plain, Cell from, Cell to, IsTaken is_taken,
                       int most_steps = 1) {
  return std::ranges::any_of(plain.ways_from(from), [&](const PlainGrid::Way& way) {
    std::set<Cell> near = {way.to};
    for (int steps = 0; steps < most_steps; ++steps) {
      for (const Cell cell : std::set(near)) {
        for (const auto& step : plain.steps_from(cell)) near.insert(step.first);
      }
    }
    return !way.link.empty() && near.contains(to) && is_taken(way.to);
  });
}

}  // namespace prowl
