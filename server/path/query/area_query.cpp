#include "path/query/area_query.h"

#include <set>

#include "base/random.h"
#include "grid/sight.h"
#include "path/pathfinder.h"
#include "path/query/checks.h"
#include "path/query/reachability.h"
#include "path/search/astar.h"

namespace prowl {
namespace {

Result<Ground> ground_for(const Grid& grid, const Mover& mover, std::span<const Avoid> avoid,
                          SearchMeter& meter) {
  MoverGrid steps = PROWL_TRY(MoverGrid::create(grid, mover).at("mover"));
  PROWL_TRY(check_avoid(grid, avoid));
  return Ground(std::move(steps), avoid, Ground::Use::steps, meter);
}

Result<Ground> ground_for(const Grid& grid, const ReachQuery& query, SearchMeter& meter) {
  PROWL_TRY(check_inside(grid.bounds(), query.start).at("start"));
  PROWL_TRY(check_max_cost(query.max_cost));
  return ground_for(grid, query.mover, query.avoid, meter);
}

/// Calls `keep(cell)` for the reachable cells, cheapest first, until it returns false.
template <class Keep>
void spread(Ground& ground, const ReachQuery& query, Frontier& frontier, Keep keep) {
  if (!query.escape && !ground.fits(query.start)) return;
  frontier.begin(ground.grid().bounds());
  frontier.offer(query.start, 0, query.start, kNoEstimate);
  const auto judge = [&](const Frontier::Visit& visit) {
    return !ground.fits(visit.cell) || keep(ReachedCell{visit.cell, visit.g}) ? Judgement::expand
                                                                              : Judgement::stop;
  };
  search(frontier, {cost_limit(query.max_cost)}, judge, steps_from(ground, frontier));
}

/// Any cell that the regions do not rule out, unless those are few.
std::optional<Cell> draw_prospect(Ground& ground, Cell start, Random& random) {
  constexpr int kDraws = 100;
  const Reachability reachability(ground, start);
  const Rect& bounds = ground.grid().bounds();
  for (int draw = 0; draw < kDraws; ++draw) {
    const auto index = static_cast<int>(random.below(bounds.area()));
    const Cell cell = bounds.origin + Cell{index % bounds.width, index / bounds.width};
    if (reachability.has(cell)) return cell;
  }
  return std::nullopt;
}

Status check_field(const Grid& grid, const FieldQuery& query) {
  PROWL_TRY(check_goals(grid, query.goals));
  PROWL_TRY(check_inside(grid.bounds(), query.window).at("window"));
  if (query.window.area() > kMaxFieldCells) {
    return failure(Code::resource_exhausted,
                   "window: {}x{} is past the limit of {} cells; ask for it in parts",
                   query.window.width, query.window.height, kMaxFieldCells);
  }
  return check_max_cost(query.max_cost);
}

/// Every cell at which the mover has reached a goal.
Result<std::vector<Cell>> find_goal_cells(Ground& ground, std::span<const Goal> wanted) {
  GoalSet goals(ground.grid(), parts_of(wanted), &ground.meter());
  std::vector<Cell> cells;
  const auto collect = [&](Cell cell) {
    if (ground.fits(cell) && goals.goal_at(cell)) cells.push_back(cell);
    return std::ssize(cells) > kMaxFieldGoalCells || goals.out_of_sight_work();
  };
  if (!goals.any_near([](Cell) { return true; }, collect)) return cells;
  if (goals.out_of_sight_work()) {
    return failure(
        Code::resource_exhausted,
        "goals: their lines of sight cross more than {} cells; use a smaller range or area",
        kMaxSightWork);
  }
  return failure(Code::resource_exhausted,
                 "goals: they cover more than {} cells; use a smaller range or area",
                 kMaxFieldGoalCells);
}

/// Searches back from the goals, until each cell of the window that might have a way is closed.
void spread_back(Ground& ground, std::span<const Cell> goals, const FieldQuery& query,
                 Frontier& frontier) {
  const Grid& grid = ground.grid();
  // A link can beat the open distance, so only without them can the search head for the window.
  const GoalSet window(grid, {{query.window}});
  const StepCosts least =
      grid.link_steps().empty() ? ground.mover().cheapest_steps() : StepCosts{0, 0};
  const auto estimate = [&](Cell cell) { return window.open_cost(cell, least); };
  frontier.begin(grid.bounds());
  ground.meter().glance(4 * (std::ssize(goals) + query.window.area()));
  const Regions* const all = ground.mover().regions();
  const auto region_of = [&](Cell cell) {
    return all != nullptr ? all->of(cell - grid.bounds().origin) : kNoRegion;
  };
  std::set<RegionId> regions;
  for (const Cell goal : goals) {
    frontier.offer(goal, 0, goal, estimate);
    regions.insert(region_of(goal));
  }
  std::int64_t waiting = 0;
  query.window.for_each([&](Cell cell) {
    if (regions.contains(region_of(cell)) && ground.fits(cell)) ++waiting;
  });

  const auto is_wanted = [&](Cell cell) {
    return frontier.closed_cost(cell) == kInfiniteCost && ground.fits(cell);
  };
  const auto judge = [&](const Frontier::Visit& visit) {
    return query.window.contains(visit.cell) && --waiting == 0 ? Judgement::stop
                                                               : Judgement::expand;
  };
  if (waiting == 0) return;
  search(frontier, {cost_limit(query.max_cost)}, judge, [&](const Frontier::Visit& visit) {
    ground.for_each_step_into(visit.cell, is_wanted, [&](Cell previous, Cost cost, Direction) {
      frontier.offer(previous, visit.g + cost, visit.cell, estimate);
    });
  });
}

}  // namespace

Result<ReachableArea> Pathfinder::reachable_area(const Grid& grid, const ReachQuery& query) {
  Ground ground = PROWL_TRY(ground_for(grid, query, meter_));
  ReachableArea area;
  spread(ground, query, scratch_.cells, [&](const ReachedCell& cell) {
    area.truncated = area.cells.size() == kMaxReachedCells;
    if (!area.truncated) area.cells.push_back(cell);
    return !area.truncated;
  });
  return area;
}

Result<std::optional<ReachedCell>> Pathfinder::random_reachable(const Grid& grid,
                                                                const ReachQuery& query,
                                                                std::uint64_t seed) {
  Ground ground = PROWL_TRY(ground_for(grid, query, meter_));
  Random random(seed);
  // One path is far cheaper than a flood of the whole region, and both choose fairly.
  if (const auto cell =
          query.max_cost ? std::nullopt : draw_prospect(ground, query.start, random)) {
    const PathQuery to_goal{.start = query.start,
                            .goals = {{*cell}},
                            .output = Output::turning_points,
                            .mover = query.mover,
                            .avoid = query.avoid,
                            .escape = query.escape};
    const Path path = PROWL_TRY(find(grid, to_goal));
    if (path.status == PathStatus::found) return std::optional(ReachedCell{*cell, path.cost});
  }
  std::optional<ReachedCell> chosen;
  std::uint32_t count = 0;
  spread(ground, query, scratch_.cells, [&](const ReachedCell& cell) {
    if (random.below(++count) == 0) chosen = cell;
    return true;
  });
  return chosen;
}

Result<GoalField> Pathfinder::field(const Grid& grid, const FieldQuery& query) {
  PROWL_TRY(check_field(grid, query));
  Ground ground = PROWL_TRY(ground_for(grid, query.mover, query.avoid, meter_));
  const std::vector<Cell> goals = PROWL_TRY(find_goal_cells(ground, query.goals));
  spread_back(ground, goals, query, scratch_.cells);
  GoalField field;
  field.costs.reserve(query.window.area());
  field.next.reserve(query.window.area());
  query.window.for_each([&](Cell cell) {
    field.costs.push_back(scratch_.cells.closed_cost(cell));
    field.next.push_back(field.costs.back() == kInfiniteCost ? cell
                                                             : scratch_.cells.parent_of(cell));
  });
  return field;
}

Result<std::optional<Cell>> Pathfinder::nearest_open(const Grid& grid, const NearestQuery& query) {
  PROWL_TRY(check_inside(grid.bounds(), query.cell).at("cell"));
  Ground ground = PROWL_TRY(ground_for(grid, query.mover, query.avoid, meter_));
  const auto nearest =
      Reachability(ground, {}).nearest_to(GoalSet(grid, {{Rect{query.cell}}}, &meter_));
  return nearest ? std::optional(nearest->cells[0]) : std::nullopt;
}

Result<bool> Pathfinder::sees(const Grid& grid, Cell from, Cell to) {
  PROWL_TRY(check_inside(grid.bounds(), from).at("from"));
  PROWL_TRY(check_inside(grid.bounds(), to).at("to"));
  if (!grid.levels().are_on_one(from, to)) return false;
  meter_.glance(grid.steps_between(from, to));
  return line_of_sight(grid, from, to);
}

Result<std::vector<Cell>> Pathfinder::view(const Grid& grid, Cell from, int range) {
  // It is paid for beforehand, as a line to each cell in range.
  if (range >= 0 && range <= kMaxViewRange) {
    const std::int64_t side = (2 * range) + 1;
    meter_.glance(std::min(side * side, grid.bounds().area()) * range);
  }
  return field_of_view(grid, from, range);
}

}  // namespace prowl
