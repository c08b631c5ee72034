// Tiled maps in both syntaxes, with their tilesets, templates and collision rules.
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "maps/export.h"
#include "maps/tiled/load.h"

namespace prowl {
namespace {

/// A few bytes can ask for the largest grid, which is legal, and takes a minute under sanitizers.
constexpr std::int64_t kMostCells = 20'000;

constexpr std::string_view kVocabulary =
    "blocked blocks_sight both bottom bottomleft bottomright capsule center class collision-line "
    "collides_down ge_collide_up ge_cost exit_from enter_from even odd gzip zlib zstd impassable "
    "isometric staggered hexagonal oblique left right up down northeast top topleft topright "
    "objectalignment offsetx offsety opaque passable path patrol rotation route solid spawn start "
    "startx starty text tileproperties unspecified walkable wall water floor auto none shapes "
    "and not name centres unscaled anchors bridges costs usual tileoffset tilerendersize grid "
    "fillmode preserve-aspect-fit 2147483649 1610612738 dest_map dest_x dest_y "
    "sides empty tiles layer objects property &#10; &#xD800; \\u0000 \\n";

bool run(std::string_view input) {
  const MapSource source = unbundle_map(input);
  const std::span files(source.files);
  const auto model = tiled::load(files.front(), tiled::open_among(files.subspan(1)));
  if (!accepted(model) || model->bounds.area() > kMostCells) return false;
  const Result<Map> map = load_map(source);
  if (map) claim_sound(*map);
  return accepted(map);
}

}  // namespace

FuzzTarget fuzz_target() {
  const std::vector<File> village = {shipped_under("maps/tiled/village.tmx").front(),
                                     shipped_under("maps/tiled/village.tsx").front()};
  GridSpec grid = sure(read_map(village)).grid;
  grid.links = {{"stairs", {0, 0}, {19, 5}, 1.5}};
  return {"tiled",
          {bundle(village), bundle(shipped_under("maps/tiled/island.tmj")),
           bundle({{"a.tmj", sure(write_map(grid, "a.tmj"))}})},
          std::string(kVocabulary),
          run};
}

}  // namespace prowl
