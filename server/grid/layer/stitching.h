// The grid packs its levels wherever they fit, so a step across a border may go anywhere in it, and
// the distance between two of its cells says little. A stitching moves the levels so that those
// with a wide border lie side by side, as in the editor. Steps across are then like any others to
// an estimate. Levels may overlap there, and a border that contradicts wider ones stays a set of
// links.
#pragma once

#include <map>
#include <vector>

#include "base/levels.h"

namespace prowl {

class Grid;
struct Link;

/// Two levels touch if the second is moved so much more than the first.
struct Abutment {
  int first = 0;
  int second = 0;
  Cell shift;

  friend auto operator<=>(const Abutment&, const Abutment&) = default;
};

/// How many enabled links each border has.
using BorderWidths = std::map<Abutment, int>;

/// Counts a link in with 1, or out with -1.
void widen_borders(const Grid& grid, const Link& link, int by, BorderWidths& widths);

class Stitching {
 public:
  Stitching(Levels levels, BorderWidths widths);

  const BorderWidths& widths() const { return widths_; }
  bool moves_like(const Stitching& other) const { return shifts_ == other.shifts_; }

  /// Whether it leaves every level where it is.
  bool empty() const { return shifts_.empty(); }
  /// What is added to the cells of this one's level.
  Cell shift_at(Cell cell) const { return empty() ? Cell() : shifts_[levels_.z_of(cell)]; }
  Cell moved(Cell cell) const { return cell + shift_at(cell); }

 private:
  Levels levels_;
  BorderWidths widths_;
  std::vector<Cell> shifts_;  // by level
};

}  // namespace prowl
