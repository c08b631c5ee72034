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

  /// Final wherever it is below a cost that `reach` returned.
  const CostWindow& costs() const { return costs_; }

 private:
  Cell target_;
  Revision revision_ = 0;
  CostWindow costs_;
  OpenList open_;
  int settled_ = 0;
};

}  // namespace prowl
