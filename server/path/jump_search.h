// Jump point search (Harabor and Grastien), for square grids where every open cell costs the same.
//
// Among equally short paths it follows only those that take their diagonal steps first. Such a path
// turns from a straight run only where a wall beside it ends, so the search need not open the cells
// between: it sweeps along a diagonal, scans straight ahead on both axes from each cell of it, and
// opens only the cells where a scan finds an opening or the goal. A scan reads 56 cells at a time
// from the grid's bit rows. On a 4-way grid the vertical plays the diagonal's part.
#pragma once

#include <vector>

#include "grid/grid.h"
#include "path/frontier.h"
#include "path/query.h"
#include "path/search_meter.h"

namespace prowl {

inline bool can_jump(const Grid& grid) {
  return grid.is_uniform() && !grid.topology().is_shifted() && grid.link_steps().empty();
}

/// An optimal route (see route.h), or nothing if there is none.
std::vector<Cell> search_jumps(const Grid& grid, Cell start, Cell goal, Frontier& frontier,
                               Trace* trace, SearchMeter* meter = nullptr);

}  // namespace prowl
