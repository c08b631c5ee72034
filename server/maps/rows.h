#pragma once

#include <string_view>

#include "base/file.h"
#include "base/result.h"
#include "base/text.h"
#include "grid/spec.h"

namespace prowl {

/// The characters of a map format: `symbols[i]` stands for `terrains[i]`.
struct Legend {
  std::string_view symbols;
  std::span<const TerrainId> terrains;
};

/// `file:line`, to put before an error.
std::string line_of(const File& file, const Lines& lines);

/// Reads the remaining lines as rows of one character per cell, into the size and cells of `grid`.
/// Blank lines before and after the rows are ignored.
Status read_rows(const File& file, Lines& lines, const Legend& legend, GridSpec& grid);

}  // namespace prowl
