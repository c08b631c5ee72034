#include "grid/layer/layer.h"

#include <algorithm>

#include "grid/mover.h"

namespace prowl {
namespace {

bool finds_as_feet_do(const MoverGrid& mover, Cell chunk) {
  const Grid& grid = mover.grid();
  return !mover.is_on_foot() && mover.size() == 1 &&
         (grid.layer().chunk(chunk).terrains & mover.own_terrains()).none();
}

}  // namespace

std::size_t Layer::chunks_apart_from(const Layer& other) const {
  std::size_t count = 0;
  chunks_.for_each_unshared(other.chunks_, [&](Cell) { ++count; });
  return count;
}

Layer LayerBuilder::first_draft(const MoverGrid& mover) {
  if (!mover.is_on_foot() && mover.size() == 1) return mover.grid().layer();
  Layer blank;
  blank.chunks_ = ChunkTable<LayerChunk>(mover.grid().bounds());
  blank.regions_ = Regions(mover.grid().bounds());
  return blank;
}

LayerBuilder::LayerBuilder(const MoverGrid& mover)
    : layer_(first_draft(mover)), regions_(layer_.regions_) {
  layer_.chunks_.extent().for_each([&](Cell chunk) {
    if (!finds_as_feet_do(mover, chunk)) pending_.push_back(chunk);
  });
}

LayerBuilder::LayerBuilder(const MoverGrid& mover, const Layer& earlier,
                           std::span<const GridChange> changes)
    : layer_(earlier), regions_(earlier.regions_) {
  const Grid& grid = mover.grid();
  const int margin = layer_margin(grid.topology(), mover.size());
  for (const GridChange& change : changes) {
    chunks_under(grid.bounds(), grown(change.area, margin)).for_each([&](Cell chunk) {
      pending_.push_back(chunk);
    });
  }
  std::ranges::sort(pending_);
  pending_.erase(std::ranges::unique(pending_).begin(), pending_.end());
}

void LayerBuilder::advance(const MoverGrid& mover, std::size_t chunks) {
  for (; chunks > 0 && !pending_.empty(); --chunks) {
    const Cell chunk = pending_.back();
    pending_.pop_back();
    layer_.chunks_with_stops_ -= static_cast<int>(layer_.chunk(chunk).has_stops);
    if (finds_as_feet_do(mover, chunk)) {
      layer_.chunks_.share(chunk, mover.grid().layer().chunks_);
    } else {
      derive_chunk(mover, chunk, {}, true, layer_.chunks_.replace(chunk));
    }
    layer_.chunks_with_stops_ += static_cast<int>(layer_.chunk(chunk).has_stops);
    regions_.note(mover.grid(), chunk, layer_.chunk(chunk));
  }
}

Layer LayerBuilder::finish(const MoverGrid& mover) && {
  advance(mover, pending_.size());
  layer_.regions_ = std::move(regions_).finish();
  layer_.floor_ = CostFloor(mover, layer_.floor_);
  return std::move(layer_);
}

}  // namespace prowl
