#include "fuzz/claims.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "maps/export.h"

namespace prowl {
namespace {

void claim_on_map(const Place& place, const Rect& bounds) {
  sure(check_name(place.name));
  if (!place.type.empty()) sure(check_name(place.type));
  claim(!place.points.empty() && !place.area.empty(), "a place has cells", place.name);
  for (const PlaceProperty& property : place.properties) sure(check_name(property.name));
  for (const Cell point : place.points) sure(check_inside(bounds, point));
  for (const Rect& part : place.area) sure(check_inside(bounds, part));
}

GridSpec read_back(const std::string& name, std::string content) {
  const File file{name, std::move(content)};
  return sure(read_map({&file, 1})).grid;
}

bool has_same_terrain(const GridSpec& a, const GridSpec& b) {
  return a.bounds == b.bounds &&
         std::ranges::equal(a.cells, b.cells, [&](TerrainId first, TerrainId second) {
           return a.terrains[first] == b.terrains[second];
         });
}

}  // namespace

void claim(bool holds, std::string_view what, std::string_view detail) {
  if (holds) return;
  fmt::print(stderr, "false claim: {}: {}\n", what, quote(detail));
  std::abort();
}

void claim_printable(std::string_view text) {
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if_not(at + 1, text.end(), continues);
    const bool is_plain = end == at + 1 && *at >= ' ' && *at <= '~';
    claim(is_plain || check_name({at, end}).ok(), "text for users is printable", text);
    at = end;
  }
}

void claim_clear(const Error& error) {
  claim(error.code != Code::unknown && error.code != Code::internal,
        "bad input is not an internal error", error.message);
  claim(!error.message.empty(), "an error has a message");
  claim_printable(error.message);
}

void claim_sound(const Map& map) {
  const Grid grid = sure(Grid::create(map.grid));
  for (const Place& place : map.places) claim_on_map(place, grid.bounds());
  for (const std::string& warning : map.warnings) claim_printable(warning);
  claim_printable(map.collision_rule);

  if (grid.levels().are_several()) {
    const Map read = sure(read_map(sure(write_map_files(map.grid, "a.world", map.places))));
    claim(read.grid.cells == map.grid.cells && read.grid.links.size() == map.grid.links.size(),
          "a .world file reads back with the same cells and as many links");
    return;
  }
  claim(read_back("a.tmj", sure(write_map(map.grid, "a.tmj"))) == grid.spec(),
        "a .tmj file reads back as the same grid");
  for (const char* name : {"a.txt", "a.map", "a.csv", "a.png"}) {
    Result<std::string> content = write_map(map.grid, name);
    if (!accepted(content)) continue;
    claim(has_same_terrain(read_back(name, *std::move(content)), map.grid),
          "a format reads back what it agreed to hold", name);
  }
}

void claim_runs(World& world, int ticks) {
  constexpr std::size_t kExplained = 3;
  SerialFor serial;
  for (int i = 0; i < ticks; ++i) {
    world.tick(serial);
    for (const Cell cell : world.cells()) sure(check_inside(world.grid()->bounds(), cell));
  }
  const Frame frame = world.keyframe();
  claim(frame.entered.size() == world.ids().size(), "a keyframe holds everyone");
  std::size_t explained = 0;
  for (const EntityState& entity : frame.entered) {
    if (entity.kind == EntityKind::npc && ++explained <= kExplained) sure(world.explain(entity.id));
  }
}

}  // namespace prowl
