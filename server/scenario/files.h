#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "base/result.h"
#include "scenario/scenario.h"

namespace prowl {

/// Refuses a file larger than a map may be.
Result<std::string> read_from_disk(const std::string& path);
Result<File> load_file(const std::string& path);
/// A `ListFolder`, in the order of the names. A folder that cannot be read has no files.
std::vector<std::string> list_on_disk(const std::string& folder);

/// A sample map, brain or scenario from `config/`, built into the executable.
struct ShippedFile {
  std::string_view path;
  std::string_view content;
};

std::span<const ShippedFile> shipped_files();
Result<std::string> read_shipped(const std::string& path);
std::vector<std::string> list_shipped(const std::string& folder);
std::vector<std::string> shipped_scenario_names();

/// Loads the scenario file at this path, or else the shipped scenario of this name.
Result<Scenario> find_scenario(const std::string& path_or_name);

}  // namespace prowl
