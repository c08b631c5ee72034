#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "grid/distance.h"
#include "path/query.h"
#include "path/search_meter.h"

namespace prowl {

/// One rectangle of a goal.
struct GoalPart {
  Rect area;
  int range = 0;
  bool line_of_sight = false;
  std::uint32_t goal = 0;
  bool is_hull = false;  ///< Of other parts, in a `GoalSet`.
};

std::vector<GoalPart> parts_of(std::span<const Goal> goals);

/// Goals in a tree of bounding boxes. They are never spelled out cell by cell, so neither their
/// size nor their range adds to the work, and their number adds about its logarithm.
class GoalSet {
 public:
  using CellTest = std::function<bool(Cell)>;

  /// The work of looking at them goes on `meter`, if there is one.
  GoalSet(const Grid& grid, std::vector<GoalPart> parts, SearchMeter* meter = nullptr);

  const Grid& grid() const { return *grid_; }

  /// The cost over open ground of coming within range of a goal, or `ceiling` if that is less.
  Cost open_cost(Cell cell, const StepCosts& costs, Cost ceiling = kInfiniteCost) const {
    return least(ceiling, [&](const GoalPart& part) { return cost_to(part, cell, costs); });
  }
  /// The square of the straight-line distance to the nearest cell of a goal, whatever its range.
  /// It is `kInfiniteCost` if all are on other levels.
  std::int64_t squared_distance(Cell cell) const;

  bool in_range(Cell cell) const;
  /// Some goal, numbered under `below`, that a mover at `cell` has reached.
  std::optional<std::uint32_t> goal_at(Cell cell, std::uint32_t below = kMaxGoals);
  std::optional<std::uint32_t> first_goal_at(Cell cell);

  /// Sets how many more cells lines of sight may cross. Past that, `goal_at` sees nothing.
  void allow_sight(std::int64_t cells) { sight_work_ = -cells; }
  bool out_of_sight_work() const { return sight_work_ > 0; }

  /// Whether `test` holds for a cell near the goals. Each cell within range is tested once, and so
  /// are some beyond. A `margin` takes the place of the ranges. A whole chunk is passed over if
  /// `worth_a_look` fails for one of its cells.
  bool any_near(const CellTest& worth_a_look, const CellTest& test,
                std::optional<int> margin = {}) const;

 private:
  /// A leaf is a part. Any other node has the hull of its parts and their greatest range, its first
  /// child right after it, and its second at `second`.
  struct Node {
    GoalPart part;
    std::size_t second = 0;
  };

  void charge(std::int64_t glances) const {
    if (meter_ != nullptr) meter_->glance(glances);
  }
  void build(std::span<GoalPart> parts);
  bool sees(Cell cell, const GoalPart& part);
  bool any_in(const Rect& block, const CellTest& test, std::optional<int> margin) const;
  Rect box_of(const GoalPart& part, std::optional<int> margin) const;

  /// The hull of several parts counts as being on every level.
  bool is_on_level_of(const GoalPart& part, Cell cell) const {
    const Levels& levels = grid_->levels();
    return levels.are_on_one(cell, part.area.origin) || part.is_hull;
  }
  Cost cost_to(const GoalPart& part, Cell cell, const StepCosts& costs) const {
    const auto measure = [&](Cell offset) {
      return cost_to_range(*grid_, offset, part.range, costs);
    };
    return nearest_in(grid_->topology(), cell, part.area, measure).first;
  }

  template <class Measure>
  std::int64_t least(std::int64_t best, const Measure& measure) const {
    if (nodes_.empty()) return best;
    const std::int64_t bound = measure(nodes_[0].part);
    return nodes_.size() == 1 ? std::min(best, bound) : least_under(0, bound, best, measure);
  }

  template <class Measure>
  std::int64_t least_under(std::size_t node, std::int64_t bound, std::int64_t best,
                           const Measure& measure) const {
    const std::size_t second = nodes_[node].second;
    if (bound >= best || second == 0) return std::min(bound, best);
    charge(2);
    std::pair near{measure(nodes_[node + 1].part), node + 1};
    std::pair far{measure(nodes_[second].part), second};
    if (far < near) std::swap(near, far);
    best = least_under(near.second, near.first, best, measure);
    return least_under(far.second, far.first, best, measure);
  }

  /// Whether `accept` holds for a leaf, where `enter` holds for it and every node above it.
  template <class Enter, class Accept>
  bool any_under(std::size_t node, const Enter& enter, const Accept& accept) const {
    if (node >= nodes_.size() || !enter(nodes_[node].part)) return false;
    if (nodes_[node].second == 0) return accept(nodes_[node].part);
    charge(2);
    return any_under(node + 1, enter, accept) || any_under(nodes_[node].second, enter, accept);
  }

  const Grid* grid_;
  SearchMeter* meter_;
  std::vector<Node> nodes_;
  std::int64_t sight_work_ = -kMaxSightWork;
};

}  // namespace prowl
