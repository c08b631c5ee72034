#include "path/ground.h"

#include "grid/moves.h"
#include "grid/rects.h"
#include "path/checks.h"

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

QueryGround::QueryGround(MoverGrid mover, int size, SearchMeter& meter)
    : mover_(std::move(mover)),
      meter_(&meter),
      body_cells_(size * size * (grid().topology().shape() == Shape::hex ? 3 : 1)),
      direct_(mover_.moves_like_feet()),
      surcharges_(grid().bounds()),
      notes_(grid().bounds()) {}

Result<QueryGround> QueryGround::create(const Grid& grid, const Mover& mover,
                                        std::span<const Avoid> avoid, SearchMeter& meter) {
  MoverGrid steps = PROWL_TRY(MoverGrid::create(grid, mover).at("mover"));
  PROWL_TRY(check_avoid(grid, avoid));
  QueryGround ground(std::move(steps), mover.size, meter);
  for (const Avoid& item : avoid) ground.add(item);
  return ground;
}

void QueryGround::add(const Avoid& avoid) {
  avoid_.push_back(avoid);
  avoided_ = hull(avoided_.value_or(avoid.area), avoid.area);
  direct_ &= avoid.penalty.has_value();
}

QueryGround::Note& QueryGround::note(Cell cell) {
  Note& noted = notes_[cell];
  if (noted.known) return noted;
  meter_->glance(body_cells_);
  const auto is_forbidden = [this](Cell part) { return penalty(part) == kForbidden; };
  noted.known = true;
  noted.fits = mover_.fits(cell) && !(avoided_ && mover_.any_body_cell(cell, is_forbidden));
  noted.closed = mover_.closed_edges(cell);
  return noted;
}

Directions QueryGround::noted_moves(Cell cell) {
  std::optional<Directions>& moves = note(cell).moves;
  if (moves) return *moves;
  const auto closed_edges = [this](Cell other) {
    if (!grid().has_closed_edges()) return Directions{};
    return grid().bounds().contains(other) ? note(other).closed : mover_.closed_edges(other);
  };
  moves = legal_moves(
      grid().topology(), grid().diagonals().rule, cell, [this](Cell other) { return fits(other); },
      closed_edges);
  return *moves;
}

Cost QueryGround::surcharge(Cell cell) {
  return surcharges_.at(cell, [this](const Rect& chunk, ChunkArray<Cost>& penalties) {
    meter_->glance(std::ssize(avoid_) + std::ssize(penalties));
    ChunkArray<Cost> bans{};
    for (const Avoid& avoid : avoid_) {
      auto part = overlap(avoid.area, chunk);
      if (!part) continue;
      part->origin = part->origin - chunk.origin;
      if (avoid.penalty) {
        mark_corners(*part, to_cost(*avoid.penalty), penalties);
      } else {
        mark_corners(*part, 1, bans);
      }
    }
    add_up(penalties);
    add_up(bans);
    for (std::size_t slot = 0; slot < bans.size(); ++slot) {
      if (bans[slot] > 0) penalties[slot] = kForbidden;
    }
  });
}

}  // namespace prowl
