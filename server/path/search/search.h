// The best-first search that every query's path or area, and every NPC's path, comes from.
//
// It takes the most promising node from a *frontier*, has it *judged* against the goal, and
// *expands* it, which offers its successors to the frontier with an estimate of the rest. All its
// state is in the frontier, so one that has run out of budget goes on from there when it is called
// again.
#pragma once

#include <cstdint>

#include "grid/cost.h"

namespace prowl {

/// A judge may tighten these as it finds paths.
struct SearchLimits {
  Cost max_f = kInfiniteCost;
  std::uint64_t max_expansions = UINT64_MAX;  ///< Since the search began.
};

enum class Judgement : std::uint8_t { expand, pass, stop };

/// Why a search returned.
enum class Halt : std::uint8_t { stopped, exhausted, cost_limit, budget };

template <class Nodes, class Judge, class Expand>
[[gnu::always_inline]] inline Halt search(Nodes& frontier, const SearchLimits& limits, Judge judge,
                                          Expand expand) {
  while (const auto f = frontier.least_f()) {
    if (*f > limits.max_f) return Halt::cost_limit;
    if (frontier.expansions() >= limits.max_expansions) return Halt::budget;
    const auto node = frontier.close_next();
    const Judgement judgement = judge(node);
    if (judgement == Judgement::stop) return Halt::stopped;
    if (judgement == Judgement::expand) expand(node);
  }
  return Halt::exhausted;
}

}  // namespace prowl
