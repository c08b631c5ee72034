#pragma once

#include <string>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl::tiled {

/// A valid grid as a JSON map that needs no other file: a layer with a tile for each terrain, and a
/// layer whose tiles list the sides that a cell can be left by.
Result<std::string> write_json(const GridSpec& grid);

}  // namespace prowl::tiled
