#include "path/pathfinder.h"

#include "path/checks.h"
#include "path/journey.h"
#include "path/jump_search.h"
#include "path/route.h"
#include "path/smoothing.h"

namespace prowl {
namespace {

/// Whether the query is for feet to go from one cell to another, and no option changes the search.
bool is_plain(const Grid& grid, const PathQuery& query) {
  if (query.goals.size() != 1 || query.mover != Mover() || !query.avoid.empty()) return false;
  if (query.fewest_turns || query.max_cost || query.max_expansions) return false;
  const Goal& goal = query.goals[0];
  if (!goal.area.empty() || goal.range > 0) return false;
  if (query.escape && !grid.is_open(query.start)) return false;
  // Where jumps are possible, the regions are exact.
  return !query.partial || grid.region(query.start) == grid.region(goal.cell);
}

Algorithm choose_algorithm(const Grid& grid, const PathQuery& query) {
  if (query.flee) return Algorithm::dijkstra;
  if (query.algorithm != Algorithm::automatic && query.algorithm != Algorithm::jps) {
    return query.algorithm;
  }
  return can_jump(grid) && is_plain(grid, query) ? Algorithm::jps : Algorithm::astar;
}

void find_by_jumps(const Grid& grid, const PathQuery& query, Frontier& frontier, SearchMeter& meter,
                   Path& path) {
  const Cell goal = query.goals[0].cell;
  if (!grid.is_open(query.start) || !grid.is_open(goal)) {
    path.status = grid.is_open(query.start) ? PathStatus::goal_blocked : PathStatus::start_blocked;
    return;
  }
  if (grid.region(query.start) != grid.region(goal)) return;
  const std::vector<Cell> route =
      search_jumps(grid, query.start, goal, frontier, query.trace ? &path.trace : nullptr, &meter);
  path.expansions = frontier.expansions();
  if (route.empty()) return;
  path.status = PathStatus::found;
  path.optimal = true;
  path.cost = route_cost(grid, route);
  path.cells = query.output == Output::turning_points ? turning_points(grid.topology(), route)
                                                      : every_cell(grid.topology(), route);
  if (query.output == Output::smoothed) {
    QueryGround ground = *QueryGround::create(grid, {}, {}, meter);
    path.cells = smooth_route(ground, path.cells);
  }
}

}  // namespace

Result<Path> Pathfinder::find(const Grid& grid, const PathQuery& query) {
  PROWL_TRY(check_query(grid, query));
  Path path;
  path.algorithm = choose_algorithm(grid, query);
  if (path.algorithm == Algorithm::jps) {
    find_by_jumps(grid, query, frontier_, meter_, path);
  } else {
    PROWL_TRY(plan_journey(grid, query, frontier_, threat_frontier_, meter_, path));
  }
  if (path.cells.size() > kMaxPathCells) {
    path.truncated = true;
    path.cells.resize(kMaxPathCells);
    std::erase_if(path.links, [](const LinkTaken& link) { return link.step + 1 >= kMaxPathCells; });
  }
  return path;
}

}  // namespace prowl
