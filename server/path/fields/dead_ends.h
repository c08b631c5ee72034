#pragma once

#include <vector>

#include "path/fields/cost_window.h"

namespace prowl {

/// How much room there is to run on, beyond the cells that some threats can soon walk to.
class DeadEnds {
 public:
  /// It looks so far beyond the window of those cells. A way that goes further is no dead end.
  static constexpr int kMargin = 40;
  /// Nor is one with so many cells.
  static constexpr unsigned kAmple = 320;

  /// The threats have the cells that are below `horizon` in `walk`.
  DeadEnds(const MoverGrid& ground, const CostWindow& walk, unsigned horizon);

  /// The cells that one can get to from there without meeting those, up to `kAmple`.
  unsigned room_from(Cell cell);

 private:
  std::uint16_t& part_of(Cell cell) { return parts_[area_.number_of(cell)]; }
  unsigned flood(Cell from);

  const MoverGrid& ground_;
  const CostWindow& walk_;
  unsigned horizon_;
  Rect area_;
  bool has_links_;
  std::vector<std::uint16_t> parts_;  // by cell: 0, or one more than a place in `rooms_`
  std::vector<unsigned> rooms_;
  std::vector<Cell> stack_;
};

}  // namespace prowl
