#include "maps/levels/levels.h"

#include <set>

#include "base/near_miss.h"
#include "base/text.h"
#include "maps/image.h"
#include "maps/import/import.h"
#include "maps/levels/formats.h"
#include "maps/levels/joins.h"
#include "maps/moving_ai.h"
#include "maps/plain/csv_map.h"
#include "maps/plain/png_mask.h"
#include "maps/text_map.h"

namespace prowl {
namespace {

Result<Map> read_plain(const File& file, MapFormat format, const CollisionRule& rule,
                       const SizeCheck& check) {
  if (format == MapFormat::png) {
    PROWL_TRY(check(PROWL_TRY(count_pixels(file.content).at(printable(file.name)))));
    return read_png_mask(file, rule);
  }
  auto* read = format == MapFormat::moving_ai ? read_moving_ai_file : read_csv_map;
  if (format == MapFormat::text && (rule.has(TermKind::legend) || !looks_like_csv(file))) {
    read = read_text_file;
  }
  Map map = PROWL_TRY(read(file, rule));
  PROWL_TRY(check(map.grid.bounds.area()));
  return map;
}

/// Leaves the levels that are asked for.
Status choose_levels(LevelList& list, std::string_view chosen, LevelsWanted wanted) {
  if (list.empty()) return invalid("it has no levels");
  std::set<std::string> distinct;
  std::vector<std::string_view> names;
  Listing listed;
  for (const ListedLevel& level : list) {
    PROWL_TRY(check_name(level.name).at("level"));
    if (!distinct.insert(lower_case(level.name)).second) {
      return invalid("two levels are named {}", quote(level.name));
    }
    names.emplace_back(level.name);
    listed.add(quote(level.name));
  }
  if (chosen.empty()) {
    if (list.size() == 1 || wanted == LevelsWanted::all) return {};
    return invalid(
        "it holds {} levels, and a world is made of one; choose it with --level NAME, or "
        "with `level` in a scenario or a request: {}",
        list.size(), listed.text());
  }
  const auto found = std::ranges::find(names, lower_case(chosen), lower_case);
  if (found == names.end()) {
    return invalid("it has no level {}; its levels are: {}{}", quote(chosen), listed.text(),
                   near_miss(chosen, names));
  }
  ListedLevel kept = std::move(list[found - names.begin()]);
  list.clear();
  list.push_back(std::move(kept));
  return {};
}

Result<std::vector<MapLevel>> import_levels(const LevelList& list, tiled::Reading& reading,
                                            const std::string& name, const SizeCheck& check) {
  std::vector<MapLevel> levels;
  std::int64_t cells = 0;
  std::size_t places = 0;
  for (const ListedLevel& listed : list) {
    const tiled::Model model = PROWL_TRY(listed.load());
    cells += model.bounds.area();
    if (cells > kMaxCells) {
      return failure(Code::resource_exhausted,
                     "{}: its levels together are past the limit of {} cells", name, kMaxCells);
    }
    PROWL_TRY(check(cells));
    Map map = PROWL_TRY(tiled::import_map(model, reading));
    levels.push_back({listed.name, static_cast<int>(levels.size()), std::move(map),
                      model.layout.tile(), listed.position});
    places += levels.back().map.places.size();
    PROWL_TRY(check_count(places, kMaxPlacesOfAllLevels).at(name + ": the places of all levels"));
  }
  PROWL_TRY(reading.check_terms().at(name));
  return levels;
}

}  // namespace

Result<std::vector<MapLevel>> read_levels(std::span<const File> files, const MapOptions& options,
                                          const SizeCheck& check, LevelsWanted wanted) {
  if (files.empty()) return invalid("a map needs a file");
  std::size_t bytes = 0;
  for (const File& each : files) bytes += each.name.size() + each.content.size();
  const File& file = files.front();
  const std::string name = printable(file.name);
  PROWL_TRY(check_map_files(files.size(), bytes).at(name));
  const CollisionRule rule = PROWL_TRY(parse_collision_rule(options.collision));
  const WarpRule warps = PROWL_TRY(parse_warp_rule(options.warp).at("warp " + quote(options.warp)));
  const MapFormat format = PROWL_TRY(format_of(file));

  tiled::Classes classes;
  std::size_t projects = 0;
  for (const File& each : files) {
    if (!is_tiled(format) || !lower_case(each.name).ends_with(tiled::kProjectEnding)) continue;
    PROWL_TRY(classes.read(each));
    ++projects;
  }
  const tiled::Open open = tiled::open_among(files.subspan(1));
  const ListFolder list_folder = tiled::list_among(files.subspan(1));
  LevelList list = PROWL_TRY(list_levels(file, format, {open, list_folder, classes, rule}));
  PROWL_TRY(choose_levels(list, options.level, wanted).at(name));

  std::vector<MapLevel> levels;
  if (list.front().load) {
    tiled::Reading reading{rule, warps};
    levels = PROWL_TRY(import_levels(list, reading, name, check));
  } else {
    Map map = PROWL_TRY(read_plain(file, format, rule, check));
    levels.push_back({list.front().name, 0, std::move(map)});
  }
  if (projects > 1) {
    levels.front().map.warn(fmt::format(
        "{} Tiled projects are beside the map; where they define the same class, the first holds",
        projects));
  }
  add_joins(levels);
  PROWL_TRY(add_warps(levels, warps).at(name));
  return levels;
}

Result<std::vector<MapLevel>> load_levels(const MapSource& source) {
  std::vector<MapLevel> levels =
      PROWL_TRY(read_levels(source.files, source.options, any_size,
                            source.links.empty() ? LevelsWanted::all : LevelsWanted::one));
  for (MapLevel& level : levels) {
    GridSpec& grid = level.map.grid;
    PROWL_TRY(apply_geometry(source.geometry, grid));
    grid.links.insert(grid.links.end(), source.links.begin(), source.links.end());
  }
  return levels;
}

}  // namespace prowl
