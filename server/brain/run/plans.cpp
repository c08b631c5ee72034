#include "brain/run/plans.h"

#include <algorithm>
#include <array>
#include <bit>
#include <queue>
#include <tuple>
#include <unordered_map>

namespace prowl {
namespace {

constexpr std::size_t kMaxKnownPlans = 16'384;
constexpr std::uint64_t kNever = UINT64_MAX;

bool is_banned(const PlanningProblem& problem, std::size_t step) {
  return ((problem.banned >> step) & 1U) != 0;
}

/// A lower bound on the cost to come: the dearest of the unmet facts, each at the price of the
/// cheapest step that gives it. Counting unmet facts would overestimate, since one step can give
/// several.
class Estimate {
 public:
  explicit Estimate(const PlanningProblem& problem)
      : wants_(problem.planner->goals[problem.goal].wants) {
    prices_.fill(kNever);
    for (std::size_t i = 0; i < problem.planner->steps.size(); ++i) {
      const Planner::Step& step = problem.planner->steps[i];
      if (is_banned(problem, i)) continue;
      for (auto given = step.gives.named & ~(step.gives.values ^ wants_.values); given != 0;
           given &= given - 1) {
        std::uint64_t& price = prices_[std::countr_zero(given)];
        price = std::min(price, step.cost);
      }
    }
  }

  std::uint64_t operator()(std::uint64_t facts) const {
    std::uint64_t dearest = 0;
    for (auto unmet = (facts ^ wants_.values) & wants_.named; unmet != 0; unmet &= unmet - 1) {
      dearest = std::max(dearest, prices_[std::countr_zero(unmet)]);
    }
    return dearest;
  }

 private:
  Planner::Pattern wants_;
  std::array<std::uint64_t, 64> prices_{};
};

/// The facts that the goal depends on, through any chain of steps. The rest cannot matter.
std::uint64_t relevant_facts(const PlanningProblem& problem) {
  std::uint64_t relevant = problem.planner->goals[problem.goal].wants.named;
  for (std::uint64_t before = 0; std::exchange(before, relevant) != relevant;) {
    for (const Planner::Step& step : problem.planner->steps) {
      if ((step.gives.named & relevant) != 0) relevant |= step.needs.named;
    }
  }
  return relevant;
}

}  // namespace

Plan find_plan(const PlanningProblem& problem) {
  struct Arrival {
    std::uint64_t cost;
    std::uint64_t from;
    std::uint8_t step;
  };
  using Entry = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>;  // f, h and the facts

  const std::vector<Planner::Step>& steps = problem.planner->steps;
  const Estimate estimate(problem);
  const std::uint64_t relevant = relevant_facts(problem);
  const std::uint64_t start = problem.facts & relevant;
  std::unordered_map<std::uint64_t, Arrival> arrivals = {{start, {}}};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  if (estimate(start) != kNever) open.emplace(estimate(start), estimate(start), start);

  for (int expanded = 0; !open.empty();) {
    const auto [f, h, facts] = open.top();
    open.pop();
    const std::uint64_t cost = arrivals[facts].cost;
    if (f - h != cost) continue;
    if (h == 0) {
      Plan plan{Plan::Outcome::found, {}, cost};
      for (auto at = facts; at != start; at = arrivals[at].from)
        plan.steps.push_back(arrivals[at].step);
      std::ranges::reverse(plan.steps);
      return plan;
    }
    if (++expanded > kMaxPlanStates) return {Plan::Outcome::too_hard};
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (is_banned(problem, i) || !steps[i].needs.holds_in(facts)) continue;
      const std::uint64_t next = steps[i].gives.applied_to(facts) & relevant;
      const std::uint64_t rest = estimate(next);
      if (rest == kNever) continue;
      const Arrival arrival{cost + steps[i].cost, facts, static_cast<std::uint8_t>(i)};
      const auto [known, is_first] = arrivals.try_emplace(next, arrival);
      if (!is_first && known->second.cost <= arrival.cost) continue;
      known->second = arrival;
      open.emplace(arrival.cost + rest, rest, next);
    }
  }
  return {};
}

std::uint64_t facts_of(const Planner& planner, const Scope& scope) {
  std::uint64_t facts = 0;
  for (std::size_t i = 0; i < planner.facts.size(); ++i) {
    if (scope.holds(planner.facts[i].test)) facts |= std::uint64_t{1} << i;
  }
  return facts;
}

std::uint16_t allowed_goals_of(const Planner& planner, const Scope& scope) {
  std::uint16_t goals = 0;
  for (std::size_t i = 0; i < planner.goals.size(); ++i) {
    if (scope.allows(planner.goals[i].allowed)) goals |= 1U << i;
  }
  return goals;
}

const Plan& Plans::solve(const PlanningProblem& problem) {
  for (const Plans* plans : {shared_, static_cast<const Plans*>(this)}) {
    if (plans == nullptr) continue;
    const auto known = plans->known_.find(problem);
    if (known != plans->known_.end()) return known->second;
  }
  if (known_.size() >= kMaxKnownPlans) known_.clear();
  ++searches_;
  return known_[problem] = find_plan(problem);
}

void Plans::absorb(Plans& finds) {
  if (known_.size() + finds.known_.size() > kMaxKnownPlans) known_.clear();
  known_.merge(finds.known_);
  finds.known_.clear();
}

}  // namespace prowl
