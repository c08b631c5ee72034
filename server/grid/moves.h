#pragma once

#include "grid/direction.h"
#include "grid/spec.h"
#include "grid/topology.h"

namespace prowl {

/// The legal steps out of `cell`: the one statement of the movement rules.
///
/// `is_open(cell)` says whether a cell can be entered, and is false off the map.
/// `closed_edges(cell)` gives the edges that cannot be crossed outward, and is empty off the map.
///
/// A diagonal has two ways round it, one through each cell beside it. `strict` needs both clear and
/// `one_wall` one. `always` squeezes between blocked cells, but not through a walled edge.
template <class IsOpen, class ClosedEdges>
Directions legal_moves(const Topology& topology, DiagonalRule rule, Cell cell, IsOpen is_open,
                       ClosedEdges closed_edges) {
  const Directions closed = closed_edges(cell);
  Directions moves;
  for (const Direction edge : topology.edges()) {
    moves.set(edge, !closed.has(edge) && is_open(topology.neighbor(cell, edge)));
  }
  if (rule == DiagonalRule::never) return moves;

  const auto way_round = [&](Direction first, Direction second) {
    const bool can_start = rule == DiagonalRule::always ? !closed.has(first) : moves.has(first);
    return can_start && !closed_edges(topology.neighbor(cell, first)).has(second);
  };
  for (const Direction corner : topology.corners()) {
    if (!is_open(topology.neighbor(cell, corner))) continue;
    const bool left = way_round(turned(corner, -1), turned(corner, 1));
    const bool right = way_round(turned(corner, 1), turned(corner, -1));
    moves.set(corner, rule == DiagonalRule::strict ? left && right : left || right);
  }
  return moves;
}

}  // namespace prowl
