#pragma once

#include "maps/collision_rule.h"
#include "maps/map.h"

namespace prowl {

/// Reads a row per line: `.` floor, `#` wall, `~` water, and 1 to 9 for floor of that cost. In a
/// map of 0 and 1 alone, 1 is a wall.
Result<Map> read_text_file(const File& file, const CollisionRule& rule);
/// Just its grid, with no legend.
Result<GridSpec> read_text_map(const File& file);

}  // namespace prowl
