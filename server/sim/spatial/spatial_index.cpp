#include "sim/spatial/spatial_index.h"

#include <numeric>

namespace prowl {

void SpatialIndex::sort() {
  constexpr int kSmallestShift = 2;
  constexpr std::int64_t kBlocksPerEntry = 8;
  across_ = down_ = 0;
  if (added_.empty()) return;

  origin_ = added_.front().cell;
  Cell last = origin_;
  for (const auto& [cell, index] : added_) {
    origin_ = {std::min(origin_.x, cell.x), std::min(origin_.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  }
  for (shift_ = kSmallestShift;; ++shift_) {
    across_ = ((last.x - origin_.x) >> shift_) + 1;
    down_ = ((last.y - origin_.y) >> shift_) + 1;
    if (std::int64_t{across_} * down_ <= kBlocksPerEntry * std::ssize(added_)) break;
  }
  const auto block_of = [&](Cell cell) {
    return (((cell.y - origin_.y) >> shift_) * across_) + ((cell.x - origin_.x) >> shift_);
  };

  const auto across = static_cast<std::size_t>(across_);
  const auto down = static_cast<std::size_t>(down_);
  starts_.assign((across * down) + 1, 0);
  for (const Entry& entry : added_) ++starts_[block_of(entry.cell)];
  sums_.assign((across + 1) * (down + 1), 0);
  for (std::size_t y = 0; y < down; ++y) {
    std::uint32_t in_row = 0;
    for (std::size_t x = 0; x < across; ++x) {
      in_row += starts_[(y * across) + x];
      sums_[((y + 1) * (across + 1)) + x + 1] = sums_[(y * (across + 1)) + x + 1] + in_row;
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(added_.size());
  for (const Entry& entry : added_) sorted_[--starts_[block_of(entry.cell)]] = entry;
}

}  // namespace prowl
