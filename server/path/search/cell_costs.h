#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

#include "grid/chunks.h"
#include "grid/cost.h"

namespace prowl {

/// The least cost at which a search has stepped to each cell. It takes memory only for the chunks
/// where the search steps, and clears only the rows that were looked at.
class CellCosts {
 public:
  void begin(const Rect& bounds) {
    for (std::size_t i = 0; i < used_; ++i) {
      Page& page = *pages_[i];
      for (; page.rows != 0; page.rows &= page.rows - 1) {
        std::fill_n(&page.costs[slot_of({0, std::countr_zero(page.rows)})], kChunkSide,
                    kInfiniteCost);
      }
      table_[page.place] = nullptr;
    }
    used_ = 0;
    extent_ = chunks_under(bounds, bounds);
    if (std::ssize(table_) < extent_.area()) table_.resize(extent_.area());
  }

  /// Takes a cell relative to the grid's origin. Those within `reach` rows of it in the same chunk
  /// may be written too, at the offsets of their slots.
  Cost* at(Cell local, int reach = 0) {
    const std::size_t place = extent_.number_of(chunk_of(local));
    Page& page = table_[place] != nullptr ? *table_[place] : add_page(place);
    page.rows |= ((std::uint64_t{2} << (2 * reach)) - 1) << ((local.y & (kChunkSide - 1)) - reach);
    return &page.costs[slot_of(local)];
  }

  Cost operator[](Cell local) const {
    const Page* const page = table_[extent_.number_of(chunk_of(local))];
    return page != nullptr ? page->costs[slot_of(local)] : kInfiniteCost;
  }

  std::size_t bytes() const {
    return (pages_.size() * sizeof(Page)) + (table_.size() * sizeof(void*));
  }

 private:
  struct Page {
    std::uint64_t rows = 0;
    std::size_t place = 0;
    ChunkArray<Cost> costs;
  };

  [[gnu::noinline]] Page& add_page(std::size_t place) {
    if (used_ == pages_.size())
      pages_.emplace_back(std::make_unique<Page>())->costs.fill(kInfiniteCost);
    Page& page = *pages_[used_++];
    page.place = place;
    return *(table_[place] = &page);
  }

  Rect extent_;
  std::vector<Page*> table_;  // by chunk
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t used_ = 0;
};

}  // namespace prowl
