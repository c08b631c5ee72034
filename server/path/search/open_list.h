#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "grid/chunks.h"
#include "grid/cost.h"

namespace prowl {

/// A priority queue of cells, as a four-way heap. It orders by f, then by h, then by the cell's
/// number: a total order, so equal searches pop equally everywhere. A cell whose cost falls is
/// pushed again, and the reader skips the stale entry.
class OpenList {
 public:
  struct Entry {
    Cost f;
    std::uint32_t id;
  };

  bool empty() const { return size_ == 0; }

  void clear() {
    std::fill_n(heap_.begin(), size_, kVacant);
    size_ = 0;
  }

  Entry top() const {
    return {static_cast<Cost>(heap_[0] >> 64U), static_cast<std::uint32_t>(heap_[0])};
  }

  /// Neither cost may be negative.
  void push(Cost f, Cost h, std::uint32_t id) {
    if (size_ + kWays >= heap_.size()) heap_.resize((2 * size_) + 64, kVacant);
    const auto coarse_h = static_cast<std::uint64_t>(h) >> kDroppedBits;
    sift_up(size_++, (Key{static_cast<std::uint64_t>(f)} << 64U) | (coarse_h << 32U) | id);
  }

  /// Sinks the hole to the bottom without looking at the last key, which is cheaper than testing it
  /// at each level, since that key nearly always belongs down there.
  Entry pop() {
    const Entry first = top();
    const Key last = std::exchange(heap_[--size_], kVacant);
    if (size_ == 0) return first;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size_; child = (hole * kWays) + 1) {
      const std::size_t left = child + static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
      const std::size_t right =
          child + 2 + static_cast<std::size_t>(heap_[child + 3] < heap_[child + 2]);
      const std::size_t least = heap_[right] < heap_[left] ? right : left;
      heap_[hole] = heap_[least];
      hole = least;
    }
    sift_up(hole, last);
    return first;
  }

 private:
  using Key = __uint128_t;
  static constexpr std::size_t kWays = 4;
  static constexpr unsigned kDroppedBits = 24;  // leaves 32 bits of the largest h
  static constexpr Key kVacant = ~Key{0};       // fills every slot past the end

  void sift_up(std::size_t hole, Key key) {
    while (hole > 0 && key < heap_[(hole - 1) / kWays]) {
      heap_[hole] = heap_[(hole - 1) / kWays];
      hole = (hole - 1) / kWays;
    }
    heap_[hole] = key;
  }

  std::vector<Key> heap_;
  std::size_t size_ = 0;
};

}  // namespace prowl
