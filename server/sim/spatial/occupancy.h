#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/cell.h"
#include "path/prefetch.h"

namespace prowl {

/// Which bodies hold each cell. Most of its memory goes only to the pages that somebody
/// has visited. Threads may work on different pages at once.
class Occupancy {
 public:
  static constexpr int kPageBits = 5;
  static constexpr int kPageSide = 1 << kPageBits;

  explicit Occupancy(const Rect& bounds);

  // These take cells on the map.

  bool is_empty(Cell cell) const { return !bit_of(cell, &Bits::held); }
  /// False only if nobody there can have come by a diagonal step.
  bool may_be_slanted(Cell cell) const { return bit_of(cell, &Bits::slanted); }
  void take(Cell cell, std::uint32_t body, bool may_be_slanted);
  void release(Cell cell, std::uint32_t body);
  /// These start to fetch whether the cells around one are empty, and who holds it.
  void prefetch_around(Cell cell) const { prefetch_memory(&rows_[row_of(cell)]); }
  void prefetch(Cell cell) const {
    prefetch_around(cell);
    if (const Page* page = pages_[page_of(cell)].get())
      prefetch_memory(&page->slots[slot_of(cell)]);
  }

  /// Whether `test(body)` holds for any that is there. It tries them in the order of their indices.
  template <class Test>
  bool any_holder(Cell cell, Test test) const {
    if (is_empty(cell)) return false;
    const Page& page = *pages_[page_of(cell)];
    std::uint32_t chain = page.slots[slot_of(cell)];
    for (; chain >= kShared; chain = page.nodes[chain - kShared].rest) {
      if (test(page.nodes[chain - kShared].body)) return true;
    }
    return test(chain - 1);
  }

 private:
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

  struct Page {
    std::array<std::uint32_t, kPageSlots> slots;
    std::vector<Node> nodes;
    std::vector<std::uint32_t> spare_nodes;
  };

  bool bit_of(Cell cell, std::uint32_t Bits::* plane) const {
    return ((rows_[row_of(cell)].*plane >> (slot_of(cell) % kPageSide)) & 1U) != 0;
  }
  std::size_t page_of(Cell cell) const {
    const Cell local = cell - origin_;
    return ((local.y >> kPageBits) * pages_across_) + (local.x >> kPageBits);
  }
  /// Within its page.
  std::size_t slot_of(Cell cell) const {
    const Cell local = cell - origin_;
    return ((local.y & (kPageSide - 1)) << kPageBits) | (local.x & (kPageSide - 1));
  }
  std::size_t row_of(Cell cell) const {
    return (page_of(cell) * kPageSide) + ((cell.y - origin_.y) & (kPageSide - 1));
  }

  Cell origin_;
  std::size_t pages_across_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<Bits> rows_;
};

}  // namespace prowl
