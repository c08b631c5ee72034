#include "path/query/goal_route.h"

#include "path/query/checks.h"
#include "path/search/goal_set.h"

namespace prowl {
namespace {

/// Calls `visit(area, range, needs_sight)` for each rectangle of a goal.
template <class Visit>
void for_each_area(const Goal& goal, Visit visit) {
  const int range = std::min(goal.range, kMaxStepsApart);
  const bool needs_sight = goal.line_of_sight && range > 0;
  if (goal.area.empty()) visit(Rect{goal.cell}, range, needs_sight);
  for (const Rect& area : goal.area) visit(area, range, needs_sight);
}

int steps_to_area(const Grid& grid, Cell cell, const Rect& area) {
  const auto steps = [&](Cell offset) { return cost_to_range(grid, offset, 0, {1, 1}); };
  return static_cast<int>(nearest_in(grid.topology(), cell, area, steps).first);
}

/// Fails if lines of sight take too much work. They cross `ground`, whichever the lister's is.
bool list_goal(Ground& ground, const Goal& goal, EndLister& lister) {
  const Grid& grid = ground.grid();
  const bool has_square_ranges = !grid.topology().is_shifted() && grid.directions().has(1);
  bool is_whole = true;
  for_each_area(goal, [&](const Rect& area, int range, bool needs_sight) {
    const Rect box = box_around(grid.topology(), area, range);
    if (needs_sight) {
      GoalSet part(grid, {{area, range, true}}, &ground.meter());
      lister.add_each(box, [&](Cell cell) { return part.goal_at(cell).has_value(); });
      is_whole &= !part.out_of_sight_work();
    } else if (range == 0 || has_square_ranges) {
      lister.add_area(box);
    } else {
      lister.add_range(box, range, [&](Cell cell) { return steps_to_area(grid, cell, area); });
    }
  });
  return is_whole;
}

/// A look-up costs much the same however near the goal is.
bool is_near_for(const PathIndex& index, const Grid& grid, const PathQuery& query) {
  const int steps = index.kind() == PathIndex::Kind::hub_labels ? 16 : 48;
  const bool is_rough =
      index.graph() == nullptr || index.graph()->rough_count() * 2 > index.graph()->size();
  return std::ranges::any_of(query.goals, [&](const Goal& goal) {
    return goal.area.empty() &&
           grid.steps_between(query.start, goal.cell) <= (is_rough ? 4 : steps);
  });
}

}  // namespace

std::int64_t cells_to_list(const Grid& grid, std::span<const Goal> goals) {
  std::int64_t cells = 0;
  for (const Goal& goal : goals) {
    for_each_area(goal, [&](const Rect& area, int range, bool needs_sight) {
      const Rect box =
          *overlap(box_around(grid.topology(), area, range), grid.bounds_at(area.origin));
      cells += needs_sight ? box.area()
                           : std::min(box.area(), std::int64_t{2} * (box.width + box.height));
    });
  }
  return cells;
}

RouteAnswer route_to_goals(Ground& ground, const PathQuery& query, const FittedIndex* index,
                           Router& router, Trace* trace, std::span<const Cell> ends) {
  const auto list_ends = [&](EndLister& lister) {
    for (const Cell end : ends) lister.add_area({end});
    return !ends.empty() || std::ranges::all_of(query.goals, [&](const Goal& goal) {
      return list_goal(ground, goal, lister);
    });
  };
  const bool is_near = index != nullptr && index->get() != nullptr &&
                       is_near_for(*index->get(), ground.grid(), query);
  return router.find(ground,
                     {query.start, query.avoid, cost_limit(query.max_cost),
                      query.max_expansions.value_or(UINT64_MAX), trace, is_near},
                     std::cref(list_ends), index);
}

std::optional<std::size_t> first_goal_met(Ground& ground, std::span<const Goal> goals, Cell cell) {
  const Grid& grid = ground.grid();
  for (std::size_t i = 0; i < goals.size(); ++i) {
    bool is_met = false;
    for_each_area(goals[i], [&](const Rect& area, int range, bool needs_sight) {
      if (is_met || !box_around(grid.topology(), area, range).contains(cell) ||
          steps_to_area(grid, cell, area) > range || !grid.levels().are_on_one(cell, area.origin))
        return;
      is_met = !needs_sight || GoalSet(grid, {{area, range, true}}, &ground.meter()).goal_at(cell);
    });
    if (is_met) return i;
  }
  return std::nullopt;
}

}  // namespace prowl
