#pragma once

#include "grid/grid.h"
#include "path/cost_window.h"
#include "path/open_list.h"

namespace prowl {

/// The cost of walking to a target from the cells around it, for all its chasers to share.
///
/// It is a backward Dijkstra search that goes only as far as the farthest cell asked about, and
/// never past `kMaxCells`. An answer depends on the grid and the target alone, not on what was
/// asked before.
class ChaseField {
 public:
  static constexpr int kMaxCells = 16'384;

  /// Starts afresh, unless it is already aimed there on this revision.
  void aim(const Grid& grid, Cell target);

  /// The cost from `cell` to the target, or infinity if that is beyond the field.
  Cost reach(const Grid& grid, Cell cell);

  /// Whether the target is in a small pocket that the field covers whole, so that no cell beyond
  /// the field leads to it. One-way edges can do that within a region.
  bool is_shut_in(const Grid& grid);

  /// Final wherever it is below a cost that `reach` returned.
  const CostWindow& costs() const { return costs_; }

 private:
  void settle_next(const Grid& grid);

  Cell target_;
  Revision revision_ = 0;
  CostWindow costs_;
  OpenList open_;
  int settled_ = 0;
  bool is_clipped_ = false;
};

}  // namespace prowl
