// The grid packs its levels wherever they fit, so a step across a border may go anywhere in it, and
// the distance between two of its cells says little. A stitching moves the levels so that those
// with a wide border lie side by side, as in the editor. Steps across are then like any others to
// an estimate. Levels may overlap there, and a border that contradicts wider ones stays a set of
// links.
#pragma once

#include <vector>

#include "base/levels.h"

namespace prowl {

class Grid;

class Stitching {
 public:
  /// It follows from the grid's levels and links.
  explicit Stitching(const Grid& grid);

  /// Whether it leaves every level where it is.
  bool empty() const { return shifts_.empty(); }
  /// What is added to the cells of this one's level.
  Cell shift_at(Cell cell) const { return empty() ? Cell() : shifts_[levels_.z_of(cell)]; }
  Cell moved(Cell cell) const { return cell + shift_at(cell); }

 private:
  Levels levels_;
  std::vector<Cell> shifts_;  // by level
};

}  // namespace prowl
