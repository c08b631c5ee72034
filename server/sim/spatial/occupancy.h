#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "path/prefetch.h"

namespace prowl {

/// Which bodies hold each cell. Memory goes only to the pages that somebody has visited.
class Occupancy {
 public:
  explicit Occupancy(const Rect& bounds);

  // These take cells on the map.

  bool is_empty(Cell cell) const { return !bit_of(cell, &Bits::held); }
  /// False only if nobody there can have come by a diagonal step.
  bool may_be_slanted(Cell cell) const { return bit_of(cell, &Bits::slanted); }
  void take(Cell cell, std::uint32_t body, bool may_be_slanted);
  void release(Cell cell, std::uint32_t body);
  /// These start to fetch whether the cells around one are empty, and who holds it.
  void prefetch_around(Cell cell) const { prefetch_memory(&rows_[slot_of(cell) / kPageSide]); }
  void prefetch(Cell cell) const {
    prefetch_around(cell);
    prefetch_memory(&slots_[slot_of(cell)]);
  }

  /// Whether `test(body)` holds for any that is there. It tries them in the order of their indices.
  template <class Test>
  bool any_holder(Cell cell, Test test) const {
    if (is_empty(cell)) return false;
    std::uint32_t chain = slots_[slot_of(cell)];
    for (; chain >= kShared; chain = nodes_[chain - kShared].rest) {
      if (test(nodes_[chain - kShared].body)) return true;
    }
    return test(chain - 1);
  }

 private:
  static constexpr int kPageBits = 5;
  static constexpr int kPageSide = 1 << kPageBits;
  static constexpr std::size_t kPageSlots = std::size_t{kPageSide} * kPageSide;
  /// The chain of a held cell is one more than a lone body, or this plus the number of a node.
  static constexpr std::uint32_t kShared = 1U << 31U;

  struct Node {
    std::uint32_t body;
    std::uint32_t rest;
  };

  /// A row of a page. These answer most questions, and are small enough to stay in the cache.
  struct Bits {
    std::uint32_t held = 0;
    std::uint32_t slanted = 0;
  };

  bool bit_of(Cell cell, std::uint32_t Bits::* plane) const {
    const std::size_t slot = slot_of(cell);
    return ((rows_[slot / kPageSide].*plane >> (slot % kPageSide)) & 1U) != 0;
  }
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
  std::vector<Bits> rows_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> spare_nodes_;
};

}  // namespace prowl
