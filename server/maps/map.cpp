#include "maps/map.h"

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "maps/collision_rule.h"
#include "maps/csv_map.h"
#include "maps/image.h"
#include "maps/moving_ai.h"
#include "maps/png_mask.h"
#include "maps/size_check.h"
#include "maps/text_map.h"
#include "maps/tiled/import.h"
#include "maps/tiled/load.h"
#include "maps/tiled/references.h"

namespace prowl {
namespace {

bool is_tiled(std::string_view file_name) {
  const std::string name = lower_case(file_name);
  return name.ends_with(".tmx") || name.ends_with(".tmj") || name.ends_with(".json");
}

template <class Files>
Status check_files(const Files& files) {
  std::size_t bytes = 0;
  for (const File& file : files) bytes += file.name.size() + file.content.size();
  if (files.size() <= kMaxMapFiles && bytes <= kMaxMapBytes) return {};
  return failure(Code::resource_exhausted,
                 "{}: {} files of {} bytes are past a map's limit of {} files and {} bytes",
                 printable(files.front().name), files.size(), bytes, kMaxMapFiles, kMaxMapBytes);
}

Result<Map> read_characters(const File& file, const CollisionRule& rule,
                            Result<GridSpec> (*read)(const File&)) {
  PROWL_TRY(rule.check_kinds({}).at(printable(file.name)));
  Map map;
  map.grid = PROWL_TRY(read(file));
  map.collision_rule = "the characters for walls and water";
  return map;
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
  if (files.empty()) return invalid("a map needs a file");
  PROWL_TRY(check_files(files));
  const CollisionRule rule = PROWL_TRY(parse_collision_rule(options.collision));
  const File& file = files.front();
  const std::string name = lower_case(file.name);
  const auto checked = [&](Result<Map> map) -> Result<Map> {
    if (map) PROWL_TRY(check(map->grid.bounds.area()));
    return map;
  };
  if (name.ends_with(".txt")) return checked(read_characters(file, rule, read_text_map));
  if (name.ends_with(".map")) return checked(read_characters(file, rule, read_moving_ai_map));
  if (name.ends_with(".csv")) return checked(read_csv_map(file, rule));
  if (name.ends_with(".png")) {
    PROWL_TRY(check(PROWL_TRY(count_pixels(file.content).at(printable(file.name)))));
    return read_png_mask(file, rule);
  }
  if (is_tiled(name)) {
    const tiled::Model model = PROWL_TRY(tiled::load(file, tiled::open_among(files.subspan(1))));
    PROWL_TRY(check(model.bounds.area()));
    return tiled::import_map(model, rule);
  }
  return invalid(
      "{}: unknown map format; the name must end in .tmx, .tmj, .json, .csv, .png, .txt or .map",
      printable(file.name));
}

Result<std::vector<File>> gather_map_files(
    const std::string& path,
    const std::function<Result<std::string>(const std::string& path)>& read) {
  std::deque<File> files;  // Adding one leaves the others where they are.
  const tiled::Open open = [&](const std::string& name) -> Result<const File*> {
    std::string content = PROWL_TRY(read(name));
    files.push_back({name, std::move(content)});
    PROWL_TRY(check_files(files));
    return &files.back();
  };
  const File* map = PROWL_TRY(open(path));
  // Loading it is the one sure way to ask for just what reading it will.
  if (is_tiled(path)) PROWL_TRY(tiled::load(*map, open));
  return std::vector(std::move_iterator(files.begin()), std::move_iterator(files.end()));
}

}  // namespace prowl
