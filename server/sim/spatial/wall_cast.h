// A body against the walls of a square grid.
//
// The rule is about its position, which is a point in its anchor cell: that goes from cell to cell
// only across edges that its mover may cross. Keeping the rest of the body off the walls is for
// looks, and gives way to the rule.
#pragma once

#include <cstdlib>

#include "grid/mover.h"
#include "sim/spatial/plane.h"

namespace prowl {

/// A body of any radius fits through a gap that its mover does.
inline constexpr double kMaxClearance = 0.45;

/// A line leaves a cell.
struct Crossing {
  Cell cell;
  Direction edge = 0;
  double share = 0;  ///< Of the line, behind it.
  /// If the line passes so near a corner that rounding could put it on the other side, the edge
  /// that it would cross there. Otherwise `edge`.
  Direction other_edge = 0;
};

/// Visits the crossings of a line in order, while `visit` returns true. Returns whether it did.
template <class Visit>
bool for_each_crossing(Vec2 from, Vec2 to, Visit visit) {
  constexpr double kHair = 1e-6;
  const Cell last = cell_under(to);
  const Vec2 way = to - from;
  const Vec2 span{std::abs(way.x), std::abs(way.y)};
  const Direction along_x = way.x < 0 ? 4 : 0;
  const Direction along_y = way.y < 0 ? 6 : 2;
  for (Cell cell = cell_under(from); cell != last;) {
    const double to_x = way.x < 0 ? from.x - cell.x : cell.x + 1 - from.x;
    const double to_y = way.y < 0 ? from.y - cell.y : cell.y + 1 - from.y;
    const double lead = (to_x * span.y) - (to_y * span.x);
    const bool has_both = cell.x != last.x && cell.y != last.y;
    const bool x_first = has_both ? lead < 0 : cell.x != last.x;
    const bool grazes = has_both && std::abs(lead) <= kHair * (span.x + span.y);
    const Crossing crossing{cell, x_first ? along_x : along_y,
                            x_first ? to_x / span.x : to_y / span.y,
                            x_first != grazes ? along_x : along_y};
    if (!visit(crossing)) return false;
    cell = cell + kLatticeSteps[crossing.edge];
  }
  return true;
}

inline Cost cost_of_cell(const MoverGrid& ground, Cell cell) { return ground.step_cost(cell, 0); }

inline bool can_go_round(const MoverGrid& ground, Cell cell, Direction first, Direction second) {
  return ground.moves(cell).has(first) && ground.moves(cell + kLatticeSteps[first]).has(second);
}

/// The steps from a cell that a body can glide, whatever the grid's rule for diagonals.
Directions gliding_moves(const MoverGrid& ground, Cell cell);

// In all of these, `from` is on the map, and `clearance` is how far to stay from walls: below 0.5.

/// Whether a body may go straight from one point to the other.
bool is_passable(const MoverGrid& ground, Vec2 from, Vec2 to);

/// Of a line that is passable: whether it crosses no one-way edge. It may end off the map.
inline bool has_way_back(const MoverGrid& ground, Vec2 from, Vec2 to) {
  return !ground.grid().has_one_way_edges() ||
         (ground.fits(cell_under(to)) && is_passable(ground, to, from));
}

inline bool is_passable_both_ways(const MoverGrid& ground, Vec2 from, Vec2 to) {
  return is_passable(ground, from, to) && has_way_back(ground, from, to);
}

/// Whether a body may go straight, without brushing a corner or entering terrain that costs more
/// than `dearest`.
bool is_shortcut(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance, Cost dearest);

/// The share of a line that a body can go before it comes to a wall.
double share_before_wall(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance);

/// How far along a unit vector a body gets for `effort`, which is a distance on terrain of cost 1.
/// Walls are left to the others.
double distance_for(const MoverGrid& ground, Vec2 from, Vec2 direction, double effort,
                    double limit);

/// Where a body ends that makes for `to` and slides along what is in the way. The straight line
/// there is passable, and no longer than the one to `to`.
Vec2 slide(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance);

}  // namespace prowl
