#include "path/journey.h"

#include <algorithm>

#include "path/astar.h"
#include "path/checks.h"
#include "path/fewest_turns.h"
#include "path/prospects.h"
#include "path/steering.h"
#include "path/trail.h"

namespace prowl {
namespace {

PathStatus status_for(PartialReason reason) {
  switch (reason) {
    case PartialReason::goal_blocked: return PathStatus::goal_blocked;
    case PartialReason::cost_limit:
    case PartialReason::search_limit: return PathStatus::budget_exceeded;
    default: return PathStatus::unreachable;
  }
}

/// The parts of the goals, less the single cells that are no prospect and would only mislead.
std::vector<GoalPart> hopeful_parts(std::span<const Goal> goals, const Prospects& prospects) {
  std::vector<GoalPart> parts = parts_of(goals);
  std::erase_if(parts, [&](const GoalPart& part) {
    return part.range == 0 && part.area.area() == 1 && !prospects.has(part.area.origin);
  });
  return parts;
}

/// The cell of a goal that is the shortest walk away over open ground.
Cell aim_for(const Grid& grid, Cell start, std::span<const GoalPart> parts) {
  const auto nearest = [&](const GoalPart& part, int range) {
    return nearest_in(grid.topology(), start, part.area, [&](Cell offset) {
      return cost_to_range(grid, offset, range, grid.step_lengths());
    });
  };
  const auto walk_to = [&](const GoalPart& part) { return nearest(part, part.range).first; };
  return nearest(*std::ranges::min_element(parts, {}, walk_to), 0).second;
}

class Journey {
 public:
  Journey(const PathQuery& query, QueryGround& ground, Frontier& frontier, Path& path)
      : query_(query), grid_(ground.grid()), ground_(ground), frontier_(frontier), path_(path) {}

  void seek() {
    const GoalSet all(grid_, parts_of(query_.goals), &ground_.meter());
    const Prospects prospects(ground_, query_.start);
    GoalSet goals(grid_, hopeful_parts(query_.goals, prospects), &ground_.meter());
    SearchPlan plan = basic_plan();
    if (query_.partial) plan.shortfall = [&](Cell cell) { return all.squared_distance(cell); };
    const bool at_goal = ground_.fits(query_.start) && goals.goal_at(query_.start);
    if (!at_goal && !prospects.may_reach(goals)) {
      const PartialReason why = Prospects(ground_, {}).any_in_range(all)
                                    ? PartialReason::unreachable
                                    : PartialReason::goal_blocked;
      return approach(all, prospects, std::move(plan), why);
    }
    plan.toward = &goals;
    plan.is_end = [&](Cell cell) { return goals.goal_at(cell).has_value(); };
    const auto end = search(plan, PartialReason::none);
    if (path_.status == PathStatus::found) path_.goal = *goals.first_goal_at(*end);
  }

  /// Walks straight at the nearest goal, until one is reached or something is in the way.
  void steer() {
    const Prospects anywhere(ground_, {});
    GoalSet goals(grid_, parts_of(query_.goals), &ground_.meter());
    const bool blocked = !anywhere.any_in_range(goals);
    if (blocked && !query_.partial) return finish({}, PartialReason::goal_blocked);
    const Cell aim =
        aim_for(grid_, query_.start,
                blocked ? parts_of(query_.goals) : hopeful_parts(query_.goals, anywhere));
    Trail trail = {{query_.start}};
    for (Cell cell = query_.start; !ground_.fits(cell) || !goals.goal_at(cell);
         cell = trail.back().cell) {
      if (trail.back().cost > cost_limit(query_.max_cost)) break;
      ground_.meter().step();
      const auto direction =
          first_on_map(grid_, cell,
                       path_.algorithm == Algorithm::line
                           ? steer_line(grid_, query_.start, aim, cell)
                           : steer_direct(grid_, grid_.topology().delta(cell, aim)));
      if (!direction || !ground_.moves(cell).has(*direction)) {
        return finish(std::move(trail), PartialReason::obstacle);
      }
      add_step(trail, ground_, *direction);
    }
    const Cell end = trail.back().cell;
    finish(std::move(trail), PartialReason::none);
    if (path_.status == PathStatus::found) path_.goal = *goals.first_goal_at(end);
  }

