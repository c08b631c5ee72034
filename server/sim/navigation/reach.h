// How near bodies are, by their nearest cells.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/describe.h"
#include "grid/distance.h"
#include "grid/mover.h"
#include "grid/sight.h"

namespace prowl {

/// The cells under a mover of this size.
struct Footprint {
  Cell anchor;
  int size = 1;
};

inline int steps_between_large(const Grid& grid, Footprint a, Footprint b) {
  if (!grid.levels().are_on_one(a.anchor, b.anchor)) return grid.steps_between(a.anchor, b.anchor);
  if (grid.topology().shape() == Shape::hex) {
    return std::max(0, grid.steps_between(a.anchor, b.anchor) - (a.size + b.size - 2));
  }
  const Cell delta = grid.topology().delta(a.anchor, b.anchor);
  const auto gap = [&](int d) { return std::max({0, d - (a.size - 1), -d - (b.size - 1)}); };
  return grid.diagonals().rule == DiagonalRule::never ? gap(delta.x) + gap(delta.y)
                                                      : std::max(gap(delta.x), gap(delta.y));
}

/// As if there were no walls. 0 if they overlap.
[[gnu::always_inline]] inline int steps_apart(const Grid& grid, Footprint a, Footprint b) {
  return a.size + b.size == 2 ? grid.steps_between(a.anchor, b.anchor)
                              : steps_between_large(grid, a, b);
}

/// The dot product of two vectors on the lattice, whose axes are 60 degrees apart on hexagons.
inline double dot_on_lattice(const Topology& topology, Vec2 a, Vec2 b) {
  const double skew = topology.shape() == Shape::hex ? 0.5 : 0;
  return (a.x * b.x) + (a.y * b.y) + (skew * ((a.x * b.y) + (a.y * b.x)));
}

/// Twice the offset on the lattice.
inline Cell between_middles(const Topology& topology, Footprint from, Footprint to) {
  const Cell delta = topology.delta(from.anchor, to.anchor);
  const int wider = topology.shape() == Shape::hex ? 0 : to.size - from.size;
  return delta + delta + Cell{wider, wider};
}

/// Whether the bodies overlap, meet at an open edge, or are one legal step apart. So a boat can
/// reach somebody on the bank, but nobody reaches through a link.
bool is_in_reach(const MoverGrid& ground, Footprint from, Footprint to);

/// Whether the regions allow a body a way to somewhere in reach of another.
bool can_get_beside(const MoverGrid& ground, Cell from, Footprint to);

bool are_large_in_sight(const Grid& grid, Footprint a, Footprint b);

/// Whether some cell of one has a line of sight to some cell of the other.
inline bool are_in_sight(const Grid& grid, Footprint a, Footprint b) {
  return line_of_sight(grid, a.anchor, b.anchor) ||
         (a.size + b.size > 2 && are_large_in_sight(grid, a, b));
}

/// Where a body is trying to get to.
struct Aim {
  enum class Need : std::uint8_t {
    steps,   ///< To be within `near` steps of the goal.
    sight,   ///< The same and to see it, or else to be in reach.
    reach,   ///< With `near` at 1.
    anchor,  ///< To have its own anchor on the goal's, and not merely to cover that.
  };

  Footprint goal;
  int near = 0;
  Need need = Need::steps;

  /// No anchor that meets it is more steps than this from the goal's.
  int span(int size) const {
    return need == Need::anchor ? 0 : near + (2 * (size + goal.size - 2));
  }
  bool is_met(const MoverGrid& ground, Footprint body) const {
    if (need == Need::anchor) return body.anchor == goal.anchor;
    const Grid& grid = ground.grid();
    if (steps_apart(grid, body, goal) > near) return false;
    return need == Need::steps || (need == Need::sight && are_in_sight(grid, body, goal)) ||
           is_in_reach(ground, body, goal);
  }

  static void describe(auto& self, auto& field) {
    field("goal", self.goal.anchor, OnMap{});
    field("goal_size", self.goal.size, Between{1, kMaxMoverSize});
    field("near", self.near, Between{0, kMaxStepsApart});
    field("need", self.need);
  }
};

}  // namespace prowl
