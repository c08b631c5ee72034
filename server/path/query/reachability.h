// What the regions can tell about a query before any search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "path/ground.h"
#include "path/search/goal_set.h"

namespace prowl {

/// The cells that a mover might get to. It certainly cannot get to any other.
class Reachability {
 public:
  /// Without a start, every cell where the mover fits.
  Reachability(Ground& ground, std::optional<Cell> start)
      : Reachability(ground, start, ground.mover().regions()) {}
  /// The same, by regions that the mover keeps to. They may be null.
  Reachability(Ground& ground, std::optional<Cell> start, const Regions* regions);

  bool has(Cell cell) const {
    return (!regions_ || has_region(region_of(cell))) && ground_->fits(cell);
  }

  /// Whether any is within range of a goal.
  bool any_in_range(const GoalSet& goals) const;
  /// False only if no goal is reached at any of them.
  bool may_reach(GoalSet& goals) const;

  /// Those that are nearest to a goal in a straight line.
  struct Nearest {
    std::int64_t squared_distance = 0;
    std::vector<Cell> cells;  ///< Row by row.
  };
  std::optional<Nearest> nearest_to(const GoalSet& goals) const;

 private:
  RegionId region_of(Cell cell) const { return all_->of(cell - ground_->grid().bounds().origin); }
  bool has_region(RegionId region) const { return std::ranges::binary_search(*regions_, region); }
  bool any_near(const GoalSet& goals, const GoalSet::CellTest& test,
                std::optional<int> margin = {}) const;

  Ground* ground_;
  const Regions* all_;                            // null if the mover has none
  std::optional<std::vector<RegionId>> regions_;  // sorted; absent if they prove nothing
};

}  // namespace prowl
