#pragma once

#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "prowl/v1/path.pb.h"

namespace prowl {

/// The answer to a path query. "No path" is an answer too.
struct FoundPath {
  v1::PathStatus status = v1::PATH_STATUS_UNSPECIFIED;
  double cost = 0;
  std::vector<Cell> cells;     ///< Start first. Empty unless found or partial.
  std::uint64_t revision = 0;  ///< Of the grid that it holds for.
  v1::Path details;            ///< All that the server said, but for the cells.
  std::vector<int> levels;     ///< The level of each of `cells`.

  bool found() const { return status == v1::PATH_STATUS_FOUND; }
};

}  // namespace prowl
