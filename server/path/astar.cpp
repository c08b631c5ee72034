#include "path/astar.h"

#include <algorithm>

namespace prowl {
namespace {

template <class StepCost, class Estimate>
std::vector<Cell> search(const Grid& grid, Cell start, std::span<const Cell> goals,
                         Frontier& frontier, StepCost step_cost, Estimate estimate) {
  frontier.offer(start, 0, start, 0, estimate);
  while (const auto visit = frontier.close_next()) {
    if (std::ranges::find(goals, visit->cell) != goals.end()) return frontier.chain_to(visit->cell);
    for (const Direction direction : grid.moves(visit->cell)) {
      const Cell next = grid.neighbor(visit->cell, direction);
      frontier.offer(next, visit->g + step_cost(next, direction), visit->cell, direction, estimate);
    }
  }
  return {};
}

auto true_costs(const Grid& grid) {
  return [&grid](Cell to, Direction direction) { return grid.step_cost(to, direction); };
}

auto open_cost_to_nearest(const Grid& grid, std::span<const Cell> goals, StepCosts costs) {
  return [&grid, goals, costs](Cell cell) {
    Cost least = kInfiniteCost;
    for (const Cell goal : goals) least = std::min(least, grid.open_cost(cell, goal, costs));
    return least;
  };
}

}  // namespace

std::vector<Cell> search_astar(const Grid& grid, Cell start, std::span<const Cell> goals,
                               Frontier& frontier, Trace* trace) {
  frontier.begin(grid.bounds(), trace);
  return search(grid, start, goals, frontier, true_costs(grid),
                open_cost_to_nearest(grid, goals, grid.cheapest_steps()));
}

std::vector<Cell> search_dijkstra(const Grid& grid, Cell start, std::span<const Cell> goals,
                                  Frontier& frontier, Trace* trace) {
  frontier.begin(grid.bounds(), trace);
  return search(grid, start, goals, frontier, true_costs(grid), [](Cell) { return Cost{0}; });
}

std::vector<Cell> search_classic(const Grid& grid, Cell start, std::span<const Cell> goals,
                                 Frontier& frontier, Trace* trace) {
  // A point is a sixteenth of a unit, so that 14 of them overflow no sooner than a real step.
  constexpr int kPointsPerUnit = 16;
  constexpr Cost kPoint = kUnitCost / kPointsPerUnit;
  const auto step_cost = [&grid](Cell to, Direction direction) {
    return (grid.is_diagonal(direction) ? 14 : 10) * (grid.step_cost(to, 0) / kPointsPerUnit);
  };
  // A diagonal priced as two straight steps makes the open distance the Manhattan distance.
  const StepCosts manhattan{10 * kPoint, 20 * kPoint};
  frontier.begin(grid.bounds(), trace, kPointsPerUnit);
  return search(grid, start, goals, frontier, step_cost,
                open_cost_to_nearest(grid, goals, manhattan));
}

}  // namespace prowl
