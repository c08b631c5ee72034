#pragma once

#include "base/result.h"
#include "path/query/router.h"
#include "path/search/frontier.h"

namespace prowl {

/// What one query after another reuses.
struct QueryScratch {
  Router router;
  Frontier cells;
  Frontier threats;  ///< Of a query that flees.
};

/// Whether a checked query is answered by jumps.
bool may_jump(const PathQuery& query);
/// Whether an index that fits would have a part in that.
bool may_use_index(const PathQuery& query);

/// Answers a checked query, with any options. `mover` is the query's, and `index` may be null.
Result<Path> search_path(const MoverGrid& mover, const PathQuery& query, const FittedIndex* index,
                         QueryScratch& scratch, SearchMeter& meter);

}  // namespace prowl
