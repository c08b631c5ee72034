#include "runtime/interest/seen_cells.h"

#include "grid/distance.h"

namespace prowl {

SeenCells SeenCells::of(const Grid& grid, const Around& around, std::optional<Cell> cell) {
  if (!cell || !grid.bounds().contains(*cell)) return {};
  const Rect box = box_around(grid.topology(), Rect{*cell}, static_cast<int>(around.radius));
  const bool needs_line = around.sight && !around.sight->sees_all;
  return {&grid, cut_to(grid.bounds_at(*cell), box), needs_line ? cell : std::nullopt};
}

}  // namespace prowl
