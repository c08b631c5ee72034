#include "maps/map.h"

#include <algorithm>
#include <deque>
#include <map>

#include "base/text.h"
#include "maps/levels/assembly.h"
#include "maps/levels/formats.h"
#include "maps/levels/levels.h"

namespace prowl {
namespace {

/// The Tiled projects in a map's folder, or in the nearest one above it that has any.
std::vector<std::string> find_projects(const std::string& path, const ListFolder& list) {
  constexpr int kFolders = 5;
  std::vector<std::string> projects;
  std::string up;
  for (int i = 0; i < kFolders && projects.empty(); ++i, up += "../") {
    const std::string folder = tiled::folder_of(tiled::resolve(path, up + "any"));
    for (const std::string& name : list(folder)) {
      if (lower_case(name).ends_with(tiled::kProjectEnding)) projects.push_back(folder + name);
    }
  }
  return projects;
}

}  // namespace

void Map::warn(std::string warning) {
  if (warnings.size() == kMaxMapWarnings || std::ranges::count(warnings, warning) > 0) return;
  if (warnings.size() + 1 == kMaxMapWarnings) warning = "further warnings are left out";
  warnings.push_back(std::move(warning));
}

Result<Map> read_map(std::span<const File> files, const MapOptions& options) {
  return read_map(files, options, any_size);
}

Result<Map> read_map(std::span<const File> files, const MapOptions& options,
                     const SizeCheck& check) {
  return assemble_levels(PROWL_TRY(read_levels(files, options, check)));
}

Result<std::vector<File>> gather_map_files(
    const std::string& path,
    const std::function<Result<std::string>(const std::string& path)>& read,
    const ListFolder& list) {
  std::deque<File> files;  // Adding one leaves the others where they are.
  std::map<std::string, const File*> known;
  std::size_t bytes = 0;
  const tiled::Open open = [&](const std::string& name) -> Result<const File*> {
    if (const auto found = known.find(name); found != known.end()) return found->second;
    std::string content = PROWL_TRY(read(name));
    bytes += name.size() + content.size();
    PROWL_TRY(check_map_files(files.size() + 1, bytes).at(printable(path)));
    return known[name] = &files.emplace_back(File{name, std::move(content)});
  };
  const File& file = *PROWL_TRY(open(path));
  const MapFormat format = PROWL_TRY(format_of(file));
  // Loading it is the one sure way to ask for just what reading it will.
  const tiled::Classes classes;
  const CollisionRule rule;
  for (const ListedLevel& level :
       PROWL_TRY(list_levels(file, format, {open, list, classes, rule}))) {
    if (is_tiled(format)) PROWL_TRY(level.load());
  }
  if (is_tiled(format) && list) {
    for (const std::string& project : find_projects(path, list)) PROWL_TRY(open(project));
  }
  return std::vector(std::move_iterator(files.begin()), std::move_iterator(files.end()));
}

}  // namespace prowl
