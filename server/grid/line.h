// The straight line between the centres of two cells, in whole numbers.
//
// A line that runs exactly through a corner, or along an edge, has no one list of cells. So a line
// is always taken to lie a hair to one side, and then it only ever crosses edges. The two sides
// give the same two lists from either end, which is what makes sight symmetric.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "grid/topology.h"

namespace prowl {

class CellLine {
 public:
  /// `side` is 1 or -1.
  CellLine(const Topology& topology, Cell from, Cell to, int side)
      : hex_(topology.shape() == Shape::hex), side_(side) {
    const Cell delta = topology.delta(from, to);
    const Direction along_x = delta.x < 0 ? 4 : 0;
    const Direction along_y = delta.y < 0 ? 6 : 2;
    const Leg x{along_x, std::abs(delta.x)};
    const Leg y{along_y, std::abs(delta.y)};
    major_ = x.steps < y.steps ? y : x;
    minor_ = x.steps < y.steps ? x : y;
    if (!hex_) return;
    if (sign(delta.x) * sign(delta.y) < 0) {
      major_.steps -= minor_.steps;
      minor_.direction = direction_of(delta);
      if (major_.steps < minor_.steps) std::swap(major_, minor_);
    } else if (minor_.steps == 0) {
      return;
    }
    back_ = direction_of(kLatticeSteps[major_.direction] - kLatticeSteps[minor_.direction]);
  }

  /// The edge by which the line leaves its current cell, for the next. Stop at the far end.
  Direction next() {
    // Each test asks on which side of the line a corner of the cell lies.
    if (passes_over(((hex_ ? 3 : 2) * error_) + major_.steps - minor_.steps)) {
      error_ += major_.steps;
      return minor_.direction;
    }
    if (hex_ && !passes_over((3 * error_) - major_.steps - (2 * minor_.steps))) {
      error_ -= major_.steps + minor_.steps;
      return back_;
    }
    error_ -= minor_.steps;
    return major_.direction;
  }

  /// Whether the line has touched a corner so far. Until it does, both sides go the same way.
  bool grazed() const { return grazed_; }

 private:
  /// The line's offset is the sum of two legs, in adjacent directions.
  struct Leg {
    Direction direction = 0;
    int steps = 0;
  };

  bool passes_over(int corner) {
    grazed_ |= corner == 0;
    return (2 * corner) + side_ < 0;
  }

  bool hex_;
  bool grazed_ = false;
  int side_;
  Leg major_;
  Leg minor_;
  Direction back_ = 0;  // on hexagons, the other edge beside the major one
  int error_ = 0;       // how far the current cell's centre is from the line, toward the minor leg
};

}  // namespace prowl
