#include "maps/plain/csv_map.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/text.h"
#include "maps/listing.h"
#include "maps/plain/rows.h"
#include "maps/tiled/tile_data.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxDistinctTiles = 65'536;
constexpr std::string_view kPadding = ",;\t| ";

struct TileGrid {
  Rect bounds{{}, 0, 0};
  std::vector<std::int32_t> tiles;
  std::int64_t empty_rows = 0;       ///< Of the grid's own.
  std::int64_t padding_rows = 0;     ///< Empty ones after those.
  std::int64_t padding_columns = 0;  ///< How many empty fields every row ends with.
};

/// Stands for an empty field, until it is known which tile is the empty one.
constexpr std::int32_t kNoTile = -2;

/// A file has one separator, so that `1,5;2` is refused and not read as three cells.
char separator_of(std::string_view row) {
  for (const char separator : {';', '\t', '|', ','}) {
    if (row.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

Result<std::int32_t> read_tile(std::string_view field) {
  field = trim(field);
  if (field.size() > 1 && field.starts_with('"') && field.ends_with('"')) {
    field = field.substr(1, field.size() - 2);
  }
  auto number = parse_integer(field, INT32_MIN, UINT32_MAX);
  if (!number) {  // as NumPy and spreadsheets write them: 1.0, or 1.000e+00
    const auto real = parse_number(field, INT32_MIN, UINT32_MAX);
    if (real && *real == std::floor(*real)) number = static_cast<std::int64_t>(*real);
  }
  // Tiled writes a flipped tile with its flags, which can make it a large negative number.
  if (!number || (*number < -1 && *number >= -std::int64_t{tiled::kTileBits})) {
    return invalid(
        "{} is not a tile number; a map is UTF-8 text with no heading, of whole numbers "
        "from -1 up",
        quote(field));
  }
  return static_cast<std::int32_t>(*number == -1 ? -1 : *number & tiled::kTileBits);
}

/// Appends a row's tiles, and gives their count.
Result<std::int64_t> read_row(std::string_view row, char separator, TileGrid& grid) {
  for (std::int64_t count = 1;; ++count) {
    PROWL_TRY(check_size(count, grid.bounds.height + 1));
    if (separator == ' ') row = trim(row);
    const std::size_t end = row.find(separator);
    const auto tile = read_tile(row.substr(0, end));
    if (!tile) return tile.error().at(fmt::format("column {}", count));
    grid.tiles.push_back(*tile);
    if (end == std::string_view::npos) return count;
    row.remove_prefix(end + 1);
  }
}

/// Spreadsheets save an empty row as its separators.
bool is_empty_row(std::string_view line) {
  return line.find_first_of(",;|") != std::string_view::npos;
}

Result<TileGrid> read_tiles(const File& file) {
  TileGrid grid{.padding_columns = kMaxSide};
  Lines lines(file.content);
  char separator = ',';
  bool ended = false;
  while (const auto line = lines.next()) {
    const std::string_view row = line->substr(0, line->find_last_not_of(kPadding) + 1);
    if (grid.tiles.empty() && row == "sep=") continue;
    if (row.empty()) {
      if (is_empty_row(*line) && !ended) ++grid.padding_rows;
      ended |= !is_empty_row(*line) && !grid.tiles.empty();
      continue;
    }
    const std::string place = line_of(file, lines);
    if (ended) return invalid("{}: a blank line parts this row from those above", place);
    if (grid.tiles.empty()) separator = separator_of(*line);
    const std::int64_t before = std::ssize(grid.tiles);
    const std::int64_t width = PROWL_TRY(read_row(row, separator, grid).at(place));
    if (before == 0) grid.bounds.width = static_cast<std::int32_t>(width);
    if (width != grid.bounds.width) {
      return invalid("{}: this row has {} cells, but the first has {}", place, width,
                     grid.bounds.width);
    }
    const std::int64_t skipped = std::exchange(grid.padding_rows, 0);
    PROWL_TRY(check_size(width, grid.bounds.height + skipped + 1).at(place));
    grid.tiles.insert(grid.tiles.begin() + before, skipped * width, kNoTile);
    grid.bounds.height += static_cast<std::int32_t>(skipped + 1);
    grid.empty_rows += skipped;
    grid.padding_columns = std::min<std::int64_t>(
        grid.padding_columns, std::ranges::count(line->substr(row.size()), separator));
  }
  if (grid.tiles.empty()) return invalid("{}: the map has no rows", printable(file.name));
  return grid;
}

Status keep_padding(TileGrid& grid) {
  const std::int64_t width = grid.bounds.width + std::exchange(grid.padding_columns, 0);
  const std::int64_t height = grid.bounds.height + std::exchange(grid.padding_rows, 0);
  PROWL_TRY(check_size(width, height));
  std::vector<std::int32_t> tiles(width * height, kNoTile);
  auto tile = grid.tiles.begin();
  grid.bounds.for_each([&](Cell cell) { tiles[(cell.y * width) + cell.x] = *tile++; });
  grid.tiles = std::move(tiles);
  grid.bounds = {{}, static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
  return {};
}

void warn_of_empty_fields(const TileGrid& grid, const CollisionRule& rule, Map& map) {
  if (rule.has(TermKind::usual)) return;
  if (grid.padding_columns + grid.padding_rows > 0) {
    map.warn(two_readings(
        fmt::format("the file ends with {} and {}, which are taken for trailing separators",
                    counted(grid.padding_columns, "empty column"),
                    counted(grid.padding_rows, "empty row")),
        "if they are part of the map", rule.offer({"padding"})));
  }
  if (grid.empty_rows > 0) {
    map.warn(fmt::format(R"(the map keeps {} of empty fields; if that is right, add the collision )"
                         R"(term "usual", and otherwise delete them)",
                         counted(grid.empty_rows, "row")));
  }
}

using Palette = std::map<std::int32_t, TerrainId>;

/// Makes walls of the tiles that the rule names, and gives it in words.
Result<std::string> apply_rule(const CollisionRule& rule, std::int32_t empty, Palette& palette) {
  ConditionSet matched = 0;
  for (auto& entry : palette) {
    const ConditionSet met = rule.those(
        TermKind::tiles, [&](const TermCondition& each) { return each.has_tile(entry.first); });
    matched |= met;
    const ConditionSet automatic = entry.first == empty ? 0 : rule.of_kind(TermKind::automatic);
    if (rule.blocks(met | automatic)) entry.second = kWall;
  }
  if (const ConditionSet idle = rule.of_kind(TermKind::tiles) & ~matched; idle != 0) {
    Listing tiles;
    for (const auto& entry : palette) tiles.add(std::to_string(entry.first));
    return rule.conditions[std::countr_zero(idle)].unmatched("tiles", tiles.text());
  }
  Listing words;
  for (const std::string& term : rule.written) {
    std::string text = lower_case(trim(term));
    std::ranges::replace(text, ':', ' ');
    if (text == "usual" || text == "padding") continue;
    words.add(text == "auto" ? fmt::format("every tile but {}", empty) : printable(text));
  }
  return words.text();
}

}  // namespace

bool looks_like_csv(const File& file) {
  Lines lines(file.content);
  for (auto line = lines.next_filled(); line; line = lines.next_filled()) {
    if (line->starts_with("sep=")) return true;
    const std::string_view row = trim(*line);
    const std::size_t first = row.find_first_not_of(kPadding);
    if (first == std::string_view::npos) continue;
    const std::size_t end = row.find_first_of(kPadding, first);
    return end != std::string_view::npos && read_tile(row.substr(first, end - first)).ok();
  }
  return false;
}

Result<Map> read_csv_map(const File& file, const CollisionRule& rule) {
  const std::string name = printable(file.name);
  PROWL_TRY(rule.check_kinds({TermKind::tiles, TermKind::none, TermKind::padding}).at(name));
  TileGrid grid = PROWL_TRY(read_tiles(file));
  if (rule.has(TermKind::padding)) PROWL_TRY(keep_padding(grid).at(name));
  const std::int32_t empty = std::ranges::count(grid.tiles, -1) > 0 ? -1 : 0;
  std::ranges::replace(grid.tiles, kNoTile, empty);
  Palette palette;
  for (const std::int32_t tile : grid.tiles) {
    palette.try_emplace(tile, kFloor);
    if (palette.size() > kMaxDistinctTiles) {
      return failure(Code::resource_exhausted, "{}: it is past the limit of {} different tiles",
                     name, kMaxDistinctTiles);
    }
  }

  Map map;
  map.collision_rule = PROWL_TRY(apply_rule(rule, empty, palette).at(name));
  map.grid.bounds = grid.bounds;
  map.grid.cells.reserve(grid.tiles.size());
  for (const std::int32_t tile : grid.tiles) map.grid.cells.push_back(palette[tile]);

  warn_of_empty_fields(grid, rule, map);
  if (!rule.has(TermKind::automatic) || rule.has(TermKind::tiles)) return map;
  constexpr std::string_view kRemedy = "state the tiles that block, as in tiles:1,5-9";
  if (!palette.contains(empty)) {
    map.warn(fmt::format("every cell is blocked; {}", kRemedy));
  } else if (palette.size() == 1) {
    map.warn(fmt::format("nothing is blocked: every tile is {}", empty));
  } else if ((palette.size() > 2 || empty == -1) && !rule.has(TermKind::usual)) {
    std::map<std::int32_t, std::int64_t> counts;
    for (const std::int32_t tile : grid.tiles) ++counts[tile];
    Listing found;
    for (const auto& [tile, count] : counts) found.add(fmt::format("{} of tile {}", count, tile));
    map.warn(fmt::format("only tile {} is taken as open, and the map has {}; if that is wrong, {}",
                         empty, found.text(), kRemedy));
  }
  return map;
}

}  // namespace prowl
