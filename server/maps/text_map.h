#pragma once

#include "base/file.h"
#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// Reads a row per line: `.` floor, `#` wall, `~` water, and 1 to 9 for floor of that cost.
Result<GridSpec> read_text_map(const File& file);

}  // namespace prowl
