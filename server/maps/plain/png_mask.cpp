#include "maps/plain/png_mask.h"

#include <algorithm>

#include "base/text.h"
#include "maps/image.h"
#include "maps/listing.h"

namespace prowl {
namespace {

bool is_dark(Color color) {
  return (299 * color.red) + (587 * color.green) + (114 * color.blue) < 128'000;
}

}  // namespace

Result<Map> read_png_mask(const File& file, const CollisionRule& rule) {
  using enum TermKind;
  const std::string place = printable(file.name);
  PROWL_TRY(rule.check_kinds({dark, light, empty, none}).at(place));
  const Image image = PROWL_TRY(decode_png(file.content).at(place));

  Listing words;
  const auto terrain_for = [&](bool blocks, const char* pixels) {
    if (blocks) words.add(pixels);
    return blocks ? kWall : kFloor;
  };
  const TerrainId if_dark =
      terrain_for(rule.blocks(rule.of_kind(dark) | rule.of_kind(automatic)), "dark pixels");
  const TerrainId if_light = terrain_for(rule.blocks(rule.of_kind(light)), "light pixels");
  const TerrainId if_clear = terrain_for(rule.blocks(rule.of_kind(empty)), "transparent pixels");

  Map map{.collision_rule = words.text()};
  map.grid.bounds = {{}, image.width, image.height};
  map.grid.cells.reserve(image.pixels.size());
  for (const Color color : image.pixels) {
    const TerrainId if_opaque = is_dark(color) ? if_dark : if_light;
    map.grid.cells.push_back(color.alpha < 128 ? if_clear : if_opaque);
  }
  const std::int64_t walls = std::ranges::count(map.grid.cells, kWall);
  if (!rule.has(none) && (walls == 0 || walls == map.grid.bounds.area())) {
    map.warn(fmt::format("{} is blocked; state which pixels block: dark, light or empty",
                         walls == 0 ? "nothing" : "every cell"));
  }
  return map;
}

}  // namespace prowl
