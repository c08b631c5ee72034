#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "prowl/v1/grid.pb.h"

namespace prowl::make {

/// Reads a brain, or any other single file.
Result<v1::File> read_file(const std::string& path);
/// Reads a map of any format, with the files that it refers to, and its Tiled project.
Result<v1::MapFiles> read_map(const std::string& path);
/// The same for a world of several levels, from level 0 on. Each is named after its file.
Result<v1::MapFiles> read_levels(const std::vector<std::string>& paths);

}  // namespace prowl::make
