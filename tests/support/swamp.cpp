#include "support/swamp.h"

#include "base/random.h"
#include "support/results.h"

namespace prowl {

Grid swamp(int side) {
  GridSpec spec;
  spec.bounds = {{}, side, side};
  spec.terrains = {{"floor"}, {"mud", 3}, {"bog", 5}, {.name = "wall", .blocks_movement = true}};
  spec.cells.resize(spec.bounds.area());
  Random random(1);
  for (TerrainId& cell : spec.cells) cell = random.below(3);
  return must(Grid::create(spec));
}

}  // namespace prowl
