#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// The content of a map file, in the format that the name's ending gives. A `.tmj` or `.json` file
/// reads back as the same grid. The other formats refuse a topology, an origin, a terrain or an
/// edge that they cannot hold; the diagonal rule is no part of them.
Result<std::string> write_map(const GridSpec& grid, std::string_view file_name);

}  // namespace prowl
