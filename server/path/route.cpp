#include "path/route.h"

#include <algorithm>
#include <utility>

namespace prowl {
namespace {

/// Whether `test(area)` holds for an area that is near the box around some points.
template <class Test>
bool box_meets(std::span<const RoutePoint> points, std::span<const Rect> areas, int margin,
               Test test) {
  Cell first = points[0].cell;
  Cell last = first;
  for (const auto& [cell, by_link] : points.subspan(1)) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  }
  // A straight line of a shifted map strays by a cell from the box of its ends.
  return std::ranges::any_of(areas, [&](const Rect& area) {
    const Cell before = area.origin - last;
    const Cell after = first - area.last();
    return std::max(std::max(before.x, before.y), std::max(after.x, after.y)) <= margin + 1 &&
           test(area);
  });
}

/// Whether `test(line, near)` holds for a line of a route, and an area with its margin. It passes
/// over those that are far apart.
template <class Test>
bool any_line_near(std::span<const RoutePoint> route, std::span<const Rect> areas, int margin,
                   Test test) {
  constexpr std::size_t kLinesAtOnce = 12;
  for (std::size_t begin = 0; begin < route.size() && !areas.empty(); begin += kLinesAtOnce) {
    const auto lines = route.subspan(begin, std::min(kLinesAtOnce + 1, route.size() - begin));
    const auto test_each = [&](const Rect& area) {
      for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto line = lines.subspan(i, std::min<std::size_t>(2, lines.size() - i));
        const auto test_one = [&](const Rect&) { return test(line, grown(area, margin)); };
        if (box_meets(line, {&area, 1}, margin, test_one)) return true;
      }
      return false;
    };
    if (box_meets(lines, areas, margin, test_each)) return true;
  }
  return false;
}

}  // namespace

const LinkStep* cheapest_link(const MoverGrid& mover, Cell from, Cell to) {
  const LinkStep* cheapest = nullptr;
  for (const LinkStep& link : mover.grid().links_from(from)) {
    if (link.to == to && mover.may_use(link) &&
        (cheapest == nullptr || mover.cost_of(link) < mover.cost_of(*cheapest)))
      cheapest = &link;
  }
  return cheapest;
}

[[gnu::flatten]] Cost route_cost(Ground& ground, std::span<const RoutePoint> route) {
  const Grid& grid = ground.grid();
  const bool is_even = ground.mover().is_on_foot() && grid.is_uniform();
  Cost cost = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Cell from = route[i - 1].cell;
    const Cell to = route[i].cell;
    const StepCosts& costs = is_even ? grid.cheapest_steps() : ground.mover().step_costs(to);
    cost += ground.penalty(to) + (route[i].by_link
                                      ? ground.cost_of(*cheapest_link(ground.mover(), from, to))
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
  return any_line_near(
      route, areas, margin, [&](std::span<const RoutePoint> line, const Rect& near) {
        bool is_near = near.contains(line[0].cell);
        for_each_move(grid.topology(), line,
                      [&](Cell cell, Direction) { is_near |= near.contains(cell); });
        return is_near;
      });
}

std::optional<std::size_t> find_spoiled(const MoverGrid& now, const MoverGrid& then,
                                        const Route& route, std::span<const Rect> changes,
                                        int margin) {
  std::optional<std::size_t> spoiled;
  any_line_near(route, changes, margin, [&](std::span<const RoutePoint> line, const Rect& near) {
    Cell from = line[0].cell;
    bool holds = now.fits(from);
    for_each_move(now.grid().topology(), line, [&](Cell to, Direction direction) {
      if (direction == kByLink) {
        const LinkStep* link = cheapest_link(now, from, to);
        holds &= link != nullptr && now.fits(to) &&
                 now.cost_of(*link) == then.cost_of(*cheapest_link(then, from, to));
      } else if (near.contains(from) || near.contains(to)) {
        holds &= now.moves(from).has(direction) && now.step_costs(to) == then.step_costs(to);
      }
      from = to;
    });
    if (!holds) spoiled = line.data() - route.data();
    return !holds;
  });
  return spoiled;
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
                                                  std::vector<Cell> points) {
  if (points.empty()) return points;
  std::size_t count = 0;
  Cell last = points[0];
  Cell heading;
  for (const Cell point : std::span(points).subspan(1)) {
    const Cell onward = topology.delta(last, point);
    // Lines of the lattice run the same way if they are parallel, and not opposed.
    const std::int64_t across =
        (std::int64_t{heading.x} * onward.y) - (std::int64_t{heading.y} * onward.x);
    const std::int64_t along =
        (std::int64_t{heading.x} * onward.x) + (std::int64_t{heading.y} * onward.y);
    points[count] = std::exchange(last, point);
    count += static_cast<std::size_t>(across != 0) | static_cast<std::size_t>(along <= 0);
    heading = onward;
  }
  points[count] = last;
  points.resize(count + 1);
  return points;
}

}  // namespace prowl
