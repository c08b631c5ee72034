// Wherever a scenario takes a cell, the name of a place may stand for that place's point.
#pragma once

#include <vector>

#include "base/document.h"
#include "sim/world.h"

namespace prowl {

Result<Cell> read_cell(const Node& node, const World& world);
Result<std::vector<Cell>> read_cells(const Node& list, const World& world);
/// Two opposite corners.
Result<Rect> read_corners(const Node& node, const World& world);
/// The cells of all the places of the name that it has.
Result<std::vector<Rect>> read_named_area(const Node& node, const World& world);

}  // namespace prowl
