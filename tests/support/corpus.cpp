#include "support/corpus.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace prowl {

std::vector<std::filesystem::path> corpus_files(const std::string& folder,
                                                const std::string& ending) {
  const char* named = std::getenv("PROWL_CORPUS");
  const auto root = std::filesystem::path(named == nullptr ? "../shared/data" : named) / folder;
  std::vector<std::filesystem::path> files;
  if (!is_directory(root)) return files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

File load(const std::filesystem::path& path) {
  const std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << in.rdbuf();
  return {path.string(), content.str()};
}

bool matches_stated_length(double cost, double stated) {
  return std::abs(cost - stated) <= 0.0051 + (1e-6 * stated);
}

}  // namespace prowl
