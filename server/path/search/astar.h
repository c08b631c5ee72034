// The search from cell to cell in exact order, for those who want to watch it or need every cell
// that it passes. Its three forms differ only in what a step costs and in how they estimate the
// rest:
//
//   astar     by the distance over open ground of the cheapest terrain: octile, Manhattan or
//             hexagonal, as the grid moves. That never overestimates, so the path is optimal.
//   dijkstra  not at all.
//   classic   the textbook form: steps of 10 and 14, times the terrain's cost, and 10 times the
//             Manhattan distance, which can overestimate. The trace is in those units.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "path/ground.h"
#include "path/query.h"
#include "path/search/frontier.h"
#include "path/search/goal_set.h"
#include "path/search/search.h"

namespace prowl {

struct SearchPlan {
  Cell start;
  Algorithm algorithm = Algorithm::astar;
  /// Every end is within range of these. If they run out of sight work, the search stops.
  const GoalSet* toward = nullptr;
  std::function<bool(Cell)> is_end;
  /// If given, the search keeps the cell where this is least, and then the cost.
  std::function<std::int64_t(Cell)> shortfall;
  Cost max_cost = kMaxPathCost;  ///< `classic` counts in other units, and ignores it.
  std::uint64_t max_expansions = UINT64_MAX;
  bool all_ties = false;  ///< Go on until every cheapest path is closed.
};

struct SearchOutcome {
  std::vector<Cell> ends;  ///< All at the same cost.
  std::optional<Cell> nearest;
  PartialReason stopped_by = PartialReason::unreachable;  ///< If there are no ends.
};

/// Expands a cell by every move out of it, with no estimate.
inline auto steps_from(Ground& ground, Frontier& frontier) {
  return [&](const Frontier::Visit& visit) {
    ground.for_each_step(visit.cell, [&](Cell next, Cost cost, Direction) {
      frontier.offer(next, visit.g + cost, visit.cell, kNoEstimate);
    });
  };
}

/// Leaves the paths in the frontier.
SearchOutcome search_cells(Ground& ground, const SearchPlan& plan, Frontier& frontier,
                           Trace* trace);

}  // namespace prowl
