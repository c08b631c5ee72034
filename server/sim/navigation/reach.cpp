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

/// Any line from a cell inside a body leaves it through one of these.
template <class Test>
bool any_rim_cell(const Grid& grid, Footprint body, Test test) {
  const Topology& topology = grid.topology();
  const bool is_hex = topology.shape() == Shape::hex;
  const Cell point = topology.to_lattice(body.anchor);
  const int last = body.size - 1;
  for (int y = is_hex ? -last : 0; y <= last; ++y) {
    for (int x = is_hex ? -last : 0; x <= last; ++x) {
      const bool is_on_rim = is_hex ? std::abs(x) + std::abs(y) + std::abs(x + y) == 2 * last
                                    : std::min(x, y) == 0 || std::max(x, y) == last;
      if (is_on_rim && test(topology.from_lattice(point + Cell{x, y}))) return true;
    }
  }
  return false;
}

}  // namespace

bool is_in_reach(const MoverGrid& ground, Footprint from, Footprint to) {
  const int steps = steps_apart(ground.grid(), from, to);
  return steps == 0 || (steps == 1 && is_beside(ground, from, to));
}

bool can_get_beside(const MoverGrid& ground, Cell from, Footprint to) {
  const Regions* regions = ground.regions();
  if (regions == nullptr ||
      (regions->count() == 1 && ground.steps() != nullptr && ground.fits(to.anchor))) {
    return true;
  }
  const Rect& bounds = ground.grid().bounds();
  const RegionId own = regions->of(from - bounds.origin);
  const auto is_joined = [&](Cell anchor) {
    return bounds.contains(anchor) && regions->of(anchor - bounds.origin) == own;
  };
  bool is_found = is_joined(to.anchor);
  if (is_found) return true;
  box_around(ground.grid().topology(), {to.anchor}, ground.size() + to.size - 1)
      .for_each([&](Cell anchor) {
        is_found = is_found || (is_joined(anchor) && ground.fits(anchor) &&
                                is_in_reach(ground, {anchor, ground.size()}, to));
      });
  return is_found;
}

bool are_large_in_sight(const Grid& grid, Footprint a, Footprint b) {
  return any_rim_cell(grid, a, [&](Cell from) {
    return any_rim_cell(grid, b, [&](Cell to) { return line_of_sight(grid, from, to); });
  });
}

}  // namespace prowl
