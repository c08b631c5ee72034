#pragma once

#include <string>

#include "base/result.h"
#include "prowl/v1/grid.pb.h"

namespace prowl::make {

/// Reads a brain, or any other single file.
Result<v1::File> read_file(const std::string& path);
/// Reads a map of any format, with the tilesets and templates that it refers to.
Result<v1::MapFiles> read_map(const std::string& path);

}  // namespace prowl::make
