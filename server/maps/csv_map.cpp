#include "maps/csv_map.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "maps/listing.h"
#include "maps/rows.h"
#include "maps/tiled/tile_data.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxDistinctTiles = 65'536;
constexpr std::string_view kPadding = ",;\t| ";

struct TileGrid {
  Rect bounds{{}, 0, 0};
  std::vector<std::int32_t> tiles;
};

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
  if (field.ends_with(".0")) field.remove_suffix(2);
  const auto number = parse_integer(field, INT32_MIN, UINT32_MAX);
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

Result<TileGrid> read_tiles(const File& file) {
  TileGrid grid;
  Lines lines(file.content);
  char separator = ',';
  bool ended = false;
  while (const auto line = lines.next()) {
    // Spreadsheets pad rows with separators, and may name theirs on a line of its own.
    const std::string_view row = line->substr(0, line->find_last_not_of(kPadding) + 1);
    if (row.empty() || (grid.tiles.empty() && row == "sep=")) {
      ended = !grid.tiles.empty();
      continue;
    }
    const std::string place = line_of(file, lines);
    if (ended) return invalid("{}: a blank line parts this row from those above", place);
    if (grid.tiles.empty()) separator = separator_of(row);
    const std::int64_t width = PROWL_TRY(read_row(row, separator, grid).at(place));
    if (grid.bounds.height++ == 0) grid.bounds.width = static_cast<std::int32_t>(width);
    if (width != grid.bounds.width) {
      return invalid("{}: this row has {} cells, but the first has {}", place, width,
                     grid.bounds.width);
    }
  }
  if (grid.tiles.empty()) return invalid("{}: the map has no rows", printable(file.name));
  return grid;
}

using Palette = std::map<std::int32_t, TerrainId>;

/// Makes walls of the tiles that the rule names, and gives it in words.
Result<std::string> apply_rule(const CollisionRule& rule, std::int32_t empty, Palette& palette) {
  Listing words;
  for (const CollisionTerm& term : rule.terms) {
    if (term.kind == TermKind::none) return std::string("none");
    const bool automatic = term.kind == TermKind::automatic;
    bool matched = automatic;
    for (auto& [tile, terrain] : palette) {
      if (automatic ? tile == empty : !term.has_tile(tile)) continue;
      terrain = kWall;
      matched = true;
    }
    if (!matched) {
      Listing tiles;
      for (const auto& entry : palette) tiles.add(std::to_string(entry.first));
      return term.unmatched("tiles", tiles.text());
    }
    words.add(automatic ? fmt::format("every tile but {}", empty)
                        : "tiles " + printable(term.name));
  }
  return words.text();
}

}  // namespace

Result<Map> read_csv_map(const File& file, const CollisionRule& rule) {
  const std::string name = printable(file.name);
  PROWL_TRY(rule.check_kinds({TermKind::tiles, TermKind::none}).at(name));
  const TileGrid grid = PROWL_TRY(read_tiles(file));
  Palette palette;
  for (const std::int32_t tile : grid.tiles) {
    palette.try_emplace(tile, kFloor);
    if (palette.size() > kMaxDistinctTiles) {
      return failure(Code::resource_exhausted, "{}: it is past the limit of {} different tiles",
                     name, kMaxDistinctTiles);
    }
  }

  Map map;
  const std::int32_t empty = palette.contains(-1) ? -1 : 0;
  map.collision_rule = PROWL_TRY(apply_rule(rule, empty, palette).at(name));
  map.grid.bounds = grid.bounds;
  map.grid.cells.reserve(grid.tiles.size());
  for (const std::int32_t tile : grid.tiles) map.grid.cells.push_back(palette[tile]);

  if (!rule.has(TermKind::automatic)) return map;
  constexpr std::string_view kRemedy = "state the tiles that block, as in tiles:1,5-9";
  if (!palette.contains(empty)) {
    map.warn(fmt::format("every cell is blocked; {}", kRemedy));
  } else if (palette.size() == 1) {
    map.warn(fmt::format("nothing is blocked: every tile is {}", empty));
  } else if (palette.size() > 2 || empty == -1) {
    map.warn(fmt::format("only tile {} is taken as open; if that is wrong, {}", empty, kRemedy));
  }
  return map;
}

}  // namespace prowl
