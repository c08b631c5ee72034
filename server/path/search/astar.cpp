#include "path/search/astar.h"

#include <tuple>

#include "path/search/estimate.h"

namespace prowl {
namespace {

/// `price(next, cost, direction)` is what the search counts for a step of that true cost.
template <class Price, class Estimate>
SearchOutcome search_by(Ground& ground, const SearchPlan& plan, Cost max_cost, Frontier& frontier,
                        const Price& price, const Estimate& estimate) {
  SearchOutcome outcome;
  std::tuple best{kInfiniteCost, kInfiniteCost, Cell{}};
  // Past the limit no end is left to find, though a nearer cell may be.
  SearchLimits limits{plan.shortfall ? kInfiniteCost : max_cost, plan.max_expansions};
  const auto judge = [&](const Frontier::Visit& visit) {
    if (visit.g > max_cost) {
      outcome.stopped_by = PartialReason::cost_limit;
      return Judgement::pass;
    }
    const bool can_stay = visit.cell != plan.start || ground.fits(plan.start);
    if (can_stay && visit.f == visit.g && plan.is_end(visit.cell)) {
      outcome.ends.push_back(visit.cell);
      limits.max_f = max_cost = visit.g;
      return plan.all_ties ? Judgement::pass : Judgement::stop;
    }
    if (can_stay && plan.shortfall) {
      best = std::min(best, {plan.shortfall(visit.cell), visit.g, visit.cell});
      outcome.nearest = std::get<Cell>(best);
    }
    return plan.toward != nullptr && plan.toward->out_of_sight_work() ? Judgement::stop
                                                                      : Judgement::expand;
  };
  frontier.offer(plan.start, 0, plan.start, estimate);
  const Halt halt = search(frontier, limits, judge, [&](const Frontier::Visit& visit) {
    ground.for_each_step(visit.cell, [&](Cell next, Cost cost, Direction direction) {
      frontier.offer(next, visit.g + price(next, cost, direction), visit.cell, estimate);
    });
  });
  if (halt == Halt::cost_limit) outcome.stopped_by = PartialReason::cost_limit;
  if (halt == Halt::budget || halt == Halt::stopped)
    outcome.stopped_by = PartialReason::search_limit;
  return outcome;
}

SearchOutcome search_classic(Ground& ground, const SearchPlan& plan, Frontier& frontier,
                             Trace* trace) {
  // A point is a sixteenth of a unit, so that 14 of them overflow no sooner than a real step.
  constexpr int kPointsPerUnit = 16;
  constexpr Cost kPoint = kUnitCost / kPointsPerUnit;
  const auto price = [&ground](Cell to, Cost cost, Direction direction) {
    if (!ground.grid().is_diagonal(direction)) return 10 * (cost / kPointsPerUnit);
    return (14 * (ground.mover().step_cost(to, 0) / kPointsPerUnit)) +
           (10 * (ground.penalty(to) / kPointsPerUnit));
  };
  // A diagonal priced as two straight steps makes the open distance the Manhattan distance.
  const GoalEstimate manhattan(*plan.toward, {10 * kPoint, 20 * kPoint}, nullptr);
  frontier.begin(ground.grid().bounds(), trace, kPointsPerUnit);
  // What counts as 14/16 may truly cost 2, and the true cost must not overflow either.
  return search_by(ground, plan, kMaxPathCost / 32 * 14, frontier, price, manhattan);
}

}  // namespace

SearchOutcome search_cells(Ground& ground, const SearchPlan& plan, Frontier& frontier,
                           Trace* trace) {
  if (plan.algorithm == Algorithm::classic) return search_classic(ground, plan, frontier, trace);
  const Grid& grid = ground.grid();
  const auto true_cost = [](Cell, Cost cost, Direction) { return cost; };
  frontier.begin(grid.bounds(), trace);
  if (plan.algorithm == Algorithm::dijkstra) {
    return search_by(ground, plan, plan.max_cost, frontier, true_cost, kNoEstimate);
  }
  ground.meter().glance(4 * std::ssize(grid.link_steps()));
  const GoalEstimate estimate(*plan.toward, ground.mover().cheapest_steps(), &ground.mover());
  return search_by(ground, plan, plan.max_cost, frontier, true_cost, estimate);
}

}  // namespace prowl
