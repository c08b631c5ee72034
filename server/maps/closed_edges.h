#pragma once

#include <span>
#include <vector>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// The position of a cell in a list of those in `bounds`, row by row.
inline std::size_t index_in(const Rect& bounds, Cell cell) {
  const Cell local = cell - bounds.origin;
  return (static_cast<std::size_t>(local.y) * bounds.width) + local.x;
}

/// For each cell of a valid grid, the edges that cannot be crossed outward. Where the grid lists an
/// edge twice, the later one holds.
std::vector<Directions> closed_edges(const GridSpec& grid);

/// The reverse, in the order of `Grid::edges`. The rim of the map is left out.
Result<std::vector<Edge>> list_edges(const GridSpec& grid, std::span<const Directions> closed);

}  // namespace prowl
