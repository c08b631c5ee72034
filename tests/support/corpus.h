#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/file.h"

namespace prowl {

/// The files with this ending under a folder of the corpus of real maps, sorted. The corpus is
/// other people's work and no part of the project: PROWL_CORPUS names it, or it is
/// `../shared/data`. Without it the list is empty, and the test should skip itself.
std::vector<std::filesystem::path> corpus_files(const std::string& folder,
                                                const std::string& ending);

/// Reads a file, and names it by its path. Throws if it cannot.
File load(const std::filesystem::path& path);

/// Whether a path's cost is the length that a Moving AI scenario states, to the digits that it has.
bool matches_stated_length(double cost, double stated);

}  // namespace prowl
