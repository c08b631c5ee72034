#pragma once

#include <span>
#include <vector>

#include "path/ground.h"

namespace prowl {

/// Pulls a path taut. It takes every cell of a path with no link, and keeps some of them.
///
/// A line replaces a stretch only if the mover could step through all the cells that the line
/// touches, even at a corner, and none of those is dearer than any cell of the stretch.
std::vector<Cell> smooth_route(Ground& ground, std::span<const Cell> cells);

}  // namespace prowl
