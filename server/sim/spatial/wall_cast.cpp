#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

/// Leaves a body that has no clearance on its own side of an edge.
constexpr double kSkin = 1e-4;
constexpr double kLean = 0.05;

/// Whether no wall ends at the corner between two edges of a cell.
bool is_free_corner(const MoverGrid& ground, Cell cell, Direction one, Direction other) {
  if (ground.grid().diagonals().rule == DiagonalRule::strict) {
    return ground.moves(cell).has(direction_of(kLatticeSteps[one] + kLatticeSteps[other]));
  }
  return can_go_round(ground, cell, one, other) && can_go_round(ground, cell, other, one);
}

bool can_cross(const MoverGrid& ground, const Crossing& crossing) {
  return crossing.other_edge == crossing.edge
             ? ground.moves(crossing.cell).has(crossing.edge)
             : is_free_corner(ground, crossing.cell, crossing.edge, crossing.other_edge);
}

/// Stops one coordinate short of a wall on either side of the cell that starts at `low`. A body
/// that was already closer only comes no closer.
double between_walls(double from, double to, double low, bool open_below, bool open_above,
                     double clearance) {
  if (!open_below) to = std::max(to, std::min(low + clearance, from));
  if (!open_above) to = std::min(to, std::max(low + 1 - clearance, from));
  return to;
}

/// Moves `to` off the walls and corners of `cell`, which it is in or has run out of.
Vec2 off_walls(const MoverGrid& ground, Cell cell, Vec2 from, Vec2 to, double clearance) {
  const Directions moves = ground.moves(cell);
  to.x = between_walls(from.x, to.x, cell.x, moves.has(4), moves.has(0), clearance);
  to.y = between_walls(from.y, to.y, cell.y, moves.has(6), moves.has(2), clearance);

  const bool east = to.x > cell.x + 0.5;
  const bool south = to.y > cell.y + 0.5;
  const Direction across_x = east ? 0 : 4;
  const Direction across_y = south ? 2 : 6;
  const Vec2 corner = as_point(cell + Cell{east ? 1 : 0, south ? 1 : 0});
  if (squared(to - corner) >= clearance * clearance || !moves.has(across_x) ||
      !moves.has(across_y) || is_free_corner(ground, cell, across_x, across_y)) {
    return to;
  }
  const double keep = std::min(clearance, length(from - corner));
  if (length(to - corner) >= keep) return to;
  // A lean into the cell, or one that runs along its very edge would balance on the corner.
  return corner + (unit((to - corner) + ((middle_of(cell) - corner) * (kLean * keep))) * keep);
}

}  // namespace

Directions gliding_moves(const MoverGrid& ground, Cell cell) {
  Directions moves = ground.moves(cell);
  for (const Direction corner : ground.grid().topology().corners()) {
    moves.set(corner, is_free_corner(ground, cell, turned(corner, -1), turned(corner, 1)));
  }
  return moves;
}

bool is_passable(const MoverGrid& ground, Vec2 from, Vec2 to) {
  return for_each_crossing(from, to,
                           [&](const Crossing& crossing) { return can_cross(ground, crossing); });
}

bool is_shortcut(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance, Cost dearest) {
  const Vec2 way = to - from;
  const double room = clearance * clearance * squared(way);
  return for_each_crossing(from, to, [&](const Crossing& crossing) {
    if (!can_cross(ground, crossing)) return false;
    const Cell step = kLatticeSteps[crossing.edge];
    const bool only_grazes = crossing.other_edge != crossing.edge;
    if (dearest != kInfiniteCost && !only_grazes &&
        cost_of_cell(ground, crossing.cell + step) > dearest) {
      return false;
    }
    for (const Direction side : {turned(crossing.edge, -2), turned(crossing.edge, 2)}) {
      const Vec2 corner = middle_of(crossing.cell) + (as_point(step + kLatticeSteps[side]) * 0.5);
      const double aside = cross(way, corner - from);
      if (aside * aside < room && !is_free_corner(ground, crossing.cell, crossing.edge, side)) {
        return false;
      }
    }
    return true;
  });
}

double share_before_wall(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance) {
  double share = 1;
  for_each_crossing(from, to, [&](const Crossing& crossing) {
    if (can_cross(ground, crossing)) return true;
    const double head_on = dot(to - from, as_point(kLatticeSteps[crossing.edge]));
    share = std::max(0.0, crossing.share - (std::max(clearance, kSkin) / head_on));
    return false;
  });
  return share;
}

double distance_for(const MoverGrid& ground, Vec2 from, Vec2 direction, double effort,
                    double limit) {
  double cost = to_steps(cost_of_cell(ground, cell_under(from)));
  double gone = 0;
  for_each_crossing(from, from + (direction * limit), [&](const Crossing& crossing) {
    const double needs = ((crossing.share * limit) - gone) * cost;
    const Cell next = crossing.cell + kLatticeSteps[crossing.edge];
    if (needs >= effort || !ground.grid().bounds().contains(next)) return false;
    effort -= needs;
    gone = crossing.share * limit;
    cost = to_steps(cost_of_cell(ground, next));
    return true;
  });
  return std::min(limit, gone + (effort / cost));
}

Vec2 slide(const MoverGrid& ground, Vec2 from, Vec2 to, double clearance) {
  clearance = std::max(clearance, kSkin);
  Cell reached = cell_under(to);
  for_each_crossing(from, to, [&](const Crossing& crossing) {
    if (can_cross(ground, crossing)) return true;
    reached = crossing.cell;
    return false;
  });
  const Vec2 slid = off_walls(ground, reached, from, to, clearance);
  if (slid == to && reached == cell_under(to)) return to;

  const Vec2 end = from + no_longer_than(slid - from, length(to - from));
  if (is_passable(ground, from, end)) return end;
  const Vec2 short_end = from + ((to - from) * share_before_wall(ground, from, to, clearance));
  return is_passable(ground, from, short_end) ? short_end : from;
}

}  // namespace prowl
