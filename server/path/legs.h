#pragma once

#include <optional>

#include "grid/grid.h"

namespace prowl {

/// One legal move on foot: a step, or a link, whose length is its cost.
struct Leg {
  Cell from;
  Cell to;
  Cost length = 0;
  Cost cost = 0;
};

inline Leg leg_toward(const Grid& grid, Cell from, Direction direction) {
  const Cell to = grid.neighbor(from, direction);
  return {from, to, grid.step_length(direction), grid.step_cost(to, direction)};
}

template <class Visit>
void for_each_leg_from(const Grid& grid, Cell from, Visit visit) {
  for (const Direction direction : grid.moves(from)) visit(leg_toward(grid, from, direction));
  for (const LinkStep& link : grid.links_from(from)) {
    if (grid.is_open(from) && grid.is_open(link.to)) {
      visit(Leg{from, link.to, link.cost, link.cost});
    }
  }
}

template <class Visit>
void for_each_leg_into(const Grid& grid, Cell to, Visit visit) {
  for (const Direction direction : grid.directions()) {
    const Cell from = grid.neighbor(to, opposite(direction));
    if (grid.bounds().contains(from) && grid.moves(from).has(direction)) {
      visit(Leg{from, to, grid.step_length(direction), grid.step_cost(to, direction)});
    }
  }
  for (const LinkStep& link : grid.links_into(to)) {
    if (grid.is_open(link.from) && grid.is_open(to)) {
      visit(Leg{link.from, to, link.cost, link.cost});
    }
  }
}

/// The cheapest single move between two cells, if there is one.
inline std::optional<Leg> leg_between(const Grid& grid, Cell from, Cell to) {
  std::optional<Leg> best;
  for_each_leg_from(grid, from, [&](const Leg& leg) {
    if (leg.to == to && (!best || leg.cost < best->cost)) best = leg;
  });
  return best;
}

}  // namespace prowl
