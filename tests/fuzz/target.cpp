#include "fuzz/target.h"

#include <filesystem>
#include <set>

#include "fuzz/claims.h"
#include "scenario/files.h"

namespace prowl {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> with_files(std::vector<std::string> inputs, const fs::path& folder) {
  claim(fs::exists("tests/fuzz"), "this runs from the top of the checkout");
  if (!fs::exists(folder)) return inputs;
  const std::set<fs::path> paths(fs::directory_iterator(folder), {});
  inputs.reserve(inputs.size() + paths.size());
  for (const fs::path& path : paths) inputs.push_back(sure(read_from_disk(path)));
  return inputs;
}

}  // namespace

std::vector<std::string> seeds_of(const FuzzTarget& target) {
  return with_files(target.seeds, fs::path("tests/fuzz/seeds") / target.name);
}

std::vector<std::string> faults_of(const FuzzTarget& target) {
  return with_files({}, fs::path("tests/fuzz/faults") / target.name);
}

}  // namespace prowl
