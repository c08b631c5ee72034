#pragma once

#include <array>

#include "grid/direction.h"
#include "grid/spec.h"
#include "grid/topology.h"

namespace prowl {

/// The legal steps out of a cell, by direction: the one statement of the movement rules. Each bit
/// of a `Bits` stands for one cell, so that a whole row can be judged at once.
///
/// `is_open(direction)` says whether the neighbour that way can be entered, and is false off the
/// map. `is_closed(edge)` says whether an edge cannot be crossed outward, and
/// `is_closed_beyond(direction, edge)` says the same of a neighbour's.
///
/// A diagonal has two ways round it, one through each cell beside it. `strict` needs both clear and
/// `one_wall` one. `always` squeezes between blocked cells, but not through a walled edge.
template <class Bits, class IsOpen, class IsClosed, class IsClosedBeyond>
std::array<Bits, 8> legal_steps(const Topology& topology, DiagonalRule rule, IsOpen is_open,
                                IsClosed is_closed, IsClosedBeyond is_closed_beyond) {
  std::array<Bits, 8> steps{};
  for (const Direction edge : topology.edges()) steps[edge] = is_open(edge) & ~is_closed(edge);
  if (rule == DiagonalRule::never) return steps;

  const auto way_round = [&](Direction first, Direction second) {
    const Bits can_start = rule == DiagonalRule::always ? ~is_closed(first) : steps[first];
    return can_start & ~is_closed_beyond(first, second);
  };
  for (const Direction corner : topology.corners()) {
    const Bits left = way_round(turned(corner, -1), turned(corner, 1));
    const Bits right = way_round(turned(corner, 1), turned(corner, -1));
    steps[corner] = is_open(corner) & (rule == DiagonalRule::strict ? left & right : left | right);
  }
  return steps;
}

}  // namespace prowl
