// Reads a file of any format as a list of levels. Most formats hold one.
#pragma once

#include "maps/levels/level.h"
#include "maps/size_check.h"

namespace prowl {

/// As `read_map`, but gives every level in the file's order, or the one that the options choose.
/// Together they have no more cells than one grid may, and `check` hears their running total.
Result<std::vector<MapLevel>> read_levels(std::span<const File> files,
                                          const MapOptions& options = {},
                                          const SizeCheck& check = any_size);

/// The same for all the maps of a source, with its geometry. Its links are left out.
Result<std::vector<MapLevel>> load_levels(const MapSource& source,
                                          const SizeCheck& check = any_size);

}  // namespace prowl
