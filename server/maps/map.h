#pragma once

#include <span>

#include "base/file.h"
#include "base/result.h"
#include "grid/spec.h"

namespace prowl {

/// What a map file holds.
struct Map {
  GridSpec grid;
};

/// Reads the first of `files`, in the format that its name's ending gives. The others are the files
/// that it refers to. An error starts with the file and the place in it.
Result<Map> read_map(std::span<const File> files);

}  // namespace prowl
