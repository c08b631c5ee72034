#pragma once

#include <cstdint>
#include <optional>

#include "base/result.h"
#include "grid/grid.h"
#include "path/query/area_query.h"
#include "path/query/query_search.h"

namespace prowl {

/// Answers path queries on any grid. It holds only scratch memory, so keep one per thread; an
/// answer never depends on the queries before it.
///
/// Each call fails only for a query that is malformed or past a limit. "No path" is an answer.
class Pathfinder {
 public:
  /// For a mover that is not on foot, it works out the chunks that it comes to, and knows no
  /// regions but those of feet.
  Result<Path> find(const Grid& grid, const PathQuery& query);
  /// `mover` is the query's own, with its layer. An `index` must have been fitted to it, and may
  /// change the route but never its cost.
  Result<Path> find(const MoverGrid& mover, const PathQuery& query,
                    const FittedIndex* index = nullptr);

  Result<ReachableArea> reachable_area(const Grid& grid, const ReachQuery& query);
  /// Any cell of the reachable area, however large, with equal chances. None if it is empty.
  Result<std::optional<ReachedCell>> random_reachable(const Grid& grid, const ReachQuery& query,
                                                      std::uint64_t seed);
  Result<GoalField> field(const Grid& grid, const FieldQuery& query);
  /// The first, row by row, of equally near cells. None if the mover fits nowhere.
  Result<std::optional<Cell>> nearest_open(const Grid& grid, const NearestQuery& query);
  /// As in grid/sight.h, but checked and metered.
  Result<bool> sees(const Grid& grid, Cell from, Cell to);
  Result<std::vector<Cell>> view(const Grid& grid, Cell from, int range);

  /// Counts the work of all of these. Call them inside its `run` to bound or cancel them.
  SearchMeter& meter() { return meter_; }

 private:
  SearchMeter meter_;
  QueryScratch scratch_;
};

}  // namespace prowl
