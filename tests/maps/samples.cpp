#include "maps/samples.h"

#include <nlohmann/json.hpp>

namespace prowl {

std::string tmx(int width, int height, std::string_view body, std::string_view layout) {
  return fmt::format("<map width=\"{}\" height=\"{}\" {}>\n{}\n</map>\n", width, height, layout,
                     body);
}

std::string tmj(int width, int height, std::string_view members) {
  return fmt::format(
      R"({{"orientation": "orthogonal", "width": {}, "height": {}, "tilewidth": 10, "tileheight": 10,)"
      "\n{}}}\n",
      width, height, members);
}

std::string properties(std::initializer_list<std::string_view> pairs) {
  std::string text = "<properties>";
  for (const std::string_view pair : pairs) {
    const std::size_t equals = pair.find('=');
    text += fmt::format(R"(<property name="{}" value="{}"/>)", pair.substr(0, equals),
                        pair.substr(equals + 1));
  }
  return text + "</properties>";
}

std::string layer(std::string_view name, std::string_view csv, std::string_view inner) {
  return fmt::format(R"(<layer name="{}">{}<data encoding="csv">{}</data></layer>)", name, inner,
                     csv);
}

std::string objects(std::string_view name, std::string_view inner) {
  return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, inner);
}

std::string tileset(std::initializer_list<std::string> tiles) {
  std::string text = R"(<tileset firstgid="1" name="tiles">)";
  int id = 0;
  for (const std::string& tile : tiles) {
    text += fmt::format(R"(<tile id="{}">{}</tile>)", id++, tile);
  }
  return text + "</tileset>";
}

Result<Map> read_file(const std::string& name, const std::string& content,
                      std::vector<std::string> collision) {
  return read_map(std::vector<File>{{name, content}}, {std::move(collision)});
}

Result<Map> read_tmx(int width, int height, std::string_view body,
                     std::vector<std::string> collision) {
  return read_file("a.tmx", tmx(width, height, body), std::move(collision));
}

std::string drawn(const GridSpec& grid) {
  std::string text;
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    if (i > 0 && i % grid.bounds.width == 0) text += '/';
    const Terrain& terrain = grid.terrains[grid.cells[i]];
    const char blocked = terrain.blocks_sight ? '#' : '~';
    text += terrain.blocks_movement ? blocked : '.';
  }
  return text;
}

std::string drawn(const Result<Map>& map) { return map ? drawn(map->grid) : map.error().message; }

std::vector<std::string> offered_terms(std::string_view message) {
  constexpr std::string_view kLead = "the collision terms ";
  const std::size_t lead = message.find(kLead);
  if (lead == std::string_view::npos) return {};
  message.remove_prefix(lead + kLead.size());
  return nlohmann::json::parse(message.substr(0, message.find("\"]") + 2));
}

std::vector<std::string> terrain_names(const GridSpec& grid) {
  std::vector<std::string> names;
  names.reserve(grid.cells.size());
  for (const TerrainId id : grid.cells) names.push_back(grid.terrains[id].name);
  return names;
}

}  // namespace prowl
