#include "sim/continuous/disc_grid.h"

#include <numeric>

#include "path/prefetch.h"

namespace prowl {

DiscGrid::DiscGrid(const Rect& bounds) : tiles_(1), starts_(1) {
  constexpr int kBeyondTheMap = 32;  // further than any disc looks
  const Rect all = grown(bounds, kBeyondTheMap);
  first_square_ = squares_around(as_point(all.origin), 0).origin;
  const Cell last = squares_around(as_point(all.last()), 0).origin - first_square_;
  tiles_across_ = (last.x >> kTileBits) + 1;
  slots_.resize((number_of(last) / kSquaresPerTile) + 1);
}

void DiscGrid::begin(std::size_t bodies) {
  discs_.resize(bodies);
  batches_.resize(batches_in(bodies));
  for (const Tile& tile : tiles_) slots_[tile.number] = 0;
  tiles_.resize(1);
}

void DiscGrid::add(const Disc& disc) {
  discs_[disc.index] = disc;
  if (disc.radius == 0) return;
  std::vector<Entry>& entries = batches_[batch_of(disc.index)].entries;
  squares_around(disc.centre, std::max(0.0, disc.radius - kSmallRadius)).for_each([&](Cell square) {
    entries.push_back({disc.index, number_of(square - first_square_)});
  });
}

// Counts go two places up, so that filling the squares leaves each start in its own place.
void DiscGrid::sort_tile(std::size_t slot) {
  const Tile& tile = tiles_[slot];
  const std::span own(by_tile_.data() + tile.begin, by_tile_.data() + tile.end);
  Starts& starts = starts_[slot] = {tile.begin};
  for (const Entry entry : own) ++starts[(entry.square % kSquaresPerTile) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Entry entry : own) {
    sorted_[starts[(entry.square % kSquaresPerTile) + 1]++] = discs_[entry.index];
  }
}

void DiscGrid::sort(const Agenda& agenda, ParallelFor& parallel) {
  constexpr std::size_t kTilesPerTask = 32;
  for (const std::size_t batch : agenda.busy_batches()) {
    for (const Entry entry : batches_[batch].entries) {
      const std::uint32_t number = entry.square / kSquaresPerTile;
      if (slots_[number] == 0) {
        slots_[number] = static_cast<std::uint32_t>(tiles_.size());
        tiles_.push_back({number});
      }
      ++tiles_[slots_[number]].end;
    }
  }
  std::uint32_t total = 0;
  for (Tile& tile : tiles_) {
    tile.begin = total;
    total += std::exchange(tile.end, total);
  }
  by_tile_.resize(total);
  sorted_.resize(total);
  starts_.resize(std::max(starts_.size(), tiles_.size()));
  for (const std::size_t batch : agenda.busy_batches()) {
    for (const Entry entry : batches_[batch].entries) {
      by_tile_[tiles_[slots_[entry.square / kSquaresPerTile]].end++] = entry;
    }
    batches_[batch].entries.clear();
  }
  for_each_index(parallel, tiles_.size() - 1, kTilesPerTask,
                 [&](std::size_t k) { sort_tile(k + 1); });
}

Cell DiscGrid::first_square_near(Vec2 point) const {
  return cell_under((point - Vec2{1, 1}) * (1 / kSquareSide)) - first_square_;
}

void DiscGrid::prefetch(Vec2 point) const {
  const Cell local = first_square_near(point);
  for (const Cell row : {Cell{0, 0}, Cell{0, 1}}) prefetch_memory(start_of(local + row));
}

// One that is not due has the disc of an earlier tick, or none.
void DiscGrid::prefetch_after(std::size_t index) const {
  constexpr std::size_t kAhead = 3;
  if (index + kAhead >= discs_.size() || discs_[index + kAhead].radius == 0) return;
  const Cell local = first_square_near(discs_[index + kAhead].centre);
  for (const Cell row : {Cell{0, 0}, Cell{0, 1}}) {
    prefetch_memory(sorted_.data() + *start_of(local + row));
  }
}

}  // namespace prowl
