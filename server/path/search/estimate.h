// A path either takes no short cut, and costs at least the open distance to a goal; or it walks to
// the mouth of a short cut, and from there costs at least the least that any short cut and the open
// distance from its far end add up to. A short cut is a link that is cheaper than open ground
// between its ends, which a door is not. The lesser of the two bounds falls by no more than the
// cost of any step, so a closed cell is final.
#pragma once

#include "grid/mover.h"
#include "path/search/goal_set.h"

namespace prowl {

/// A lower bound on the cost from a cell to the goals, if no step costs less than `costs`.
class GoalEstimate {
 public:
  /// With no `mover`, it allows for no links.
  GoalEstimate(const GoalSet& goals, const StepCosts& costs, const MoverGrid* mover);

  Cost operator()(Cell cell) const {
    const Cost direct = goals_->open_cost(cell, costs_);
    if (direct <= from_mouth_) return direct;
    return from_mouth_ + mouths_.open_cost(cell, costs_, direct - from_mouth_);
  }

 private:
  const GoalSet* goals_;
  StepCosts costs_;
  GoalSet mouths_;
  Cost from_mouth_ = kInfiniteCost;
};

}  // namespace prowl
