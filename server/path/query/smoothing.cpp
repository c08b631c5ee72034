#include "path/query/smoothing.h"

#include <algorithm>

#include "grid/line.h"

namespace prowl {
namespace {

bool is_straight(const Topology& topology, std::span<const Cell> stretch) {
  const Cell step = topology.delta(stretch[0], stretch[1]);
  const auto bends = [&](Cell from, Cell to) { return topology.delta(from, to) != step; };
  return std::ranges::adjacent_find(stretch, bends) == stretch.end();
}

bool can_cut(Ground& ground, std::span<const Cell> stretch) {
  const Topology& topology = ground.grid().topology();
  ground.meter().glance(2 * std::ssize(stretch));
  if (is_straight(topology, stretch)) return true;
  const auto terrain_cost = [&](Cell cell) { return ground.mover().step_cost(cell, 0); };
  Cost least_cost = kInfiniteCost;
  Cost least_penalty = kInfiniteCost;
  for (const Cell cell : stretch.subspan(1)) {
    least_cost = std::min(least_cost, terrain_cost(cell));
    least_penalty = std::min(least_penalty, ground.penalty(cell));
  }
  for (const int side : {1, -1}) {
    CellLine line(topology, stretch.front(), stretch.back(), side);
    for (Cell cell = stretch.front(); cell != stretch.back();) {
      const Direction edge = line.next();
      if (!ground.moves(cell).has(edge)) return false;
      cell = topology.neighbor(cell, edge);
      if (terrain_cost(cell) > least_cost || ground.penalty(cell) > least_penalty) return false;
    }
    if (!line.grazed()) break;
  }
  return true;
}

/// How many steps one line can replace. Doubling and then halving keeps a long line from being
/// walked once for each of its cells, and looks past a step at which it is blocked for a moment.
std::size_t longest_cut(Ground& ground, std::span<const Cell> cells) {
  const std::size_t last = cells.size() - 1;
  const auto works = [&](std::size_t steps) { return can_cut(ground, cells.first(steps + 1)); };
  constexpr std::size_t kLookAhead = 8;
  std::size_t good = 1;
  for (std::size_t steps = 1; steps < last && steps < kLookAhead * good;) {
    steps = std::min(2 * steps, last);
    if (works(steps)) good = steps;
  }
  for (std::size_t bad = std::min(2 * good, last); good + 1 < bad;) {
    const std::size_t middle = (good + bad) / 2;
    (works(middle) ? good : bad) = middle;
  }
  return good;
}

}  // namespace

std::vector<Cell> smooth_route(Ground& ground, std::span<const Cell> cells) {
  std::vector<Cell> corners = {cells.front()};
  while (cells.size() > 1) {
    cells = cells.subspan(longest_cut(ground, cells));
    corners.push_back(cells.front());
  }
  return corners;
}

}  // namespace prowl
