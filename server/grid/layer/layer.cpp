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

/// A chunk holds no cost, and knows only which of its terrains cost the same. These are the pairs
/// that cost the same either then or now, but not both.
std::vector<std::pair<TerrainId, TerrainId>> regrouped(const MoverGrid& mover,
                                                       std::span<const Cost> then) {
  std::vector<std::pair<TerrainId, TerrainId>> pairs;
  then = then.first(std::min(then.size(), mover.grid().terrains().size()));
  const auto now = [&](std::size_t id) {
    return mover.costs_of(static_cast<TerrainId>(id)).straight;
  };
  for (std::size_t a = 0; a < then.size(); ++a) {
    if (now(a) == then[a] || !mover.can_enter(static_cast<TerrainId>(a))) continue;
    for (std::size_t b = 0; b < then.size(); ++b) {
      if (mover.can_enter(static_cast<TerrainId>(b)) && (now(a) == now(b)) != (then[a] == then[b]))
        pairs.emplace_back(a, b);
    }
  }
  return pairs;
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
  note_prices(mover);
}

LayerBuilder::LayerBuilder(const MoverGrid& mover, const Layer& earlier,
                           std::span<const GridChange> changes)
    : layer_(earlier), regions_(earlier.regions_) {
  catch_up(mover, changes);
}

void LayerBuilder::note_prices(const MoverGrid& mover) {
  layer_.prices_.resize(mover.grid().terrains().size());
  for (std::size_t id = 0; id < layer_.prices_.size(); ++id)
    layer_.prices_[id] = mover.costs_of(static_cast<TerrainId>(id)).straight;
}

void LayerBuilder::catch_up(const MoverGrid& mover, std::span<const GridChange> changes) {
  const Grid& grid = mover.grid();
  const int margin = layer_margin(grid.topology(), mover.size());
  const auto pairs = regrouped(mover, layer_.prices_);
  note_prices(mover);
  for (const GridChange& change : changes) {
    chunks_under(grid.bounds(), grown(change.area, margin)).for_each([&](Cell chunk) {
      const TerrainSet& there = layer_.chunk(chunk).terrains;
      const auto are_there = [&](const auto& pair) {
        return there[pair.first] && there[pair.second];
      };
      if (!change.is_repricing || std::ranges::any_of(pairs, are_there)) pending_.push_back(chunk);
    });
  }
  sort_each_once(pending_);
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
    regions_.note(mover, chunk, layer_.chunk(chunk));
  }
}

Layer LayerBuilder::finish(const MoverGrid& mover) && {
  advance(mover, pending_.size());
  layer_.regions_ = std::move(regions_).finish();
  layer_.floor_ = CostFloor(mover, layer_.floor_);
  return std::move(layer_);
}

}  // namespace prowl
