#include "maps/tiled/references.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/text.h"

namespace prowl::tiled {
namespace {

constexpr std::string_view kSlashes = "/\\";

bool is_rooted(std::string_view path) { return path.find_first_of(kSlashes) == 0; }

std::string tidy(std::string_view path) {
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(path, kSlashes)) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(part);
    }
  }
  std::string result;
  for (const std::string_view part : parts) {
    if (!result.empty() || is_rooted(path)) result += '/';
    result += part;
  }
  return result;
}

class Finder {
 public:
  explicit Finder(std::span<const File> files) {
    for (const File& file : files) {
      const std::string name = tidy(file.name);
      exact_.emplace(name, &file);
      any_case_.emplace(lower_case(name), &file);
    }
  }

  Result<const File*> operator()(const std::string& name) {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const std::string lower = lower_case(name);
    if (const auto found = any_case_.find(lower); found != any_case_.end()) return found->second;
    // A bare name can stand for one file only: a/tiles.tsx and b/tiles.tsx are different tilesets.
    const auto bare = any_case_.find(lower.substr(lower.rfind('/') + 1));
    if (bare != any_case_.end() && taken_.emplace(bare->second, lower).first->second == lower) {
      return bare->second;
    }
    return invalid("{} is missing; send it with the map, or embed it in the map", quote(name));
  }

 private:
  std::map<std::string, const File*> exact_;
  std::map<std::string, const File*> any_case_;
  std::map<const File*, std::string> taken_;
};

}  // namespace

std::string resolve(std::string_view from, std::string_view reference) {
  const bool has_drive = reference.size() > 1 && reference[1] == ':';
  if (is_rooted(reference) || has_drive) return tidy(reference);
  return tidy(std::string(from.substr(0, from.find_last_of(kSlashes) + 1)).append(reference));
}

std::string folder_of(std::string_view name) {
  const std::string path = tidy(name);
  return path.substr(0, path.rfind('/') + 1);
}

std::string_view stem_of(std::string_view name) {
  name.remove_prefix(name.find_last_of(kSlashes) + 1);
  return name.substr(0, name.rfind('.'));
}

Open open_among(std::span<const File> files) { return Finder(files); }

std::function<std::vector<std::string>(const std::string& folder)> list_among(
    std::span<const File> files) {
  return [files](const std::string& folder) {
    std::vector<std::string> names;
    for (const File& file : files) {
      const std::string own = folder_of(file.name);
      if (own.empty() || own == folder) names.push_back(tidy(file.name).substr(own.size()));
    }
    std::ranges::sort(names);
    return names;
  };
}

}  // namespace prowl::tiled
