#pragma once

#include <vector>

#include "path/ground.h"

namespace prowl {

/// What it would cost to get from one cell to others by way of portals (see
/// grid/layer/cost_floor.h), with no walls and on the usual terrain. It works on four at a time,
/// and rounds down.
class PortalBound {
 public:
  /// Follows the portals from `from`, for as long as they might be on a way to `toward`.
  void begin(Ground& ground, Cell from, Cell toward);

  /// Takes a point of the lattice, after stitching. A path that takes no portal may be cheaper.
  Cost to(Cell point) const {
    constexpr float kRoundedDown = 0.9999F * static_cast<float>(kUnitCost);
    const auto [x, y] = point - origin_;
    return static_cast<Cost>(least_to(static_cast<float>(x), static_cast<float>(y)) * kRoundedDown);
  }

 private:
  using Four = float __attribute__((vector_size(16)));
  /// Points relative to the origin.
  struct Points {
    Four x;
    Four y;
    Four cost;
  };

  static Four lesser(Four a, Four b) { return a < b ? a : b; }
  static Four greater(Four a, Four b) { return a > b ? a : b; }
  static float least_of(Four four) {
    return std::min(std::min(four[0], four[1]), std::min(four[2], four[3]));
  }
  Four walks(const Points& points, float x, float y) const {
    const Four dx = points.x - x;
    const Four dy = points.y - y;
    const Four across = greater(dx, -dx);
    const Four down = greater(dy, -dy);
    const Four walk = (greater(across, down) * straight_) + (lesser(across, down) * slant_);
    return is_hex_ ? greater(walk, greater(dx + dy, -dx - dy) * straight_) : walk;
  }
  float least_to(float x, float y) const {
    Four least = Four{} + horizon_;
    for (const Points& exits : exits_) least = lesser(least, exits.cost + walks(exits, x, y));
    return least_of(least);
  }
  void add_exit(std::size_t number, float x, float y, float cost);

  Cell origin_;
  bool is_hex_ = false;
  float straight_ = 1;
  float slant_ = 0;             // what a diagonal adds to a straight step
  float horizon_ = 0;           // no portal that was not followed is left sooner
  std::vector<Points> mouths_;  // each at the cost of leaving it
  std::vector<Four> fares_;
  std::vector<Points> exits_;
};

}  // namespace prowl
