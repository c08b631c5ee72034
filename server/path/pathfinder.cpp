#include "path/pathfinder.h"

#include <algorithm>

#include "path/astar.h"
#include "path/jump_search.h"
#include "path/route.h"
#include "path/steering.h"

namespace prowl {
namespace {

Status check_query(const Grid& grid, const PathQuery& query) {
  PROWL_TRY(check_inside(grid.bounds(), query.start).at("start"));
  if (query.goals.empty()) return invalid("goals: at least one is required");
  if (query.goals.size() > kMaxGoals) {
    return failure(Code::resource_exhausted, "goals: {} are past the limit of {}",
                   query.goals.size(), kMaxGoals);
  }
  for (std::size_t i = 0; i < query.goals.size(); ++i) {
    const Status status = check_inside(grid.bounds(), query.goals[i].cell);
    if (!status) return status.error().at(fmt::format("goals[{}]", i));
  }
  return {};
}

Algorithm choose_algorithm(const Grid& grid, const PathQuery& query) {
  if (query.algorithm != Algorithm::automatic && query.algorithm != Algorithm::jps) {
    return query.algorithm;
  }
  return can_jump(grid) && query.goals.size() == 1 ? Algorithm::jps : Algorithm::astar;
}

/// Walks straight at the nearest goal, until it is reached or something is in the way.
std::vector<Cell> walk(const Grid& grid, Cell start, std::span<const Cell> goals,
                       Algorithm algorithm) {
  const Cell goal = std::ranges::min(
      goals, {}, [&](Cell cell) { return grid.open_cost(start, cell, grid.step_lengths()); });
  std::vector<Cell> cells = {start};
  for (Cell cell = start; cell != goal;) {
    const auto direction = first_on_map(
        grid, cell,
        algorithm == Algorithm::line ? steer_line(grid, start, goal, cell)
                                     : steer_direct(grid, grid.topology().delta(cell, goal)));
    if (!direction || !grid.moves(cell).has(*direction)) break;
    cell = grid.neighbor(cell, *direction);
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace

Result<Path> Pathfinder::find(const Grid& grid, const PathQuery& query) {
  PROWL_TRY(check_query(grid, query));
  Path path;
  path.algorithm = choose_algorithm(grid, query);
  goals_.clear();
  for (const Goal& goal : query.goals) {
    if (grid.is_open(goal.cell)) goals_.push_back(goal.cell);
  }
  if (!grid.is_open(query.start) || goals_.empty()) {
    path.status = grid.is_open(query.start) ? PathStatus::goal_blocked : PathStatus::start_blocked;
    return path;
  }

  const std::vector<Cell> route = search(grid, query, path);
  if (route.empty()) return path;
  const auto reached = std::ranges::find(query.goals, route.back(), &Goal::cell);
  if (reached == query.goals.end()) {
    path.status = PathStatus::partial;
    path.partial_reason = PartialReason::obstacle;
  } else {
    path.status = PathStatus::found;
    path.goal = reached - query.goals.begin();
    path.optimal = path.algorithm < Algorithm::classic;
  }
  path.cost = route_cost(grid, route);
  path.cells = query.output == Output::every_cell ? every_cell(grid.topology(), route)
                                                  : turning_points(grid.topology(), route);
  return path;
}

std::vector<Cell> Pathfinder::search(const Grid& grid, const PathQuery& query, Path& path) {
  const Cell start = query.start;
  if (path.algorithm == Algorithm::direct || path.algorithm == Algorithm::line) {
    return walk(grid, start, goals_, path.algorithm);
  }
  std::erase_if(goals_, [&](Cell goal) { return grid.region(goal) != grid.region(start); });
  if (goals_.empty()) return {};

  Trace* trace = query.trace ? &path.trace : nullptr;
  std::vector<Cell> route;
  switch (path.algorithm) {
    case Algorithm::jps: route = search_jumps(grid, start, goals_[0], frontier_, trace); break;
    case Algorithm::dijkstra: route = search_dijkstra(grid, start, goals_, frontier_, trace); break;
    case Algorithm::classic: route = search_classic(grid, start, goals_, frontier_, trace); break;
    default: route = search_astar(grid, start, goals_, frontier_, trace); break;
  }
  path.expansions = frontier_.expansions();
  return route;
}

}  // namespace prowl
