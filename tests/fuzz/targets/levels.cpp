// Files with several levels: LDtk projects, and Tiled worlds with their projects.
#include "maps/levels/levels.h"

#include "base/text.h"
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "maps/levels/assembly.h"

namespace prowl {
namespace {

constexpr std::string_view kVocabulary =
    "Free GridVania LinearHorizontal LinearVertical AutoLayer Tiles IntGrid Entities worlds null "
    "auto and not layer name tiles empty centres usual bridges walls water bridge Collisions "
    "dest_map dest_x dest_y exitUrl transition_teleport portal class bool patterns offsetX";

/// A few bytes can ask for the largest grid, which is legal, and takes a minute under sanitizers.
Status check_small(std::int64_t cells) { return check_count(cells, 20'000); }

void claim_connected(const MapLevel& level, std::span<const MapLevel> levels) {
  const auto bounds_of = [&](int z) {
    claim(z >= 0 && z < std::ssize(levels), "it leads to a level");
    return levels[z].map.grid.bounds;
  };
  for (const BorderJoin& join : level.joins) {
    sure(check_inside(bounds_of(level.z), join.from));
    sure(check_inside(bounds_of(join.to_z), Rect{join.to, join.from.width, join.from.height}));
  }
  for (const MapWarp& warp : level.warps) {
    claim(warp.place < level.map.places.size(), "a warp is a place");
    if (warp.leads_somewhere()) sure(check_inside(bounds_of(*warp.to_z), *warp.to));
  }
}

bool run(std::string_view input) {
  const MapSource source = unbundle_map(input);
  const auto levels = read_levels(source.files, source.options, check_small);
  if (!accepted(levels)) return false;
  for (const MapLevel& level : *levels) {
    sure(check_name(level.name));
    claim_sound(level.map);
    claim_connected(level, *levels);
  }
  if (const auto whole = assemble_levels(*levels, check_small); accepted(whole))
    claim_sound(*whole);
  return true;
}

}  // namespace

FuzzTarget fuzz_target() { return {"levels", {}, std::string(kVocabulary), run}; }

}  // namespace prowl
