#include "runtime/interest/seen_cells.h"

#include "grid/distance.h"
#include "grid/mover.h"

namespace prowl {

SeenCells SeenCells::of(const Grid& grid, const Around& around, std::optional<Cell> cell) {
  if (!cell || !grid.bounds().contains(*cell)) return {};
  const Rect box = box_around(grid.topology(), Rect{*cell}, static_cast<int>(around.radius));
  const bool needs_line = around.sight && !around.sight->sees_all;
  return {&grid, cut_to(grid.bounds_at(*cell), box), needs_line ? cell : std::nullopt};
}

bool SeenCells::sees(Cell anchor, int size) const {
  if (size == 1 || !eye || !area.contains(anchor)) return sees(anchor);
  const Result<MoverGrid> body = MoverGrid::create(*grid, {.size = size});
  return body && body->any_body_cell(anchor, [&](Cell cell) {
    return grid->bounds().contains(cell) && line_of_sight(*grid, *eye, cell);
  });
}

}  // namespace prowl
