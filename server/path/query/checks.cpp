#include "path/query/checks.h"

#include "base/text.h"

namespace prowl {
namespace {

/// Checks each item, and names the place of the first bad one.
template <class Items, class Check>
Status check_each(std::string_view field, const Items& items, Check check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Status status = check(items[i]);
    if (!status) return status.error().at(fmt::format("{}[{}]", field, i));
  }
  return {};
}

Status check_goal(const Rect& bounds, const Goal& goal) {
  if (goal.range < 0) return invalid("range: {} is negative; 0 is the goal itself", goal.range);
  if (goal.area.empty()) return check_inside(bounds, goal.cell);
  return check_each("area", goal.area,
                    [&](const Rect& area) { return check_inside(bounds, area); });
}

Status check_threats(const Rect& bounds, const Threats& threats) {
  if (threats.cells.empty()) return invalid("cells: at least one threat is required");
  PROWL_TRY(check_count(threats.cells.size(), kMaxThreats).at("cells"));
  PROWL_TRY(check_range(threats.distance, 0, to_steps(kMaxPathCost)).at("distance"));
  return check_each("cells", threats.cells, [&](Cell cell) { return check_inside(bounds, cell); });
}

Status check_algorithm(const PathQuery& query) {
  if (query.algorithm < Algorithm::classic || !(query.flee || query.fewest_turns)) return {};
  const std::string_view name = name_of(query.algorithm, kAlgorithmNames);
  if (query.flee) return invalid("flee: {} needs a goal to head for; use auto", name);
  return invalid("fewest_turns: {} does not compare the cheapest paths; use auto", name);
}

}  // namespace

Status check_goals(const Grid& grid, std::span<const Goal> goals) {
  if (goals.empty()) return invalid("goals: at least one is required");
  PROWL_TRY(check_count(goals.size(), kMaxGoals).at("goals"));
  std::size_t rects = 0;
  for (const Goal& goal : goals) rects += goal.area.size();
  if (rects > kMaxGoalRects) {
    return failure(Code::resource_exhausted, "goals: {} rectangles are past the limit of {}", rects,
                   kMaxGoalRects);
  }
  return check_each("goals", goals,
                    [&](const Goal& goal) { return check_goal(grid.bounds(), goal); });
}

Status check_avoid(const Grid& grid, std::span<const Avoid> avoid) {
  PROWL_TRY(check_count(avoid.size(), kMaxAvoids).at("avoid"));
  return check_each("avoid", avoid, [&](const Avoid& item) -> Status {
    PROWL_TRY(check_inside(grid.bounds(), item.area));
    return check_range(item.penalty.value_or(0), 0, kMaxPenalty).at("penalty");
  });
}

Status check_max_cost(std::optional<double> max_cost) {
  if (!max_cost) return {};
  return check_range(*max_cost, 0, to_steps(kMaxPathCost)).at("max_cost");
}

Status check_query(const Grid& grid, const PathQuery& query) {
  PROWL_TRY(check_inside(grid.bounds(), query.start).at("start"));
  if (!query.flee) {
    PROWL_TRY(check_goals(grid, query.goals));
  } else if (query.goals.empty()) {
    PROWL_TRY(check_threats(grid.bounds(), *query.flee).at("flee"));
  } else {
    return invalid("flee: it takes the place of goals; to pass threats by, put them in avoid");
  }
  if (!query.avoid.empty()) PROWL_TRY(check_avoid(grid, query.avoid));
  if (query.max_expansions == 0U) {
    return invalid("max_expansions: 0 allows no search; leave it out for no limit");
  }
  PROWL_TRY(check_max_cost(query.max_cost));
  return check_algorithm(query);
}

}  // namespace prowl
