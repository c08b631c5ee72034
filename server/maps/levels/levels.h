// Reads a file of any format as a list of levels. Most formats hold one.
#pragma once

#include "maps/levels/level.h"
#include "maps/size_check.h"

namespace prowl {

enum class LevelsWanted : std::uint8_t { all, one };

/// As `read_map`, but gives every level in the file's order, or the one that the options choose.
/// Together they have no more cells than one grid may, and `check` hears their running total.
Result<std::vector<MapLevel>> read_levels(std::span<const File> files,
                                          const MapOptions& options = {},
                                          const SizeCheck& check = any_size,
                                          LevelsWanted wanted = LevelsWanted::all);

/// As `load_map`. The source's links need a single level.
Result<std::vector<MapLevel>> load_levels(const MapSource& source);

}  // namespace prowl
