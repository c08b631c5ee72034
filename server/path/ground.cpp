#include "path/ground.h"

#include <algorithm>

#include "grid/links/borders.h"

namespace prowl {
namespace {

/// Marks the corners of an area within a chunk, for `add_up` to spread `amount` over it. That
/// makes the work for an area the same whatever its size.
void mark_corners(const Rect& area, Cost amount, ChunkArray<Cost>& values) {
  const auto mark = [&](Cell offset, Cost change) {
    const Cell corner = area.origin + offset;
    if (corner.x < kChunkSide && corner.y < kChunkSide) values[slot_of(corner)] += change;
  };
  mark({0, 0}, amount);
  mark({area.width, 0}, -amount);
  mark({0, area.height}, -amount);
  mark({area.width, area.height}, amount);
}

void add_up(ChunkArray<Cost>& values) {
  for (int y = 0; y < kChunkSide; ++y) {
    Cost row = 0;
    for (int x = 0; x < kChunkSide; ++x) {
      row += values[slot_of({x, y})];
      values[slot_of({x, y})] = row + (y > 0 ? values[slot_of({x, y - 1})] : 0);
    }
  }
}

}  // namespace

Ground::Ground(MoverGrid mover, std::span<const Avoid> avoid, Use use, SearchMeter& meter)
    : mover_(std::move(mover)),
      meter_(&meter),
      use_(use),
      layer_(use == Use::jumps ? mover_.layer() : mover_.steps()),
      whole_(layer_),
      surcharges_(grid().bounds()) {
  for (const auto& [area, penalty] : avoid) {
    (penalty ? tolls_ : walls_).push_back(area);
    if (!penalty || use == Use::jumps) whole_ = nullptr;
    if (!penalty) continue;
    penalties_.push_back(to_cost(*penalty));
    tolled_ = hull(tolled_.value_or(area), area);
  }
}

const CostFloor& Ground::cost_floor() {
  if (mover_.layer() != nullptr) return mover_.layer()->cost_floor();
  if (!floor_) {
    meter_->glance(std::ssize(grid().link_steps()));
    floor_.emplace(mover_, CostFloor());
  }
  return *floor_;
}

const LayerChunk& Ground::own_chunk(Cell chunk) {
  const Rect& bounds = grid().bounds();
  const Rect extent = chunks_under(bounds, bounds);
  if (chunks_.empty()) chunks_.resize(extent.area());
  const LayerChunk*& known = chunks_[extent.number_of(chunk)];
  if (known != nullptr) return *known;

  meter_->glance(std::ssize(walls_) + std::ssize(tolls_));
  const Rect near =
      grown(cells_in_chunk(bounds, chunk), layer_margin(grid().topology(), mover_.size()));
  const auto is_near = [&](const Rect& area) { return overlap(area, near).has_value(); };
  if (layer_ != nullptr && std::ranges::none_of(walls_, is_near) &&
      std::ranges::none_of(tolls_, is_near)) {
    return *(known = &layer_->chunk(chunk));
  }
  meter_->step(kStepsPerChunk);
  LayerChunk& made = *derived_.emplace_back(std::make_unique<LayerChunk>());
  derive_chunk(mover_, chunk, {walls_, tolls_}, use_ == Use::jumps, made);
  return *(known = &made);
}

bool Ground::may_pass_avoided(const LinkStep& link) const {
  meter_->glance(std::ssize(walls_));
  return std::ranges::any_of(walls_, [&](const Rect& wall) {
    const Rect near = grown(wall, slant_reach(link.size));
    return near.contains(link.from) || near.contains(link.to);
  });
}

Directions Ground::ways_out(Cell cell) {
  return fits(cell) ? Directions{}
                    : mover_.moves_among(cell, [this](Cell next) { return fits(next); });
}

Cost Ground::surcharge(Cell cell) {
  return surcharges_.at(cell, [this](const Rect& chunk, ChunkArray<Cost>& penalties) {
    meter_->glance(std::ssize(tolls_) + std::ssize(penalties));
    for (std::size_t i = 0; i < tolls_.size(); ++i) {
      auto part = overlap(tolls_[i], chunk);
      if (!part) continue;
      part->origin = part->origin - chunk.origin;
      mark_corners(*part, penalties_[i], penalties);
    }
    add_up(penalties);
  });
}

}  // namespace prowl
