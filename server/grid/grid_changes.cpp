// Comparing two revisions of a grid.
#include <cstring>

#include "grid/grid.h"

namespace prowl {

void Grid::for_each_changed_cell(const Grid& earlier,
                                 const std::function<void(Cell)>& visit) const {
  chunks_.for_each_unshared(earlier.chunks_, [&](Cell chunk) {
    const Chunk& now = chunks_[chunk];
    const Chunk& then = earlier.chunks_[chunk];
    for (int y = 0; y < kChunkSide; ++y) {
      const int row = slot_of({0, y});
      if (std::memcmp(&now.terrain[row], &then.terrain[row], kChunkSide) == 0 &&
          std::memcmp(&now.closed[row], &then.closed[row], kChunkSide) == 0) {
        continue;
      }
      for (int x = 0; x < kChunkSide; ++x) {
        if (now.terrain[row + x] != then.terrain[row + x] ||
            now.closed[row + x] != then.closed[row + x]) {
          visit(corner_of(bounds_, chunk) + Cell{x, y});
        }
      }
    }
  });
}

TerrainSet Grid::terrains_redefined_since(const Grid& earlier) const {
  TerrainSet redefined;
  if (palette_ == earlier.palette_) return redefined;
  for (std::size_t id = 0; id < std::min(terrains().size(), earlier.terrains().size()); ++id) {
    redefined[id] = terrains()[id] != earlier.terrains()[id];
  }
  return redefined;
}

std::vector<GridChange> Grid::changes_since(const Grid& earlier) const {
  std::vector<GridChange> changes;
  for_each_changed_cell(earlier, [&](Cell cell) {
    if (changes.empty() || chunk_of(local(changes.back().area.origin)) != chunk_of(local(cell))) {
      changes.push_back({Rect{cell}});
    }
    GridChange& change = changes.back();
    change.area = hull(change.area, Rect{cell});
    if (terrain_id(cell) != earlier.terrain_id(cell)) change.terrains[terrain_id(cell)] = true;
    change.opens_a_way |= !(earlier.closed_edges(cell) - closed_edges(cell)).empty();
  });
  if (const TerrainSet redefined = terrains_redefined_since(earlier); redefined.any()) {
    TerrainSet remade;
    for (std::size_t id = 0; id < earlier.terrains().size(); ++id) {
      if (!redefined[id]) continue;
      Terrain repriced = earlier.terrains()[id];
      repriced.cost = terrains()[id].cost;
      remade[id] = repriced != terrains()[id];
    }
    chunks_.extent().for_each([&](Cell chunk) {
      const TerrainSet there = earlier.layer_.chunk(chunk).terrains & redefined;
      if (there.any())
        changes.push_back({cells_in_chunk(bounds_, chunk), there, false, (there & remade).none()});
    });
  }
  if (links_ == earlier.links_) return changes;
  for (const bool is_new : {true, false}) {
    for (const LinkStep& link :
         is_new ? links_->steps_not_in(*earlier.links_) : earlier.links_->steps_not_in(*links_)) {
      for (const Cell end : {link.from, link.to}) changes.push_back({Rect{end}, {}, is_new});
    }
  }
  return changes;
}

}  // namespace prowl
