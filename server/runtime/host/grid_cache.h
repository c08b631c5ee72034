#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/result.h"
#include "grid/grid.h"

namespace prowl {

/// Gives worlds that are made from the same map the same grid, for as long as one of them holds it.
/// Thread-safe.
class GridCache {
 public:
  Result<std::shared_ptr<const Grid>> get(const GridSpec& spec);
  /// A known grid that is equal to this one, or else this one. It must be at its first revision.
  std::shared_ptr<const Grid> share(std::shared_ptr<const Grid> grid);

 private:
  std::mutex mutex_;
  std::multimap<std::uint64_t, std::weak_ptr<const Grid>> grids_;  // by the hash of their cells
};

}  // namespace prowl
