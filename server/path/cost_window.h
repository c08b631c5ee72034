#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "grid/cost.h"
#include "path/open_list.h"

namespace prowl {

/// A cost for each cell near a centre, infinite until written. It takes memory only for the pages
/// that are written, and keeps that memory from one use to the next.
class CostWindow {
 public:
  static constexpr int kSide = 256;

  void reset(Cell center) {
    area_ = {center - Cell{kSide / 2, kSide / 2}, kSide, kSide};
    page_of_.fill(0);
    pages_.clear();
  }

  bool covers(Cell cell) const { return area_.contains(cell); }

  /// Takes any cell.
  Cost operator[](Cell cell) const {
    if (!covers(cell) || page_of_[page_index(cell)] == 0) return kInfiniteCost;
    return pages_[page_of_[page_index(cell)] - 1][slot(cell)];
  }

  void set(Cell cell, Cost cost) {
    std::uint16_t& page = page_of_[page_index(cell)];
    if (page == 0) {
      pages_.emplace_back().fill(kInfiniteCost);
      page = static_cast<std::uint16_t>(pages_.size());
    }
    pages_[page - 1][slot(cell)] = cost;
  }

  /// A covered cell's number in an open list, and back.
  std::uint32_t id_of(Cell cell) const { return pack(cell - area_.origin); }
  Cell cell_of(std::uint32_t id) const { return area_.origin + unpack(id); }

 private:
  static constexpr int kPageSide = 16;
  static constexpr int kPagesAcross = kSide / kPageSide;

  int page_index(Cell cell) const {
    const auto [x, y] = cell - area_.origin;
    return (y / kPageSide * kPagesAcross) + (x / kPageSide);
  }
  int slot(Cell cell) const {
    const auto [x, y] = cell - area_.origin;
    return (y % kPageSide * kPageSide) + (x % kPageSide);
  }

  Rect area_;
  std::array<std::uint16_t, std::size_t{kPagesAcross} * kPagesAcross> page_of_{};  // 0: none yet
  std::vector<std::array<Cost, std::size_t{kPageSide} * kPageSide>> pages_;
};

}  // namespace prowl
