#pragma once

#include <cstddef>
#include <optional>

#include "base/cell.h"
#include "prowl/v1/grid.pb.h"

namespace prowl {

/// Where a cell is in `grid.cells()`, unless it is off the map.
std::optional<std::size_t> index_in(const v1::Grid& grid, Cell cell, int z);

/// Makes in a client's copy of a grid an edit that the server has accepted.
void apply_edit(const v1::GridEdit& edit, v1::Grid& grid);

}  // namespace prowl
