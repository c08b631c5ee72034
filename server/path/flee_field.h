#pragma once

#include <vector>

#include "grid/grid.h"
#include "path/cost_window.h"
#include "path/open_list.h"

namespace prowl {

/// The danger around a threat, for all who flee it to share. Going downhill leads to safety, or to
/// the best corner if there is none.
///
/// A cell's danger starts as 1.2 times how far short of `safe_distance` the threat's walk to it is.
/// It then falls to the danger of any other cell plus the length of the way there. Since danger
/// falls a little faster than one can walk, a long way to open ground beats a near dead end.
/// Lengths count here, not terrain costs: the distance is one that a designer can see.
class FleeField {
 public:
  /// Builds the field, unless it is already that of this threat, distance and revision.
  void aim(const Grid& grid, Cell threat, int safe_distance);

  /// Infinite at the threat, and beyond the first safe cells.
  const CostWindow& danger() const { return danger_; }
  int safe_distance() const { return safe_distance_; }

 private:
  void measure_threat(const Grid& grid);
  void relax(const Grid& grid);

  Cell threat_;
  int safe_distance_ = 0;
  Revision revision_ = 0;
  CostWindow danger_;
  OpenList open_;
  std::vector<Cell> cells_;
};

}  // namespace prowl
