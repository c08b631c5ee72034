#include "path/query/trail.h"

#include <algorithm>

#include "path/query/smoothing.h"

namespace prowl {

void add_step(Trail& trail, Ground& ground, Direction direction) {
  const Cell next = ground.grid().neighbor(trail.back().point.cell, direction);
  trail.push_back({{next}, trail.back().cost + ground.step_cost(next, direction)});
}

void add_link(Trail& trail, Ground& ground, Cell to) {
  const LinkStep* link = cheapest_link(ground.mover(), trail.back().point.cell, to);
  trail.push_back({{to, true}, trail.back().cost + ground.link_cost(*link)});
}

Trail trail_through(Ground& ground, std::span<const Cell> cells) {
  const Grid& grid = ground.grid();
  Trail trail = {{{cells.front()}}};
  trail.reserve(cells.size());
  for (const Cell to : cells.subspan(1)) {
    const Cell from = trail.back().point.cell;
    const Direction direction = direction_of(grid.topology().delta(from, to));
    const LinkStep* link = cheapest_link(ground.mover(), from, to);
    if (link == nullptr ||
        (grid.neighbor(from, direction) == to && ground.moves(from).has(direction) &&
         ground.step_cost(to, direction) <= ground.link_cost(*link))) {
      add_step(trail, ground, direction);
    } else {
      add_link(trail, ground, to);
    }
  }
  return trail;
}

Route route_of(const Trail& trail) {
  Route route(trail.size());
  std::ranges::transform(trail, route.begin(), &TrailCell::point);
  return route;
}

void write_route(const Route& route, Ground& ground, Output output, Path& path) {
  const Grid& grid = ground.grid();
  for (auto first = route.begin(); first != route.end();) {
    const auto end = std::ranges::find_if(first + 1, route.end(), &RoutePoint::by_link);
    if (first != route.begin()) {
      const LinkStep* const link = cheapest_link(ground.mover(), path.cells.back(), first->cell);
      path.links.push_back({path.cells.size() - 1, grid.link_of(*link).name});
    }
    std::vector<Cell> walk(end - first);
    std::ranges::transform(std::exchange(first, end), end, walk.begin(), &RoutePoint::cell);
    walk = output == Output::turning_points ? turning_points(grid.topology(), std::move(walk))
                                            : every_cell(grid.topology(), walk);
    if (output == Output::smoothed) walk = smooth_route(ground, walk);
    if (path.cells.empty()) {
      path.cells = std::move(walk);
    } else {
      path.cells.insert(path.cells.end(), walk.begin(), walk.end());
    }
  }
}

}  // namespace prowl
