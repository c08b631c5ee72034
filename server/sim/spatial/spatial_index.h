#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/cell.h"

namespace prowl {

/// Where some of a world's entities stood at the start of a tick, sorted into square blocks. The
/// blocks are as large as keeps their number in proportion to the entities.
class SpatialIndex {
 public:
  struct Entry {
    Cell cell;
    std::uint32_t index = 0;
  };

  void clear() { added_.clear(); }
  void add(Cell cell, std::size_t index) {
    added_.push_back({cell, static_cast<std::uint32_t>(index)});
  }
  /// Call it after the last `add`, and before the first query.
  void sort();

  /// How many are in the blocks that an area touches.
  std::uint32_t count(const Rect& area) const {
    const Rect blocks = blocks_of(area);
    if (blocks.width <= 0 || blocks.height <= 0) return 0;
    const Cell end = blocks.last() + Cell{1, 1};
    const auto above_left = [&](int x, int y) { return sums_[(y * (across_ + 1)) + x]; };
    return above_left(end.x, end.y) - above_left(blocks.origin.x, end.y) -
           above_left(end.x, blocks.origin.y) + above_left(blocks.origin.x, blocks.origin.y);
  }

  /// Visits those same entries in a fixed order, for as long as `visit` gives true.
  template <class Visit>
  void for_each(const Rect& area, Visit visit) const {
    const Rect blocks = blocks_of(area);
    for (int y = 0; y < blocks.height && blocks.width > 0; ++y) {
      const int first = ((blocks.origin.y + y) * across_) + blocks.origin.x;
      for (std::uint32_t i = starts_[first]; i < starts_[first + blocks.width]; ++i) {
        if (!visit(sorted_[i])) return;
      }
    }
  }

 private:
  Rect blocks_of(const Rect& area) const {
    const Cell first = area.origin - origin_;
    const Cell last = area.last() - origin_;
    const Cell low = {std::max(first.x >> shift_, 0), std::max(first.y >> shift_, 0)};
    return {low, std::min(last.x >> shift_, across_ - 1) - low.x + 1,
            std::min(last.y >> shift_, down_ - 1) - low.y + 1};
  }

  std::vector<Entry> added_;
  std::vector<Entry> sorted_;
  std::vector<std::uint32_t> starts_;  // by block, row by row
  std::vector<std::uint32_t> sums_;    // a summed-area table of the blocks' counts
  Cell origin_;
  int shift_ = 0;
  int across_ = 0;
  int down_ = 0;
};

}  // namespace prowl
