#include "grid/sight.h"

#include "base/text.h"
#include "grid/distance.h"
#include "grid/line.h"

namespace prowl {
namespace {

bool is_clear(const Grid& grid, CellLine& line, Cell from, Cell to, std::int64_t& work) {
  const bool has_edges = grid.has_closed_edges();
  // The line may stray over the jagged border of a shifted map, where nothing blocks it.
  for (Cell cell = from; cell != to;) {
    ++work;
    const Direction edge = line.next();
    if (grid.bounds().contains(cell)) {
      if (cell != from && grid.terrain(cell).blocks_sight) return false;
      if (has_edges && grid.is_walled(cell, edge)) return false;
    }
    cell = grid.neighbor(cell, edge);
  }
  return true;
}

}  // namespace

bool line_of_sight(const Grid& grid, Cell from, Cell to, std::int64_t& work) {
  CellLine line(grid.topology(), from, to, 1);
  if (is_clear(grid, line, from, to, work)) return true;
  if (!line.grazed()) return false;
  CellLine other(grid.topology(), from, to, -1);
  return is_clear(grid, other, from, to, work);
}

bool line_of_sight(const Grid& grid, Cell from, Cell to) {
  std::int64_t work = 0;
  return line_of_sight(grid, from, to, work);
}

Result<std::vector<Cell>> field_of_view(const Grid& grid, Cell from, int range) {
  PROWL_TRY(check_inside(grid.bounds(), from).at("from"));
  PROWL_TRY(check_range(range, 0, kMaxViewRange).at("range"));
  std::vector<Cell> seen;
  overlap(box_around(grid.topology(), Rect{from}, range), grid.bounds())->for_each([&](Cell cell) {
    if (grid.steps_between(from, cell) <= range && line_of_sight(grid, from, cell)) {
      seen.push_back(cell);
    }
  });
  return seen;
}

}  // namespace prowl
