#include "path/route.h"

#include <algorithm>
#include <utility>

namespace prowl {

const LinkStep* cheapest_link(const Grid& grid, Cell from, Cell to) {
  const LinkStep* cheapest = nullptr;
  for (const LinkStep& link : grid.links_from(from)) {
    if (link.to == to && (cheapest == nullptr || link.cost < cheapest->cost)) cheapest = &link;
  }
  return cheapest;
}

[[gnu::flatten]] Cost route_cost(Ground& ground, const Route& route) {
  const Grid& grid = ground.grid();
  const bool is_even = ground.mover().is_on_foot() && grid.is_uniform();
  Cost cost = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Cell from = route[i - 1].cell;
    const Cell to = route[i].cell;
    const StepCosts& costs = is_even ? grid.cheapest_steps() : ground.mover().step_costs(to);
    cost += ground.penalty(to) + (route[i].by_link ? cheapest_link(grid, from, to)->cost
                                                   : grid.open_cost(from, to, costs));
  }
  return cost;
}

std::size_t route_length(const Grid& grid, const Route& route) {
  std::size_t cells = 1;
  for (std::size_t i = 1; i < route.size(); ++i) {
    cells += route[i].by_link ? 1 : grid.steps_between(route[i - 1].cell, route[i].cell);
  }
  return cells;
}

bool comes_near(const Grid& grid, const Route& route, std::span<const Rect> areas, int margin) {
  if (areas.empty()) return false;
  Rect whole{route[0].cell};
  for (const RoutePoint& point : route) whole = hull(whole, {point.cell});
  for (const Rect& area : areas) {
    const Rect near = grown(area, margin);
    // A straight line of a shifted map strays by a cell from the box of its ends.
    const Rect box = grown(near, 1);
    if (!overlap(box, whole)) continue;
    if (near.contains(route[0].cell)) return true;
    const Cell first = box.origin;
    const Cell last = box.last();
    for (std::size_t i = 1; i < route.size(); ++i) {
      const Cell from = route[i - 1].cell;
      const Cell to = route[i].cell;
      if (std::max(from.x, to.x) < first.x || std::min(from.x, to.x) > last.x ||
          std::max(from.y, to.y) < first.y || std::min(from.y, to.y) > last.y) {
        continue;
      }
      bool is_near = false;
      for_each_move(grid.topology(), {route[i - 1], route[i]},
                    [&](Cell cell, Direction) { is_near |= near.contains(cell); });
      if (is_near) return true;
    }
  }
  return false;
}

bool still_holds(const MoverGrid& now, const MoverGrid& then, const Route& route) {
  Cell from = route[0].cell;
  bool holds = now.fits(from);
  for_each_move(now.grid().topology(), route, [&](Cell to, Direction direction) {
    if (direction == kByLink) {
      const LinkStep* link = cheapest_link(now.grid(), from, to);
      holds &= link != nullptr && now.fits(to) &&
               link->cost == cheapest_link(then.grid(), from, to)->cost;
    } else {
      holds &= now.moves(from).has(direction) && now.step_costs(to) == then.step_costs(to);
    }
    from = to;
  });
  return holds;
}

std::vector<Cell> every_cell(const Topology& topology, std::span<const Cell> points) {
  if (points.empty()) return {};
  std::vector<Cell> cells = {points.front()};
  for (const Cell point : points.subspan(1)) {
    const Direction direction = direction_of(topology.delta(cells.back(), point));
    while (cells.back() != point) cells.push_back(topology.neighbor(cells.back(), direction));
  }
  return cells;
}

// Whether a route turns at a point is too random to branch on.
[[gnu::flatten]] std::vector<Cell> turning_points(const Topology& topology,
                                                  std::span<const Cell> points) {
  if (points.empty()) return {};
  std::vector<Cell> turns(points.size());
  std::size_t count = 0;
  Direction heading = kByLink;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Direction onward = direction_of(topology.delta(points[i - 1], points[i]));
    turns[count] = points[i - 1];
    count += static_cast<std::size_t>(std::exchange(heading, onward) != onward);
  }
  turns[count] = points.back();
  turns.resize(count + 1);
  return turns;
}

}  // namespace prowl
