#pragma once

#include <optional>
#include <span>

#include "base/result.h"
#include "grid/grid.h"
#include "path/query.h"

namespace prowl {

Status check_goals(const Grid& grid, std::span<const Goal> goals);
Status check_avoid(const Grid& grid, std::span<const Avoid> avoid);
Status check_max_cost(std::optional<double> max_cost);

/// Checks all but the movers, which `MoverGrid::create` does.
Status check_query(const Grid& grid, const PathQuery& query);

/// A millionth of a step: limits allow this much, so that a printed cost serves as one.
inline constexpr Cost kCostTolerance = kUnitCost / 1'000'000;

/// The greatest cost that a checked `max_cost` lets through.
inline Cost cost_limit(std::optional<double> max_cost) {
  return max_cost ? to_cost(*max_cost) + kCostTolerance : kMaxPathCost;
}

}  // namespace prowl
