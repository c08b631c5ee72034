// The cells at which a path may end. Only those on a goal's border are listed, and those that a
// link leads to, since a path comes to no other first.
#pragma once

#include <functional>
#include <vector>

#include "path/ground.h"

namespace prowl {

struct PathEnd {
  Cell cell;
  Directions inward;  ///< Neighbours that are ends too, listed or not.
};

/// The jumps from an end that lead to cells to which no other end is nearer.
Directions ways_outward(const Grid& grid, const PathEnd& end, Directions moves);

/// Lists the ends of goals, less those that the mover's regions rule out.
class EndLister {
 public:
  /// Replaces `ends`. With no start, the regions rule nothing out.
  EndLister(Ground& ground, std::optional<Cell> start, std::vector<PathEnd>& ends);

  /// Any cell of an area, which may run off the map.
  void add_area(const Rect& area);
  /// Those cells of `box` whose `steps(cell)` is at most `range`, which is not 0. No move may
  /// change that by more than 1.
  void add_range(const Rect& box, int range, const std::function<int(Cell)>& steps);
  /// Those cells of `box` for which `is_end(cell)` holds. It looks at each.
  void add_each(const Rect& box, const std::function<bool(Cell)>& is_end);

 private:
  bool may_reach(Cell cell) const {
    return (regions_ == nullptr ||
            (bounds_.contains(cell) && regions_->of(cell - bounds_.origin) == region_)) &&
           ground_.fits(cell);
  }
  /// The part of a box round a goal that is on the goal's level.
  Rect on_level(const Rect& box) const {
    const Cell middle = box.origin + Cell{box.width / 2, box.height / 2};
    return *overlap(box, ground_.grid().bounds_at(middle));
  }
  template <class IsEnd>
  void add(Cell cell, IsEnd is_end);
  void add_ring(const Rect& block, int range, const std::function<int(Cell)>& steps);

  Ground& ground_;
  const Rect& bounds_;
  const Regions* regions_;  // null if they prove nothing
  RegionId region_ = kNoRegion;
  std::vector<PathEnd>& ends_;
};

}  // namespace prowl
