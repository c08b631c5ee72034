#pragma once

#include <vector>

#include "base/result.h"
#include "grid/grid.h"
#include "path/frontier.h"
#include "path/query.h"

namespace prowl {

/// Answers path queries on any grid. It holds only scratch memory, so keep one per thread; an
/// answer never depends on the queries before it.
class Pathfinder {
 public:
  /// Fails only for a malformed query. "No path" is an answer.
  Result<Path> find(const Grid& grid, const PathQuery& query);

 private:
  std::vector<Cell> search(const Grid& grid, const PathQuery& query, Path& path);

  Frontier frontier_;
  std::vector<Cell> goals_;  // those of the query that are worth looking for
};

}  // namespace prowl
