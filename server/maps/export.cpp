#include "maps/export.h"

#include <algorithm>

#include "base/text.h"
#include "maps/image.h"
#include "maps/listing.h"
#include "maps/tiled/write.h"

namespace prowl {
namespace {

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
    const std::size_t index = std::ranges::find(terrains, terrain) - terrains.begin();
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

Result<std::string> write_as(const GridSpec& grid, std::string_view name) {
  PROWL_TRY(check_spec(grid));
  if (name.ends_with(".tmj") || name.ends_with(".json")) return tiled::write_json(grid);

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
      "cannot write this format; the name must end in .tmj, .json, .txt, .map, .csv or .png");
}

}  // namespace

Result<std::string> write_map(const GridSpec& grid, std::string_view file_name) {
  return write_as(grid, lower_case(file_name)).at(printable(file_name));
}

}  // namespace prowl
