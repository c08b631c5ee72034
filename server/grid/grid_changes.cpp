// Comparing two revisions of a grid.
#include <cstring>
#include <map>

#include "grid/grid.h"

namespace prowl {

namespace {

/// Calls `visit(cell, slot)`, row by row, where two versions of a chunk differ.
template <class Cells, class Visit>
void for_each_changed_slot(const Cells& now, const Cells& then, Visit visit) {
  for (int y = 0; y < kChunkSide; ++y) {
    const int row = slot_of({0, y});
    if (std::memcmp(&now.terrain[row], &then.terrain[row], kChunkSide) == 0 &&
        std::memcmp(&now.closed[row], &then.closed[row], kChunkSide) == 0) {
      continue;
    }
    for (int x = 0; x < kChunkSide; ++x) {
      if (now.terrain[row + x] != then.terrain[row + x] ||
          now.closed[row + x] != then.closed[row + x])
        visit(Cell{x, y}, row + x);
    }
  }
}

/// One cell of a border has hundreds of steps, so their ends in a chunk make one change.
void add_link_changes(const Rect& bounds, std::span<const LinkStep> steps, bool are_new,
                      std::vector<GridChange>& changes) {
  std::map<Cell, Rect> by_chunk;
  for (const LinkStep& step : steps) {
    for (const Cell end : {step.from, step.to}) {
      if (step.length == 0) {
        changes.push_back({Rect{end}, {}, are_new});
        continue;
      }
      Rect& area = by_chunk.try_emplace(chunk_of(end - bounds.origin), Rect{end}).first->second;
      area = hull(area, {end});
    }
  }
  for (const auto& [chunk, area] : by_chunk) changes.push_back({area, {}, are_new});
}

}  // namespace

void Grid::for_each_changed_cell(const Grid& earlier,
                                 const std::function<void(Cell)>& visit) const {
  chunks_.for_each_unshared(earlier.chunks_, [&](Cell chunk) {
    for_each_changed_slot(chunks_[chunk], earlier.chunks_[chunk], [&](Cell cell, int /*slot*/) {
      visit(corner_of(bounds_, chunk) + cell);
    });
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
  chunks_.for_each_unshared(earlier.chunks_, [&](Cell chunk) {
    const Chunk& now = chunks_[chunk];
    const Chunk& then = earlier.chunks_[chunk];
    GridChange change;
    Cell low{kChunkSide, kChunkSide};
    Cell high;
    for_each_changed_slot(now, then, [&](Cell cell, int slot) {
      low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
      high = {std::max(high.x, cell.x), cell.y};
      if (now.terrain[slot] != then.terrain[slot]) change.terrains[now.terrain[slot]] = true;
      change.opens_a_way |= !(then.closed[slot] - now.closed[slot]).empty();
    });
    if (low.x == kChunkSide) return;
    const Cell corner = corner_of(bounds_, chunk);
    change.area = rect_between(corner + low, corner + high);
    changes.push_back(change);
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
  add_link_changes(bounds_, link_steps().steps_not_in(earlier.link_steps()), true, changes);
  add_link_changes(bounds_, earlier.link_steps().steps_not_in(link_steps()), false, changes);
  return changes;
}

}  // namespace prowl