  void flee(QueryGround& threat_ground, Frontier& danger) {
    SearchPlan plan = basic_plan();
    const Cost safe = to_cost(query_.flee->distance) - kCostTolerance;
    danger.begin(grid_.bounds());
    for (const Cell threat : query_.flee->cells) danger.offer(threat, 0, threat, 0, kNoEstimate);
    while (danger.least_f().value_or(safe) < safe) {
      if (path_.expansions == plan.max_expansions) {
        const bool stays = query_.partial && ground_.fits(query_.start);
        return finish(stays ? Trail{{query_.start}} : Trail{}, PartialReason::search_limit);
      }
      ++path_.expansions;
      const Frontier::Visit visit = *danger.close_next();
      threat_ground.for_each_step(visit.cell, [&](Cell next, Cost cost, Direction) {
        danger.offer(next, visit.g + cost, visit.cell, 0, kNoEstimate);
      });
    }
    plan.max_expansions -= path_.expansions;
    plan.is_end = [&](Cell cell) { return danger.closed_cost(cell) == kInfiniteCost; };
    if (query_.partial) plan.shortfall = [&](Cell cell) { return -danger.closed_cost(cell); };
    search(plan, PartialReason::none);
  }

 private:
  SearchPlan basic_plan() const {
    return {.start = query_.start,
            .algorithm = path_.algorithm,
            .max_cost = cost_limit(query_.max_cost),
            .max_expansions = query_.max_expansions.value_or(UINT64_MAX),
            .all_ties = query_.fewest_turns};
  }

  /// No goal can be reached. Knowing how near a cell can be at best spares a partial path the
  /// flood.
  void approach(const GoalSet& all, const Prospects& prospects, SearchPlan plan,
                PartialReason why) {
    const auto nearest = query_.partial ? prospects.nearest_to(all) : std::nullopt;
    if (!nearest) return finish({}, why);
    const GoalSet around(grid_, {{nearest->hull}});
    plan.toward = &around;
    plan.is_end = [&](Cell cell) {
      return all.squared_distance(cell) == nearest->squared_distance;
    };
    search(plan, why);
  }

  /// `at_end` is why a path to one of the plan's ends falls short, if it does. Gives its last cell.
  std::optional<Cell> search(const SearchPlan& plan, PartialReason at_end) {
    SearchOutcome outcome =
        search_cells(ground_, plan, frontier_, query_.trace ? &path_.trace : nullptr);
    path_.expansions += frontier_.expansions();
    PartialReason reason = at_end;
    if (outcome.ends.empty()) {
      const bool known =
          outcome.stopped_by == PartialReason::unreachable && at_end != PartialReason::none;
      if (!known) reason = outcome.stopped_by;
      if (!outcome.nearest) {
        finish({}, reason);
        return std::nullopt;
      }
      outcome.ends = {*outcome.nearest};
    }
    Trail trail = query_.fewest_turns
                      ? trail_of_fewest_turns(ground_, frontier_, query_.start, outcome.ends)
                      : trail_through(ground_, frontier_.chain_to(outcome.ends[0]));
    const Cell end = trail.back().cell;
    finish(std::move(trail), reason);
    return end;
  }

  void finish(Trail trail, PartialReason reason) {
    // Only the algorithms that are not optimal can have gone past the limit.
    const Cost limit = cost_limit(query_.max_cost);
    if (std::erase_if(trail, [&](const TrailCell& step) { return step.cost > limit; }) > 0) {
      reason = PartialReason::cost_limit;
      if (!query_.partial) trail.clear();
    }
    if (trail.empty()) {
      path_.status = status_for(reason);
      return;
    }
    const bool found = reason == PartialReason::none;
    path_.status = found ? PathStatus::found : PathStatus::partial;
    path_.partial_reason = reason;
    path_.optimal = found && path_.algorithm < Algorithm::classic;
    write_trail(trail, ground_, query_.output, path_);
  }

  const PathQuery& query_;
  const Grid& grid_;
  QueryGround& ground_;
  Frontier& frontier_;
  Path& path_;
};

}  // namespace

Status plan_journey(const Grid& grid, const PathQuery& query, Frontier& frontier,
                    Frontier& threat_frontier, SearchMeter& meter, Path& path) {
  QueryGround ground = PROWL_TRY(QueryGround::create(grid, query.mover, query.avoid, meter));
  std::optional<QueryGround> threat_ground;
  if (query.flee) {
    threat_ground = PROWL_TRY(QueryGround::create(grid, query.flee->mover, {}, meter).at("flee"));
    // Nobody runs through a threat, but one that is already on top of the mover does not pin it.
    for (const Cell threat : query.flee->cells) {
      const auto is_threat = [&](Cell cell) { return cell == threat; };
      if (!ground.mover().any_body_cell(query.start, is_threat)) ground.forbid(threat);
    }
  }

  Journey journey(query, ground, frontier, path);
  if (!query.escape && !ground.fits(query.start)) {
    path.status = PathStatus::start_blocked;
  } else if (threat_ground) {
    journey.flee(*threat_ground, threat_frontier);
  } else if (path.algorithm == Algorithm::direct || path.algorithm == Algorithm::line) {
    journey.steer();
  } else {
    journey.seek();
  }
  return {};
}

}  // namespace prowl
