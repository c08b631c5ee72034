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

  /// Those of a square and the ones after it in its row, as far as they lie together in the table.
  /// It advances `square` past them.
  std::span<const Item> take_row(Cell& square, int last_x) const {
    const std::size_t at = slot(square);
    const std::size_t to_wrap = (at | ((1U << bits_) - 1)) - at;
    const std::size_t count = 1 + std::min<std::size_t>(last_x - square.x, to_wrap);
    square.x += static_cast<int>(count);
    return {items_.data() + starts_[at], items_.data() + starts_[at + count]};
  }

  // Hints of a look-up to come. The second reads what the first fetches. GCC drops a call to a
  // function that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void fetch_start(Cell square) const {
    __builtin_prefetch(&starts_[slot(square)]);
  }
  [[gnu::always_inline]] void fetch_items(Cell square) const {
    const Item* items = items_.data() + starts_[slot(square)];
    __builtin_prefetch(items);
    __builtin_prefetch(items + 2);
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
