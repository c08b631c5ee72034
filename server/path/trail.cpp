#include "path/trail.h"

#include "path/route.h"
#include "path/smoothing.h"

namespace prowl {
namespace {

const LinkStep* cheapest_link(const Grid& grid, Cell from, Cell to) {
  const LinkStep* cheapest = nullptr;
  for (const LinkStep& link : grid.links_from(from)) {
    if (link.to == to && (cheapest == nullptr || link.cost < cheapest->cost)) cheapest = &link;
  }
  return cheapest;
}

}  // namespace

void add_step(Trail& trail, QueryGround& ground, Direction direction) {
  const Cell next = ground.grid().neighbor(trail.back().cell, direction);
  trail.push_back({next, trail.back().cost + ground.step_cost(next, direction)});
}

void add_link(Trail& trail, QueryGround& ground, Cell to) {
  const LinkStep* link = cheapest_link(ground.grid(), trail.back().cell, to);
  trail.push_back({to, trail.back().cost + ground.link_cost(*link), link});
}

Trail trail_through(QueryGround& ground, std::span<const Cell> cells) {
  const Grid& grid = ground.grid();
  Trail trail = {{cells.front()}};
  trail.reserve(cells.size());
  for (const Cell to : cells.subspan(1)) {
    const Cell from = trail.back().cell;
    const Direction direction = direction_of(grid.topology().delta(from, to));
    const LinkStep* link = cheapest_link(grid, from, to);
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

void write_trail(const Trail& trail, QueryGround& ground, Output output, Path& path) {
  path.cost = trail.back().cost;
  std::vector<Cell> leg;  // the cells since the last link
  const auto end_leg = [&] {
    if (output == Output::turning_points) leg = turning_points(ground.grid().topology(), leg);
    if (output == Output::smoothed) leg = smooth_route(ground, leg);
    path.cells.insert(path.cells.end(), leg.begin(), leg.end());
    leg.clear();
  };
  for (const TrailCell& step : trail) {
    if (step.link != nullptr) {
      end_leg();
      path.links.push_back({path.cells.size() - 1, ground.grid().links()[step.link->link].name});
    }
    leg.push_back(step.cell);
  }
  end_leg();
}

}  // namespace prowl
