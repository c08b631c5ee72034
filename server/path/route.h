#pragma once

#include <optional>
#include <span>
#include <vector>

#include "path/ground.h"

namespace prowl {

struct RoutePoint {
  Cell cell;
  bool by_link = false;  ///< The route comes to it by the cheapest link from the point before.

  friend bool operator==(const RoutePoint&, const RoutePoint&) = default;
};

/// A path, start first. Each point is a link or a straight line of the lattice from the one before,
/// and all the steps of one line cost the same.
using Route = std::vector<RoutePoint>;

/// Null if there is none that the mover may use.
const LinkStep* cheapest_link(const MoverGrid& mover, Cell from, Cell to);

/// Takes a route that holds on this ground.
Cost route_cost(Ground& ground, std::span<const RoutePoint> route);
/// The number of its cells.
std::size_t route_length(const Grid& grid, const Route& route);

/// Whether any cell of it is within `margin` rows and columns of one of the areas.
bool comes_near(const Grid& grid, const Route& route, std::span<const Rect> areas, int margin);
/// A point of a route on `then`, from which the line to the next is not legal on `now` at the same
/// cost. The two may differ only within `margin` of the `changes`.
std::optional<std::size_t> find_spoiled(const MoverGrid& now, const MoverGrid& then,
                                        const Route& route, std::span<const Rect> changes,
                                        int margin);

/// Calls `visit(cell, direction)` for each cell after the first. A link's direction is `kByLink`.
template <class Visit>
void for_each_move(const Topology& topology, std::span<const RoutePoint> route, Visit visit) {
  for (std::size_t i = 1; i < route.size(); ++i) {
    const auto [to, by_link] = route[i];
    if (by_link) {
      visit(to, kByLink);
      continue;
    }
    const Direction direction = direction_of(topology.delta(route[i - 1].cell, to));
    for (Cell cell = route[i - 1].cell; cell != to;)
      visit(cell = topology.neighbor(cell, direction), direction);
  }
}

// These take cells that each lie in a straight line from the one before.

/// With the cells between them filled in.
std::vector<Cell> every_cell(const Topology& topology, std::span<const Cell> points);
/// The first, the last, and those where the direction changes.
std::vector<Cell> turning_points(const Topology& topology, std::vector<Cell> points);

}  // namespace prowl
