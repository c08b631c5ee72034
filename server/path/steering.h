// The two ways to head for a cell without searching. Neither looks at walls.
//
// Any offset on the lattice is the sum of steps in two adjacent directions: a straight and a
// diagonal, the two axes of a 4-way grid, or two sides of a hexagon. `direct` and `line` differ
// only in the order in which they take those steps.
#pragma once

#include <array>
#include <optional>

#include "grid/grid.h"

namespace prowl {

/// Up to three directions, best first.
class Steering {
 public:
  void add(Direction direction) { directions_[size_++] = direction; }
  const Direction* begin() const { return directions_.data(); }
  const Direction* end() const { return directions_.data() + size_; }

 private:
  std::array<Direction, 3> directions_{};
  std::size_t size_ = 0;
};

/// The steps that shrink the lattice offset `delta`: on both axes at once if the grid allows, then
/// along the longer axis, then the shorter.
Steering steer_direct(const Grid& grid, Cell delta);

/// The steps from `cell` toward `to`, the one nearest the straight line from `from` to `to` first.
/// Followed from `from`, that is Bresenham's line, or its equivalent on hexagons.
Steering steer_line(const Grid& grid, Cell from, Cell to, Cell cell);

/// The best of the steps that stay on the map. A shifted map has a jagged border, which a straight
/// line may cross and come back over.
std::optional<Direction> first_on_map(const Grid& grid, Cell cell, const Steering& steering);

}  // namespace prowl
