#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/cell.h"

namespace prowl {

/// Which bodies hold each cell. Memory goes only to the pages that somebody has visited.
class Occupancy {
 public:
  explicit Occupancy(const Rect& bounds);

  // These take cells on the map.

  bool is_empty(Cell cell) const { return slots_[slot_of(cell)] == 0; }
  void take(Cell cell, std::uint32_t body);
  void release(Cell cell, std::uint32_t body);

  /// Whether `test(body)` holds for any that is there. It tries them in the order of their indices.
  template <class Test>
  bool any_holder(Cell cell, Test test) const {
    std::uint32_t chain = slots_[slot_of(cell)];
    for (; chain >= kShared; chain = nodes_[chain - kShared].rest) {
      if (test(nodes_[chain - kShared].body)) return true;
    }
    return chain != 0 && test(chain - 1);
  }

 private:
  static constexpr int kPageBits = 5;
  static constexpr int kPageSide = 1 << kPageBits;
  static constexpr std::size_t kPageSlots = std::size_t{kPageSide} * kPageSide;
  /// A chain is 0 for nobody, one more than a lone body, or this plus the number of a node.
  static constexpr std::uint32_t kShared = 1U << 31U;

  struct Node {
    std::uint32_t body;
    std::uint32_t rest;
  };

  std::size_t page_of(Cell cell) const {
    const Cell local = cell - origin_;
    return ((local.y >> kPageBits) * pages_across_) + (local.x >> kPageBits);
  }
  std::size_t slot_of(Cell cell) const {
    const Cell local = cell - origin_;
    return pages_[page_of(cell)] +
           (((local.y & (kPageSide - 1)) << kPageBits) | (local.x & (kPageSide - 1)));
  }

  Cell origin_;
  std::size_t pages_across_;
  std::vector<std::uint32_t> pages_;  // each one's first slot; the first page stays empty
  std::vector<std::uint32_t> slots_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> spare_nodes_;
};

}  // namespace prowl
