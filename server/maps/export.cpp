#include "maps/export.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "grid/level_grids.h"
#include "maps/image.h"
#include "maps/levels/assembly.h"
#include "maps/listing.h"
#include "maps/tiled/write.h"

namespace prowl {
namespace {

constexpr std::string_view kWorldEnding = ".world";

Error cannot_hold(std::string_view what) {
  return failure(Code::failed_precondition, "this format cannot hold {}; export to .tmj instead",
                 what);
}

/// The grid as one of `symbols` per cell, where `symbols[i]` stands for `terrains[i]`.
Result<std::string> as_symbols(const GridSpec& grid, std::string_view symbols,
                               std::span<const Terrain> terrains) {
  if (const Shape shape = grid.topology.shape(); shape != Shape::square) {
    return cannot_hold(fmt::format("the topology {}", name_of(shape, kShapeNames)));
  }
  if (grid.bounds.origin != Cell{}) {
    return cannot_hold(fmt::format("the origin {}", grid.bounds.origin));
  }
  if (std::ranges::any_of(grid.edges, [](Edge edge) { return edge.kind != EdgeKind::open; })) {
    return cannot_hold("walled or one-way edges");
  }
  if (!grid.links.empty()) return cannot_hold("links");
  std::string symbol_of;
  for (const Terrain& terrain : grid.terrains) {
    const auto is_like = [&](const Terrain& held) { return held.is_like(terrain); };
    const std::size_t index = std::ranges::find_if(terrains, is_like) - terrains.begin();
    symbol_of += index < symbols.size() ? symbols[index] : '\0';
  }
  std::string cells;
  cells.reserve(grid.cells.size());
  for (const TerrainId id : grid.cells) {
    if (symbol_of[id] == '\0') {
      Listing held;
      for (const Terrain& terrain : terrains.first(symbols.size())) held.add(terrain.name);
      return cannot_hold(fmt::format("the terrain {}, but only the standard {}",
                                     quote(grid.terrains[id].name), held.text()));
    }
    cells += symbol_of[id];
  }
  return cells;
}

std::string as_rows(std::string_view cells, std::size_t width, std::string_view separator = "") {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    text += cells[i];
    text += (i + 1) % width == 0 ? "\n" : separator;
  }
  return text;
}

ExportNotes notes_on_level(const GridSpec& grid, int z) {
  ExportNotes notes;
  if (grid.levels.are_several()) notes.level_name = grid.levels.all()[z].name;
  for (const Link& link : grid.links) {
    const LevelCell from = grid.levels.own(link.from);
    const LevelCell to = grid.levels.own(link.to);
    if (from.z != z || to.z == z) continue;
    Link& own = notes.links_out.emplace_back(MapLink{link, z, to.z}).link;
    own.from = from.cell;
    own.to = to.cell;
  }
  return notes;
}

Result<std::string> write_as(const GridSpec& grid, std::string_view name,
                             std::span<const Place> places) {
  PROWL_TRY(check_spec(grid));
  if (grid.levels.are_several()) {
    return failure(
        Code::failed_precondition,
        "this format cannot hold {} levels; export to .world, or choose one with --level",
        grid.levels.all().size());
  }
  if (name.ends_with(".tmj") || name.ends_with(".json")) return tiled::write_json(grid, places);

  const auto [origin, width, height] = grid.bounds;
  std::vector<Terrain> terrains = standard_terrains();
  if (name.ends_with(".txt")) {
    return as_rows(PROWL_TRY(as_symbols(grid, ".#~23456789", terrains)), width);
  }
  if (name.ends_with(".map")) {
    terrains[kWater + 1] = {.name = "swamp"};
    const std::string cells = PROWL_TRY(as_symbols(grid, ".@WS", terrains));
    return fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}", height, width,
                       as_rows(cells, width));
  }
  if (name.ends_with(".csv")) {
    return as_rows(PROWL_TRY(as_symbols(grid, "01", terrains)), width, ",");
  }
  if (name.ends_with(".png")) {
    const std::string cells = PROWL_TRY(as_symbols(grid, ".#", terrains));
    Image image{width, height};
    image.pixels.reserve(cells.size());
    for (const char cell : cells) {
      image.pixels.push_back(cell == '#' ? Color{} : Color{255, 255, 255});
    }
    return encode_png(image);
  }
  return invalid(
      "cannot write this format; the name must end in .tmj, .json, .world, .txt, .map, .csv or "
      ".png");
}

}  // namespace

Result<std::string> write_map(const GridSpec& grid, std::string_view file_name,
                              std::span<const Place> places) {
  return write_as(grid, lower_case(file_name), places).at(printable(file_name));
}

Result<std::vector<File>> write_map_files(const GridSpec& grid, const std::string& path,
                                          std::span<const Place> places) {
  if (!lower_case(path).ends_with(kWorldEnding)) {
    std::string content = PROWL_TRY(write_map(grid, path, places));
    return std::vector{File{path, std::move(content)}};
  }
  PROWL_TRY(check_spec(grid));
  const Levels& levels = grid.levels;
  std::vector<File> files(1, {path});
  nlohmann::json maps = nlohmann::json::array();
  std::int64_t left = 0;
  for (int z = 0; z < std::max<std::ptrdiff_t>(std::ssize(levels.all()), 1); ++z) {
    const GridSpec own = grid_of_level(grid, z);
    std::string content = PROWL_TRY(
        tiled::write_json(own, places_of_level(places, levels, z), notes_on_level(grid, z)));
    files.push_back({fmt::format("{}-{}.tmj", path.substr(0, path.size() - kWorldEnding.size()), z),
                     std::move(content)});
    // In a row, and apart, since their links are all that joins them.
    const Vec2 tile = tiled::written_layout(own.topology).tile();
    maps.push_back({{"fileName", files.back().name.substr(path.rfind('/') + 1)},
                    {"x", (left - own.bounds.origin.x) * static_cast<int>(tile.x)},
                    {"y", std::int64_t{-own.bounds.origin.y} * static_cast<int>(tile.y)}});
    left += own.bounds.width + 4;
  }
  files.front().content = nlohmann::json{{"type", "world"}, {"maps", maps}}.dump(
                              1, ' ', false, nlohmann::json::error_handler_t::replace) +
                          "\n";
  return files;
}

bool can_hold_places(std::string_view file_name) {
  const std::string name = lower_case(file_name);
  return name.ends_with(".tmj") || name.ends_with(".json") || name.ends_with(kWorldEnding);
}

}  // namespace prowl
