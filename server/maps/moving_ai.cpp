#include "maps/moving_ai.h"

#include <array>

#include "base/text.h"
#include "maps/plain/rows.h"

namespace prowl {
namespace {

/// Reads up to the line `map`, and gives the size that the header states.
Result<Rect> read_header(const File& file, Lines& lines) {
  Rect size{{}, 0, 0};
  while (const auto line = lines.next_filled()) {
    const auto words = split(*line, " \t");
    const std::string key = lower_case(words.front());
    const std::string place = line_of(file, lines);
    if (key == "map") {
      if (size.area() == 0) return invalid("{}: the header lacks a width or a height", place);
      PROWL_TRY(check_size(size.width, size.height).at(place));
      return size;
    }
    if ((key == "width" || key == "height") && words.size() == 2) {
      (key == "width" ? size.width : size.height) =
          static_cast<std::int32_t>(PROWL_TRY(parse_integer(words[1], 1, INT32_MAX).at(place)));
    } else if (key != "type") {
      return invalid("{}: expected `type`, `height N`, `width N` or `map`, not {}", place,
                     quote(*line));
    }
  }
  return invalid("{}: the line `map` and the rows are missing", printable(file.name));
}

Result<BenchmarkQuery> read_query(std::string_view line, const Rect& map) {
  // Counted from the end, since the map's name may hold spaces.
  const auto words = split(line, " \t");
  if (words.size() < 9) {
    return invalid("expected 9 fields (bucket, map, width, height, x, y, x, y, length), not {}",
                   words.size());
  }
  const auto size = std::span(words).last(7);
  const auto width = PROWL_TRY(parse_integer(size[0], 0, INT32_MAX).at("width"));
  const auto height = PROWL_TRY(parse_integer(size[1], 0, INT32_MAX).at("height"));
  if (width != map.width || height != map.height) {
    return invalid("this row is for a map of {}x{}, but the map is {}x{}", width, height, map.width,
                   map.height);
  }
  const auto fields = std::span(words).last(5);
  std::array<std::int32_t, 4> xy{};
  for (std::size_t i = 0; i < xy.size(); ++i) {
    xy[i] = static_cast<std::int32_t>(PROWL_TRY(parse_integer(fields[i], INT32_MIN, INT32_MAX)));
  }
  const double length = PROWL_TRY(parse_number(fields[4], 0, 1e12));
  return BenchmarkQuery{{xy[0], xy[1]}, {xy[2], xy[3]}, length};
}

}  // namespace

Result<GridSpec> read_moving_ai_map(const File& file) {
  return PROWL_TRY(read_moving_ai_file(file, {})).grid;
}

Result<Map> read_moving_ai_file(const File& file, const CollisionRule& rule) {
  Lines lines(file.content);
  const Rect stated = PROWL_TRY(read_header(file, lines));
  const CharacterRows rows = PROWL_TRY(read_rows(file, lines, rule));

  Map map;
  GridSpec& grid = map.grid;
  const auto first = static_cast<TerrainId>(grid.terrains.size());
  Legend legend = {{".", kFloor}, {"G", kFloor}, {"S", first}, {"W", kWater},
                   {"@", kWall},  {"O", kWall},  {"T", kWall}};
  const bool has_stations = rows.counts.contains("E");
  grid.terrains.push_back({.name = has_stations ? "station" : "swamp"});
  if (has_stations) {
    legend["E"] = static_cast<TerrainId>(grid.terrains.size());
    grid.terrains.push_back({.name = "endpoint"});
  }
  PROWL_TRY(apply_legend(file, rows, std::move(legend), rule, map));
  if (grid.bounds != stated) {
    return invalid("{}: the rows make a map of {}x{}, but the header says {}x{}",
                   line_of(file, lines), grid.bounds.width, grid.bounds.height, stated.width,
                   stated.height);
  }
  return map;
}

Result<std::vector<BenchmarkQuery>> read_moving_ai_queries(const File& file, const Rect& map) {
  std::vector<BenchmarkQuery> queries;
  Lines lines(file.content);
  while (const auto line = lines.next_filled()) {
    if (queries.empty() && lower_case(trim(*line)).starts_with("version")) continue;
    queries.push_back(PROWL_TRY(read_query(*line, map).at(line_of(file, lines))));
    queries.back().line = lines.number();
  }
  return queries;
}

}  // namespace prowl
