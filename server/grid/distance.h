// Distances as if there were no walls. An offset here is on the lattice.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <utility>

#include "grid/grid.h"
#include "grid/rects.h"

namespace prowl {

/// The cost over open ground of coming within `range` steps of a cell at this offset.
inline Cost cost_to_range(const Grid& grid, Cell offset, int range, const StepCosts& costs) {
  const Cost x = std::abs(offset.x);
  const Cost y = std::abs(offset.y);
  const auto beyond = [range](Cost steps) { return std::max<Cost>(steps - range, 0); };
  if (grid.topology().shape() == Shape::hex) {
    return beyond((x + y + std::abs(offset.x + offset.y)) / 2) * costs.straight;
  }
  if (grid.diagonals().rule == DiagonalRule::never) return beyond(x + y) * costs.straight;
  const Cost diagonals = beyond(std::min(x, y));
  return (diagonals * costs.diagonal) + ((beyond(std::max(x, y)) - diagonals) * costs.straight);
}

/// The square of the straight-line distance, with 1 between cells that share an edge.
inline std::int64_t squared_length(const Topology& topology, Cell offset) {
  const std::int64_t x = offset.x;
  const std::int64_t y = offset.y;
  return (x * x) + (y * y) + (topology.shape() == Shape::hex ? x * y : 0);
}

/// The least `measure(offset)` from `cell` to a cell of `area`, and that cell. The measure must not
/// fall as the offset grows along either axis of the drawn map, which holds for those above.
template <class Measure>
std::pair<std::int64_t, Cell> nearest_in(const Topology& topology, Cell cell, const Rect& area,
                                         Measure measure) {
  const Cell facing = clamped(cell, area);
  std::pair<std::int64_t, Cell> best{measure(topology.delta(cell, facing)), facing};
  if (!topology.is_shifted()) return best;
  // The lines on either side are shifted by half a cell, which may bring them closer.
  const Cell across = topology.shifts_columns() ? Cell{1, 0} : Cell{0, 1};
  for (const Cell other : {facing - across, facing + across}) {
    if (!area.contains(other)) continue;
    const std::int64_t distance = measure(topology.delta(cell, other));
    if (distance < best.first) best = {distance, other};
  }
  return best;
}

/// A rectangle that holds every cell within `range` steps of `area`. It may run off the map.
inline Rect box_around(const Topology& topology, const Rect& area, int range) {
  return grown(area, topology.shape() == Shape::staggered ? 2 * range : range);
}

}  // namespace prowl
