#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "brain/behavior.h"

namespace prowl {

/// The states that one search may expand.
inline constexpr int kMaxPlanStates = 2'000;

struct PlanningProblem {
  const Planner* planner = nullptr;
  std::uint64_t facts = 0;
  std::uint64_t banned = 0;  ///< The steps that it may not use.
  std::size_t goal = 0;

  friend auto operator<=>(const PlanningProblem&, const PlanningProblem&) = default;
};

struct Plan {
  enum class Outcome : std::uint8_t { found, impossible, too_hard };

  Outcome outcome = Outcome::impossible;
  std::vector<std::uint8_t> steps;
  std::uint64_t cost = 0;
};

/// A cheapest plan, by A*. It depends on the problem alone.
Plan find_plan(const PlanningProblem& problem);

/// The facts that hold, and the goals whose `if` does, as sets.
std::uint64_t facts_of(const Planner& planner, const Scope& scope);
std::uint16_t allowed_goals_of(const Planner& planner, const Scope& scope);

/// The plans found so far, so that equal problems share one. Clear it when a brain is unloaded.
///
/// Threads that decide at once each have their own, which also reads a shared one. They hand their
/// finds over once all are done.
class Plans {
 public:
  Plans() = default;
  explicit Plans(const Plans* shared) : shared_(shared) {}

  /// Valid until the next call.
  const Plan& solve(const PlanningProblem& problem);
  void absorb(Plans& finds);
  void clear() { known_.clear(); }

  std::uint64_t searches() const { return searches_; }

 private:
  const Plans* shared_ = nullptr;
  std::map<PlanningProblem, Plan> known_;  // looked up, never walked
  std::uint64_t searches_ = 0;
};

}  // namespace prowl
