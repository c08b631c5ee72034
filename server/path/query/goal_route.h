#pragma once

#include "path/query/router.h"

namespace prowl {

/// About how many cells it takes a look at to list the ends of these goals.
std::int64_t cells_to_list(const Grid& grid, std::span<const Goal> goals);

/// Looks for a cheapest route to a query's goals, or with `ends` to one of those cells instead.
RouteAnswer route_to_goals(Ground& ground, const PathQuery& query, const FittedIndex* index,
                           Router& router, Trace* trace, std::span<const Cell> ends = {});

/// The first of the goals that a mover at this cell has reached.
std::optional<std::size_t> first_goal_met(Ground& ground, std::span<const Goal> goals, Cell cell);

}  // namespace prowl
