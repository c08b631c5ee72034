#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/cell.h"

namespace prowl {

/// Items sorted by the square of the map that they are in, to be built afresh in each tick.
///
/// The table wraps around the map, so its size follows the number of items and not the map's. A
/// bucket may therefore hold items of distant squares too.
template <class Item>
class SpatialHash {
 public:
  /// `list(add)` calls `add(square, item)` for each item. It is called twice, and lists the same.
  template <class List>
  void build(std::size_t expected, List list) {
    bits_ = 4;
    while (bits_ < kMaxBits && (std::size_t{1} << (2 * bits_)) < 2 * expected) ++bits_;
    // Counts go two places up, so that filling the buckets leaves each start in its own place.
    starts_.assign((std::size_t{1} << (2 * bits_)) + 2, 0);
    list([&](Cell square, const Item&) { ++starts_[slot(square) + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](Cell square, const Item& item) { items_[starts_[slot(square) + 1]++] = item; });
  }

  /// In the order in which they were listed. The table must have been built.
  std::span<const Item> in(Cell square) const {
    const std::size_t at = slot(square);
    return {items_.data() + starts_[at], items_.data() + starts_[at + 1]};
  }

 private:
  static constexpr unsigned kMaxBits = 10;

  std::size_t slot(Cell square) const {
    const std::uint32_t mask = (1U << bits_) - 1;
    return ((static_cast<std::uint32_t>(square.y) & mask) << bits_) |
           (static_cast<std::uint32_t>(square.x) & mask);
  }

  unsigned bits_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace prowl
