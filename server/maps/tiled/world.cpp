#include "maps/tiled/world.h"

#include <algorithm>
#include <memory>

#include <re2/re2.h>

#include "base/text.h"
#include "maps/tiled/fields.h"
#include "maps/tiled/load.h"

namespace prowl::tiled {
namespace {

struct WorldMap {
  std::string path;
  Vec2 corner;
  std::string place;  ///< Where the world names it.
};

bool is_map_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".tmx") || lower.ends_with(".tmj") || lower.ends_with(".json") ||
         lower.ends_with(".xml");
}

Result<WorldMap> read_listed_map(const File& world, const Element& entry) {
  const std::string_view name = entry.get("fileName");
  if (name.size() > kMaxPathBytes || !is_map_name(name)) {
    return invalid("fileName: {} must end in .tmx, .tmj, .json or .xml, within {} bytes",
                   quote(name), kMaxPathBytes);
  }
  const Vec2 corner = PROWL_TRY(read_point(entry, "x", "y"));
  return WorldMap{resolve(world.name, name), corner};
}

/// A pattern takes two numbers from a file's name, which say where its map lies.
Result<std::vector<WorldMap>> match_pattern(const File& world, const Element& entry,
                                            std::span<const std::string> names) {
  const std::string text(entry.get("regexp"));
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(std::int64_t{1} << 18);
  const RE2 pattern(text.substr(0, kMaxPathBytes), options);
  if (text.size() > kMaxPathBytes || !pattern.ok() || pattern.NumberOfCapturingGroups() != 2) {
    return invalid("regexp: {} is not a short regular expression with two groups, for x and y",
                   quote(text));
  }
  const Vec2 multiplier = PROWL_TRY(read_point(entry, "multiplierX", "multiplierY", {1, 1}));
  const Vec2 offset = PROWL_TRY(read_point(entry, "offsetX", "offsetY"));
  std::vector<WorldMap> maps;
  for (const std::string& name : names) {
    int x = 0;
    int y = 0;
    if (name.size() > 255 || !is_map_name(name) || !RE2::PartialMatch(name, pattern, &x, &y))
      continue;
    maps.push_back({resolve(world.name, name), offset + Vec2{x * multiplier.x, y * multiplier.y}});
  }
  if (maps.empty())
    return invalid("regexp: {} fits no map beside the world; send them with it", quote(text));
  return maps;
}

Result<std::vector<WorldMap>> read_world(const File& file, const ListFolder& list) {
  const Element root = PROWL_TRY(parse_plain_json(file));
  std::vector<WorldMap> maps;
  std::size_t patterns = 0;
  for (const std::string_view tag : {"maps", "patterns"}) {
    for (const Element& entry : root.children) {
      if (entry.tag != tag) continue;
      const std::string place = fmt::format("{}:{}", printable(file.name), entry.line);
      std::vector<WorldMap> found;
      if (tag == "maps") {
        found.push_back(PROWL_TRY(read_listed_map(file, entry).at(place)));
      } else {
        PROWL_TRY(check_count(++patterns, kMaxWorldPatterns).at(place + ": patterns"));
        const auto names = list ? list(folder_of(file.name)) : std::vector<std::string>();
        found = PROWL_TRY(match_pattern(file, entry, names).at(place));
      }
      for (WorldMap& map : found) {
        const bool is_known = std::ranges::count(maps, map.path, &WorldMap::path) > 0;
        if (is_known && tag == "maps")
          return invalid("{}: {} is listed twice", place, quote(map.path));
        map.place = place;
        if (!is_known) maps.push_back(std::move(map));
        PROWL_TRY(check_count(maps.size(), kMaxMapLevels).at(place + ": maps"));
      }
    }
  }
  if (!maps.empty()) return maps;
  return invalid("{}: this is not a Tiled world, or has neither `maps` nor `patterns`",
                 printable(file.name));
}

}  // namespace

Result<LevelList> list_world(const File& file, const Open& open, const ListFolder& list,
                             const Classes& classes) {
  const std::vector<WorldMap> maps = PROWL_TRY(read_world(file, list));
  const Open metered = [&open, bytes = std::make_shared<std::size_t>()](
                           const std::string& name) -> Result<const File*> {
    const File* opened = PROWL_TRY(open(name));
    *bytes += opened->content.size();
    if (*bytes <= kMaxWorldBytes) return opened;
    return failure(Code::resource_exhausted,
                   "the world's maps, each with its tilesets, are past the limit of {} bytes",
                   kMaxWorldBytes);
  };
  std::map<std::string, int> stems;
  for (const WorldMap& map : maps) ++stems[lower_case(stem_of(map.path))];
  const std::string folder = folder_of(file.name);
  LevelList levels;
  for (const WorldMap& map : maps) {
    // Maps of one name in different folders are told apart by those.
    std::string name = stems[lower_case(stem_of(map.path))] > 1 ? folder_of(map.path) : "";
    if (name.starts_with(folder)) name.erase(0, folder.size());
    name += stem_of(map.path);
    levels.push_back(
        {std::move(name), EditorPosition{map.corner}, [map, metered, &classes]() -> Result<Model> {
           return load(*PROWL_TRY(metered(map.path).at(map.place)), metered, classes);
         }});
  }
  return levels;
}

}  // namespace prowl::tiled
