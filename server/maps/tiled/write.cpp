#include "maps/tiled/write.h"

#include <array>

#include <fmt/format.h>

#include "base/text.h"
#include "maps/closed_edges.h"
#include "maps/import/import.h"
#include "maps/import/traits.h"
#include "maps/tiled/export_notes.h"
#include "maps/tiled/link_list.h"

namespace prowl::tiled {
namespace {

// All the text here has passed check_name, and for such text `quote` gives a JSON string.

template <class Value>
std::string property(std::string_view name, std::string_view type, const Value& value) {
  return fmt::format(R"({{"name": "{}", "type": "{}", "value": {}}})", name, type, value);
}

std::string tile(std::size_t id, const std::vector<std::string>& properties) {
  return fmt::format(R"({{"id": {}, "properties": [{}]}})", id, fmt::join(properties, ", "));
}

std::string tileset(std::string_view name, std::size_t first_gid, std::string_view properties,
                    const std::vector<std::string>& tiles) {
  return fmt::format(
      R"(  {{"name": "{}", "firstgid": {}, "tilecount": {}, "columns": 0, "tilewidth": 32,)"
      R"( "tileheight": 32, "properties": [{}], "tiles": [)"
      "\n   {}]}}",
      name, first_gid, tiles.size(), properties, fmt::join(tiles, ",\n   "));
}

/// Only an infinite map can start anywhere but (0,0).
bool is_infinite(const Rect& bounds) { return bounds.origin != Cell{}; }

Result<std::string> layer(int id, std::string_view name, const Rect& bounds,
                          std::span<const std::uint32_t> gids) {
  const std::string size = fmt::format(R"("width": {}, "height": {})", bounds.width, bounds.height);
  const std::string packed = PROWL_TRY(pack(gids));
  std::string data = fmt::format(R"("data": "{}")", packed);
  if (is_infinite(bounds)) {
    data =
        fmt::format(R"("startx": {0}, "starty": {1}, "chunks": [{{"x": {0}, "y": {1}, {2}, {3}}}])",
                    bounds.origin.x, bounds.origin.y, size, data);
  }
  return fmt::format(
      R"(  {{"id": {}, "name": "{}", "type": "tilelayer", "x": 0, "y": 0, {}, "opacity": 1,)"
      R"( "visible": true, "encoding": "base64", "compression": "zlib",)"
      "\n   {}}}",
      id, name, size, data);
}

std::string layout(const Topology& topology) {
  constexpr std::array<std::string_view, 4> kOrientations = {"orthogonal", "isometric", "staggered",
                                                             "hexagonal"};
  const Shape shape = topology.shape();
  std::string text = fmt::format(R"("orientation": "{}", "tilewidth": {}, "tileheight": 32)",
                                 name_of(shape, kOrientations), written_layout(topology).tile().x);
  if (topology.is_shifted()) {
    const bool odd = name_of(topology.stagger(), kStaggerNames).starts_with("odd");
    text += fmt::format(R"(, "staggeraxis": "{}", "staggerindex": "{}")",
                        topology.shifts_columns() ? "x" : "y", odd ? "odd" : "even");
  }
  return shape == Shape::hex ? text + R"(, "hexsidelength": 16)" : text;
}

std::vector<std::string> terrain_tiles(const GridSpec& grid) {
  std::vector<std::string> tiles;
  tiles.reserve(grid.terrains.size());
  for (const Terrain& terrain : grid.terrains) {
    std::vector properties = {property("terrain", "string", quote(terrain.name)),
                              property("cost", "float", terrain.cost),
                              property("collides", "bool", terrain.blocks_movement),
                              property("blocks_sight", "bool", terrain.blocks_sight)};
    if (!terrain.variant_of.empty())
      properties.push_back(property(kVariantProperty, "string", quote(terrain.variant_of)));
    tiles.push_back(tile(tiles.size(), properties));
  }
  return tiles;
}

std::string exits(Directions closed, const Topology& topology) {
  std::vector<std::string_view> sides;
  for (std::size_t heading = 0; heading < kSideNames.size(); ++heading) {
    const auto direction = topology.direction_of(static_cast<Heading>(heading));
    if (direction && topology.edges().has(*direction) && !closed.has(*direction)) {
      sides.push_back(kSideNames[heading]);
    }
  }
  return fmt::format("\"{}\"", fmt::join(sides, ","));
}

std::vector<std::string> map_properties(const GridSpec& grid, const ExportNotes& notes) {
  const auto text = [](std::string_view name, std::string_view value) {
    return property(name, "string", fmt::format("{:?}", value));
  };
  std::vector all = {text(kDiagonalProperty, name_of(grid.diagonals.rule, kDiagonalRuleNames)),
                     property(kDiagonalCostProperty, "float", grid.diagonals.cost),
                     text(kLinksProperty, write_links(grid.links)),
                     property(kWarpsProperty, "bool", false)};
  if (notes.level_name.empty()) return all;
  all.push_back(text(kLevelProperty, notes.level_name));
  all.push_back(text(kLinksOutProperty, write_links_out(notes.links_out)));
  return all;
}

}  // namespace

Layout written_layout(const Topology& topology) {
  const bool is_diamond =
      topology.shape() == Shape::isometric || topology.shape() == Shape::staggered;
  return {topology, {is_diamond ? 64.0 : 32.0, 32}, 16};
}

Result<std::string> write_json(const GridSpec& grid, std::span<const Place> places,
                               const ExportNotes& notes) {
  std::vector<std::uint32_t> gids(grid.cells.begin(), grid.cells.end());
  for (std::uint32_t& gid : gids) ++gid;
  std::vector tilesets = {
      tileset("terrains", 1, property(kTerrainsProperty, "bool", true), terrain_tiles(grid))};
  std::vector<std::string> layers;
  layers.push_back(PROWL_TRY(layer(1, "terrain", grid.bounds, gids)));

  if (!grid.edges.empty()) {
    const std::vector<Directions> closed = closed_edges(grid);
    PROWL_TRY(list_edges(grid, closed));  // Never write what is too large to read back.
    const std::size_t first_gid = grid.terrains.size() + 1;
    std::array<std::uint32_t, 256> gid_of{};
    std::vector<std::string> tiles;
    for (std::size_t i = 0; i < closed.size(); ++i) {
      std::uint32_t& gid = gid_of[closed[i].bits];
      if (gid == 0 && !closed[i].empty()) {
        gid = static_cast<std::uint32_t>(first_gid + tiles.size());
        tiles.push_back(
            tile(tiles.size(), {property("exit_from", "string", exits(closed[i], grid.topology))}));
      }
      gids[i] = gid;
    }
    tilesets.push_back(tileset("edges", first_gid, "", tiles));
    layers.push_back(PROWL_TRY(layer(2, "edges", grid.bounds, gids)));
  }

  if (!places.empty())
    layers.push_back(write_place_layer(3, places, written_layout(grid.topology)));

  return fmt::format(
      R"({{"type": "map", "version": "1.10", "renderorder": "right-down",
 {},
 "width": {}, "height": {}, "infinite": {}, "nextlayerid": 4, "nextobjectid": {},
 "properties": [
  {}],
 "tilesets": [
{}],
 "layers": [
{}]}}
)",
      layout(grid.topology), grid.bounds.width, grid.bounds.height, is_infinite(grid.bounds),
      places.size() + 1, fmt::join(map_properties(grid, notes), ",\n  "),
      fmt::join(tilesets, ",\n"), fmt::join(layers, ",\n"));
}

}  // namespace prowl::tiled
