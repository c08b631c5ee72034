#include "path/query/reachability.h"

#include <algorithm>

namespace prowl {

Reachability::Reachability(Ground& ground, std::optional<Cell> start, const Regions* regions)
    : ground_(&ground), all_(regions) {
  if (!start || all_ == nullptr) return;
  regions_.emplace();
  if (region_of(*start) != kNoRegion) {
    regions_->push_back(region_of(*start));
    return;
  }
  // A wall is in no region, and may have a different one on each side.
  ground.for_each_step(*start,
                       [&](Cell next, Cost, Direction) { regions_->push_back(region_of(next)); });
  std::ranges::sort(*regions_);
}

bool Reachability::any_near(const GoalSet& goals, const GoalSet::CellTest& test,
                            std::optional<int> margin) const {
  const auto worth_a_look = [this](Cell cell) {
    return all_ == nullptr ||
           std::ranges::any_of(all_->in_chunk(chunk_of(cell - ground_->grid().bounds().origin)),
                               [this](RegionId region) { return !regions_ || has_region(region); });
  };
  return goals.any_near(worth_a_look, test, margin);
}

bool Reachability::any_in_range(const GoalSet& goals) const {
  return any_near(goals, [&](Cell cell) { return has(cell) && goals.in_range(cell); });
}

bool Reachability::may_reach(GoalSet& goals) const {
  // Enough to prove that a walled-in target cannot be seen from a bowshot away. A longer look
  // could cost more than the search that it is meant to spare.
  constexpr std::int64_t kGlance = 100'000;
  goals.allow_sight(kGlance);
  const bool may = any_near(goals, [&](Cell cell) {
    return has(cell) && (goals.goal_at(cell) || goals.out_of_sight_work());
  });
  goals.allow_sight(kMaxSightWork);
  return may;
}

std::optional<Reachability::Nearest> Reachability::nearest_to(const GoalSet& goals) const {
  const Grid& grid = ground_->grid();
  const auto row_order = [&](Cell cell) { return pack(cell - grid.bounds().origin); };
  std::optional<Nearest> best;
  const auto consider = [&](Cell cell) {
    if (!has(cell)) return false;
    const std::int64_t distance = goals.squared_distance(cell);
    if (distance == kInfiniteCost) return false;
    if (!best || distance < best->squared_distance) best = {distance};
    if (distance == best->squared_distance) best->cells.push_back(cell);
    return false;
  };
  for (int margin = 0;; margin = (2 * margin) + 1) {
    best.reset();
    any_near(goals, consider, margin);
    // A cell beyond the margin is further than this. Shifted lines lie closer than one step.
    const std::int64_t sure = grid.topology().is_shifted() ? margin * 2 / 3 : margin;
    if (best && best->squared_distance <= sure * sure) break;
    if (margin >= std::max(grid.bounds().width, grid.bounds().height)) break;
  }
  if (best) std::ranges::sort(best->cells, {}, row_order);
  return best;
}

}  // namespace prowl
