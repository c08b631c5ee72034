#include "sim/navigation/reach.h"

namespace prowl {
namespace {

bool is_beside(const MoverGrid& ground, Footprint from, Footprint to) {
  const Grid& grid = ground.grid();
  return ground.any_body_cell(from.anchor, [&](Cell cell) {
    Directions open = grid.topology().edges();
    open.bits &= ~grid.closed_edges(cell).bits;
    open.bits |= grid.moves(cell).bits | (from.size == 1 ? ground.moves(cell).bits : 0);
    for (const Direction direction : open) {
      if (steps_apart(grid, {grid.neighbor(cell, direction)}, to) == 0) return true;
    }
    return false;
  });
}

}  // namespace

bool is_in_reach(const MoverGrid& ground, Footprint from, Footprint to) {
  const Grid& grid = ground.grid();
  const int steps = steps_apart(grid, from, to);
  if (steps == 0 || (steps == 1 && is_beside(ground, from, to))) return true;
  return std::ranges::any_of(grid.links_from(from.anchor), [&](const LinkStep& link) {
    return ground.can_take(link) && steps_apart(grid, {link.to, from.size}, to) == 0;
  });
}

}  // namespace prowl
