// Two cells see each other when the line between their centres passes through no cell whose terrain
// blocks sight and through no walled edge. The two cells themselves never block it, so a wall can
// be seen. The line may graze corners, as long as all that it grazes is on the same side.
#pragma once

#include <cstdint>
#include <vector>

#include "base/result.h"
#include "grid/grid.h"

namespace prowl {

inline constexpr int kMaxViewRange = 128;

/// Symmetric, and takes no memory. Both cells must be on the map. No line leaves a level.
bool line_of_sight(const Grid& grid, Cell from, Cell to);

/// The same, and adds the number of cells that it looked at to `work`.
bool line_of_sight(const Grid& grid, Cell from, Cell to, std::int64_t& work);

/// The cells within `range` steps to which `from` has a line of sight, row by row.
Result<std::vector<Cell>> field_of_view(const Grid& grid, Cell from, int range);

// Two quick tests for square lattices with no closed edge. They may say no when unsure.

/// Whether feet can stand on every cell of the rectangle with these corners.
bool is_open_between(const Grid& grid, Cell one, Cell other);
/// The same, of the cells that the line between them enters or grazes.
bool is_over_open_ground(const Grid& grid, Cell from, Cell to);

}  // namespace prowl
