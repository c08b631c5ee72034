#include "path/query/query_search.h"

#include <algorithm>

#include "path/query/checks.h"
#include "path/query/fewest_turns.h"
#include "path/query/goal_route.h"
#include "path/query/reachability.h"
#include "path/query/trail.h"
#include "path/search/astar.h"
#include "path/steering.h"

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
std::vector<GoalPart> hopeful_parts(std::span<const Goal> goals, const Reachability& reachability) {
  std::vector<GoalPart> parts = parts_of(goals);
  std::erase_if(parts, [&](const GoalPart& part) {
    return part.range == 0 && part.area.area() == 1 && !reachability.has(part.area.origin);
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

/// Past this many cells to look at, a goal is first tried from the start, since that may be near.
/// Past the second, it is too large to search from.
constexpr std::int64_t kCellsOfLargeGoal = 2'048;
constexpr std::int64_t kCellsOfVastGoal = 250'000;
/// The expansions that A* gets to find out which way a query fails: at first, and at most.
constexpr std::uint64_t kBriefProbe = 128;
constexpr std::uint64_t kLongProbe = 65'536;

class QuerySearch {
 public:
  QuerySearch(const MoverGrid& mover, const PathQuery& query, std::span<const Avoid> avoid,
              const FittedIndex* index, QueryScratch& scratch, SearchMeter& meter)
      : query_(query),
        grid_(mover.grid()),
        index_(may_use_index(query) ? index : nullptr),
        scratch_(scratch),
        frontier_(scratch.cells),
        ground_(mover, avoid, Ground::Use::steps, meter),
        bare_(mover, {}, Ground::Use::jumps, meter) {
    path_.algorithm = may_jump(query) ? Algorithm::jps : query.algorithm;
    if (path_.algorithm == Algorithm::automatic || path_.algorithm == Algorithm::index ||
        (path_.algorithm == Algorithm::jps && !may_jump(query))) {
      path_.algorithm = Algorithm::astar;
    }
    if (query.flee) path_.algorithm = Algorithm::dijkstra;
  }

  Path take() && { return std::move(path_); }

  /// As the ground would say, which would first have to work a chunk out.
  bool fits_at_start() const {
    const auto covers = [&](const Avoid& avoid) {
      const auto is_inside = [&](Cell cell) { return avoid.area.contains(cell); };
      return !avoid.penalty && ground_.mover().any_body_cell(query_.start, is_inside);
    };
    return ground_.mover().fits(query_.start) && std::ranges::none_of(query_.avoid, covers);
  }

  void seek() {
    if (path_.algorithm == Algorithm::jps && !may_trace_jumps()) path_.algorithm = Algorithm::astar;
    if (path_.algorithm == Algorithm::jps && seek_by_jumps()) return;
    seek_by_steps(query_.max_expansions.value_or(UINT64_MAX));
  }

  /// Walks straight at the nearest goal, until one is reached or something is in the way.
  void steer() {
    const Reachability anywhere(ground_, {});
    GoalSet goals(grid_, parts_of(query_.goals), &ground_.meter());
    const bool blocked = !anywhere.any_in_range(goals);
    if (blocked && !query_.partial) return finish({}, PartialReason::goal_blocked);
    std::vector parts = blocked ? parts_of(query_.goals) : hopeful_parts(query_.goals, anywhere);
    std::erase_if(parts, [&](const GoalPart& part) {
      return !grid_.levels().are_on_one(query_.start, part.area.origin);
    });
    Trail trail = {{{query_.start}}};
    if (parts.empty()) return finish(std::move(trail), PartialReason::obstacle);
    const Cell aim = aim_for(grid_, query_.start, parts);
    for (Cell cell = query_.start; !ground_.fits(cell) || !goals.goal_at(cell);
         cell = trail.back().point.cell) {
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
    const Cell end = trail.back().point.cell;
    finish(std::move(trail), PartialReason::none);
    if (path_.status == PathStatus::found) path_.goal = *goals.first_goal_at(end);
  }

  void flee(Ground& threat_ground, Frontier& danger) {
    SearchPlan plan = basic_plan();
    const Cost safe = to_cost(query_.flee->distance) - kCostTolerance;
    danger.begin(grid_.bounds());
    for (const Cell threat : query_.flee->cells) danger.offer(threat, 0, threat, kNoEstimate);
    const auto always = [](const Frontier::Visit&) { return Judgement::expand; };
    const Halt halt =
        search(danger, {safe - 1, plan.max_expansions}, always, steps_from(threat_ground, danger));
    path_.expansions = danger.expansions();
    if (halt == Halt::budget) {
      const bool stays = query_.partial && ground_.fits(query_.start);
      return finish(stays ? Trail{{{query_.start}}} : Trail{}, PartialReason::search_limit);
    }
    plan.max_expansions -= path_.expansions;
    plan.is_end = [&](Cell cell) { return danger.closed_cost(cell) == kInfiniteCost; };
    if (query_.partial) plan.shortfall = [&](Cell cell) { return -danger.closed_cost(cell); };
    step(plan, PartialReason::none);
  }

 private:
  SearchPlan basic_plan() const {
    return {.start = query_.start,
            .max_cost = cost_limit(query_.max_cost),
            .max_expansions = query_.max_expansions.value_or(UINT64_MAX),
            .all_ties = query_.fewest_turns};
  }

  /// A trace shows a search from the start.
  bool may_trace_jumps() const {
    const Goal& goal = query_.goals[0];
    return !query_.trace || (bare_.is_smooth() && query_.goals.size() == 1 && goal.area.empty() &&
                             goal.range == 0 && query_.avoid.empty() && fits_at_start());
  }

  /// From a blocked start, whether the regions rule the goals out or the first move is into one. A
  /// search from the goals allows for neither.
  bool is_settled_by_escape() {
    bool is_there = false;
    ground_.for_each_step(query_.start, [&](Cell next, Cost, Direction) {
      is_there = is_there || first_goal_met(ground_, query_.goals, next);
    });
    GoalSet goals(grid_, parts_of(query_.goals), &ground_.meter());
    return is_there || !Reachability(ground_, query_.start).may_reach(goals);
  }

  /// Says whether that settled it. What is left to settle needs the cells around the start.
  bool seek_by_jumps() {
    const std::int64_t cells = cells_to_list(grid_, query_.goals);
    if (cells > kCellsOfVastGoal || (!fits_at_start() && is_settled_by_escape())) return false;
    if (const auto goal = first_goal_met(ground_, query_.goals, query_.start);
        goal && fits_at_start() && !query_.trace) {
      path_.goal = *goal;
      write({{query_.start}}, 0, PartialReason::none);
      return true;
    }
    const std::uint64_t brief = cells / 8;
    if (cells > kCellsOfLargeGoal && query_.max_expansions.value_or(UINT64_MAX) > brief) {
      seek_by_steps(brief);
      if (!is_cut_short_) return true;
      path_ = {.algorithm = Algorithm::jps};
    }
    using enum RouteAnswer::Outcome;
    const RouteAnswer::Outcome outcome = jump({}, PartialReason::none);
    if (outcome == found || outcome == no_ends || outcome == given_up || query_.partial)
      return outcome == found;
    give_reason(outcome == too_dear);
    return true;
  }

  // With no path at all, a query is over its `max_cost` if A* would come to that limit before it
  // ran out of cells. A search from the goals cannot tell that, and nor can a mover's regions.

  /// Ends a query for which the jumps have found no path, or none within its limit.
  void give_reason(bool is_too_dear) {
    if (query_.max_cost && !(is_too_dear && are_regions_exact())) {
      if (probe(kBriefProbe)) return;
      is_too_dear = is_too_dear && may_have_dearer_path();
      if (!is_too_dear && probe(kLongProbe)) return;
    }
    const bool is_blocked =
        !query_.avoid.empty() &&
        is_goal_blocked(GoalSet(grid_, parts_of(query_.goals), &ground_.meter()));
    const PartialReason reason =
        is_too_dear ? PartialReason::cost_limit : PartialReason::unreachable;
    finish({}, is_blocked ? PartialReason::goal_blocked : reason);
  }

  /// Whether there is a path to every cell of the start's region.
  bool are_regions_exact() const {
    return ground_.mover().steps() != nullptr && !grid_.has_one_way_edges() &&
           std::ranges::none_of(grid_.links(), &Link::one_way) &&
           grid_.link_table()->passes().empty() && query_.avoid.empty() && fits_at_start();
  }

  bool may_have_dearer_path() {
    PathQuery unlimited = query_;
    unlimited.max_cost.reset();
    return route_to_goals(bare_, unlimited, index_, scratch_.router, nullptr).outcome !=
           RouteAnswer::Outcome::no_route;
  }

  /// Those that hold for the mover whether it has a layer or not.
  const Regions* common_regions() const {
    return MoverGrid::create(grid_, query_.mover)->regions();
  }

  /// Says whether A* has settled the query within so many expansions. If not, it changes nothing.
  bool probe(std::uint64_t expansions) {
    const Path before = path_;
    seek_within(common_regions(), std::min(expansions, query_.max_expansions.value_or(UINT64_MAX)));
    if (is_cut_short_) path_ = before;
    return !std::exchange(is_cut_short_, false);
  }

  /// To the goals, or else to one of `ends`. It writes the path if it finds one.
  RouteAnswer::Outcome jump(std::span<const Cell> ends, PartialReason reason) {
    const RouteAnswer answer = route_to_goals(bare_, query_, index_, scratch_.router,
                                              query_.trace ? &path_.trace : nullptr, ends);
    path_.expansions = answer.expansions;
    if (answer.used_index) path_.algorithm = Algorithm::index;
    if (answer.outcome != RouteAnswer::Outcome::found) return answer.outcome;
    if (query_.max_expansions) {
      path_.expansions =
          std::max<std::uint64_t>(path_.expansions, route_length(grid_, answer.route));
      if (path_.expansions > *query_.max_expansions) return RouteAnswer::Outcome::given_up;
    }
    const StepCosts& cheapest = ground_.mover().cheapest_steps();
    const Cost cost =
        decisive(cheapest) == cheapest ? answer.cost : route_cost(ground_, answer.route);
    if (cost > cost_limit(query_.max_cost)) return RouteAnswer::Outcome::too_dear;
    if (ends.empty() && query_.goals.size() > 1)
      path_.goal = *first_goal_met(ground_, query_.goals, answer.route.back().cell);
    write(answer.route, cost, reason);
    return RouteAnswer::Outcome::found;
  }

  bool is_goal_blocked(const GoalSet& goals) {
    return !Reachability(ground_, {}).any_in_range(goals);
  }

  void seek_by_steps(std::uint64_t max_expansions) {
    const Regions* const own = ground_.mover().regions();
    const Regions* const common = query_.max_cost ? common_regions() : own;
    if (common == own) return seek_within(own, max_expansions);
    GoalSet goals(grid_, parts_of(query_.goals), &ground_.meter());
    if (Reachability(ground_, query_.start).may_reach(goals))
      return seek_within(common, max_expansions);
    if (!probe(kLongProbe)) seek_within(own, max_expansions);
  }

  void seek_within(const Regions* regions, std::uint64_t max_expansions) {
    is_cut_short_ = false;
    const GoalSet all(grid_, parts_of(query_.goals), &ground_.meter());
    const Reachability reachability(ground_, query_.start, regions);
    GoalSet goals(grid_, hopeful_parts(query_.goals, reachability), &ground_.meter());
    SearchPlan plan = basic_plan();
    plan.max_expansions = max_expansions;
    if (query_.partial) plan.shortfall = [&](Cell cell) { return all.squared_distance(cell); };
    const bool at_goal = ground_.fits(query_.start) && goals.goal_at(query_.start);
    if (!at_goal && !reachability.may_reach(goals)) {
      return approach(
          all, reachability, std::move(plan),
          is_goal_blocked(all) ? PartialReason::goal_blocked : PartialReason::unreachable);
    }
    plan.toward = &goals;
    plan.is_end = [&](Cell cell) { return goals.goal_at(cell).has_value(); };
    const auto end = step(plan, PartialReason::none);
    if (path_.status == PathStatus::found) path_.goal = *goals.first_goal_at(*end);
  }

  /// No goal can be reached. Knowing how near a cell can be at best spares a partial path the
  /// flood.
  void approach(const GoalSet& all, const Reachability& reachability, SearchPlan plan,
                PartialReason why) {
    const auto nearest = query_.partial ? reachability.nearest_to(all) : std::nullopt;
    if (!nearest) return finish({}, why);
    if (ground_.fits(query_.start) && std::ranges::count(nearest->cells, query_.start) > 0)
      return write({{query_.start}}, 0, why);
    if (may_jump(query_) && !query_.trace &&
        jump(nearest->cells, why) == RouteAnswer::Outcome::found)
      return;
    Rect around{nearest->cells[0]};
    for (const Cell cell : nearest->cells) around = hull(around, {cell});
    const GoalSet toward(grid_, {{around}});
    plan.toward = &toward;
    plan.is_end = [&](Cell cell) {
      return all.squared_distance(cell) == nearest->squared_distance;
    };
    step(plan, why);
  }

  /// `at_end` is why a path to one of the plan's ends falls short, if it does. Gives its last cell.
  std::optional<Cell> step(SearchPlan plan, PartialReason at_end) {
    // Jumps that settled nothing had the same limit to themselves.
    const std::uint64_t jumped = may_jump(query_) ? std::exchange(path_.expansions, 0) : 0;
    if (may_jump(query_)) path_.algorithm = Algorithm::astar;
    plan.algorithm = path_.algorithm;
    path_.trace = {};
    SearchOutcome outcome =
        search_cells(ground_, plan, frontier_, query_.trace ? &path_.trace : nullptr);
    path_.expansions =
        std::max(path_.expansions + frontier_.expansions(), std::min(jumped, plan.max_expansions));
    is_cut_short_ = outcome.ends.empty() && outcome.stopped_by == PartialReason::search_limit;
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
    const Cell end = trail.back().point.cell;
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
    write(route_of(trail), trail.back().cost, reason);
  }

  void write(const Route& route, Cost cost, PartialReason reason) {
    const bool found = reason == PartialReason::none;
    path_.status = found ? PathStatus::found : PathStatus::partial;
    path_.partial_reason = reason;
    path_.optimal = found && path_.algorithm < Algorithm::classic;
    path_.cost = cost;
    write_route(route, ground_, query_.output, path_);
  }

  const PathQuery& query_;
  const Grid& grid_;
  const FittedIndex* index_;
  QueryScratch& scratch_;
  Frontier& frontier_;
  Ground ground_;
  Ground bare_;  // with nothing to avoid
  Path path_;
  bool is_cut_short_ = false;  // whether the latest search by steps ran out of expansions
};

}  // namespace

bool may_jump(const PathQuery& query) {
  const bool is_free = query.algorithm == Algorithm::automatic ||
                       query.algorithm == Algorithm::jps || query.algorithm == Algorithm::index;
  return is_free && !query.flee && !query.fewest_turns;
}

bool may_use_index(const PathQuery& query) {
  return may_jump(query) && query.algorithm != Algorithm::jps && !query.trace;
}

Result<Path> search_path(const MoverGrid& mover, const PathQuery& query, const FittedIndex* index,
                         QueryScratch& scratch, SearchMeter& meter) {
  std::optional<Ground> threat_ground;
  std::vector<Avoid> avoid;
  if (query.flee) {
    threat_ground.emplace(
        PROWL_TRY(MoverGrid::create(mover.grid(), query.flee->mover).at("mover").at("flee")), avoid,
        Ground::Use::steps, meter);
    // Nobody runs through a threat, but one that is already on top of the mover does not pin it.
    avoid = query.avoid;
    for (const Cell threat : query.flee->cells) {
      const auto is_threat = [&](Cell cell) { return cell == threat; };
      if (!mover.any_body_cell(query.start, is_threat)) avoid.push_back({Rect{threat}});
    }
  }

  QuerySearch searcher(mover, query, query.flee ? avoid : query.avoid, index, scratch, meter);
  if (!query.escape && !searcher.fits_at_start()) {
    Path path = std::move(searcher).take();
    path.status = PathStatus::start_blocked;
    return path;
  }
  if (threat_ground) {
    searcher.flee(*threat_ground, scratch.threats);
  } else if (query.algorithm == Algorithm::direct || query.algorithm == Algorithm::line) {
    searcher.steer();
  } else {
    searcher.seek();
  }
  return std::move(searcher).take();
}

}  // namespace prowl
