#pragma once

#include "base/result.h"
#include "path/frontier.h"
#include "path/query.h"
#include "path/search_meter.h"

namespace prowl {

/// Answers a checked query from cell to cell, with any options, by `path.algorithm`. The second
/// frontier is for the threats of a query that flees.
Status plan_journey(const Grid& grid, const PathQuery& query, Frontier& frontier,
                    Frontier& threat_frontier, SearchMeter& meter, Path& path);

}  // namespace prowl
