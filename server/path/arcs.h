// The moves that a ground allows. A ground is a `MoverGrid`, or anything that answers like one.
#pragma once

#include <optional>

#include "grid/grid.h"

namespace prowl {

/// Stands for the direction of a move by a link.
inline constexpr Direction kByLink = 8;

/// One legal move: a step, or a link.
struct Arc {
  Cell to;
  Cost cost = 0;
  Direction direction = kByLink;
};

template <class Steps>
[[gnu::always_inline]] inline Arc arc_toward(Steps& ground, Cell from, Direction direction) {
  const Cell to = ground.grid().neighbor(from, direction);
  return {to, ground.step_cost(to, direction), direction};
}

template <class Steps, class Visit>
void for_each_arc_from(Steps& ground, Cell from, Visit visit) {
  for (const Direction direction : ground.moves(from)) visit(arc_toward(ground, from, direction));
  for (const LinkStep& link : ground.grid().links_from(from)) {
    if (ground.may_use(link) && ground.fits(link.to)) visit(Arc{link.to, ground.cost_of(link)});
  }
}

/// The cheapest single move between two cells, if there is one.
template <class Steps>
std::optional<Arc> arc_between(Steps& ground, Cell from, Cell to) {
  std::optional<Arc> best;
  for_each_arc_from(ground, from, [&](const Arc& arc) {
    if (arc.to == to && (!best || arc.cost < best->cost)) best = arc;
  });
  return best;
}

}  // namespace prowl
