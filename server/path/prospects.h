// What the regions can tell about a query before any search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/goal_set.h"
#include "path/ground.h"

namespace prowl {

/// The cells that a mover might get to. It certainly cannot get to any other.
class Prospects {
 public:
  /// Without a start, every cell where the mover fits.
  Prospects(QueryGround& ground, std::optional<Cell> start);

  bool has(Cell cell) const {
    return (!regions_ || has_region(ground_->grid().region(cell))) && ground_->fits(cell);
  }

  /// Whether any is within range of a goal.
  bool any_in_range(const GoalSet& goals) const;
  /// False only if no goal is reached at any of them.
  bool may_reach(GoalSet& goals) const;

  /// Those that are nearest to a goal in a straight line.
  struct Nearest {
    std::int64_t squared_distance = 0;
    Cell first;  ///< Row by row.
    Rect hull;
  };
  std::optional<Nearest> nearest_to(const GoalSet& goals) const;

 private:
  bool has_region(RegionId region) const { return std::ranges::binary_search(*regions_, region); }
  bool any_near(const GoalSet& goals, const GoalSet::CellTest& test,
                std::optional<int> margin = {}) const;

  QueryGround* ground_;
  std::optional<std::vector<RegionId>> regions_;  // sorted; absent if they prove nothing
};

}  // namespace prowl
