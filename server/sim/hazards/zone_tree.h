#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/spatial/plane.h"

namespace prowl {

/// Finds the zone that a point is deepest in, and looks at few others however many overlap.
class ZoneTree {
 public:
  /// A point is no deeper in a zone than its `reach`, less how far it is from the box.
  struct Bound {
    Vec2 low;
    Vec2 high;
    double reach = 0;
    bool is_square = false;  ///< That distance is the larger of those on the two axes.
  };

  /// Takes one for each zone.
  void build(std::span<const Bound> bounds);

  /// The greatest `depth_in(zone)`, or `least` if that is more.
  template <class DepthIn>
  double deepest(Vec2 point, double least, DepthIn depth_in) const {
    if (nodes_.empty()) return least;
    std::array<std::uint32_t, kMaxHeight> pending;
    pending[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      const Node& node = nodes_[pending[--count]];
      // The slack keeps rounding from making the answer depend on the shape of the tree.
      const double room = node.bound.reach - least + 1e-6;
      if (room <= 0 || squared_distance(node.bound, point) >= room * room) continue;
      if (node.is_leaf) {
        least = std::max(least, depth_in(node.item));
        continue;
      }
      const bool is_past = (node.splits_x ? point.x : point.y) > node.split;
      pending[count++] = node.item + (is_past ? 0 : 1);
      pending[count++] = node.item + (is_past ? 1 : 0);
    }
    return least;
  }

 private:
  static constexpr std::size_t kMaxHeight = 34;

  struct Node {
    Bound bound;
    double split = 0;
    std::uint32_t item = 0;  // a zone, or the first of its two children
    bool is_leaf = false;
    bool splits_x = false;
  };

  static double squared_distance(const Bound& bound, Vec2 point) {
    const double x = std::max({bound.low.x - point.x, point.x - bound.high.x, 0.0});
    const double y = std::max({bound.low.y - point.y, point.y - bound.high.y, 0.0});
    return bound.is_square ? std::max(x * x, y * y) : (x * x) + (y * y);
  }

  void fill(std::size_t place, std::span<std::uint32_t> zones, std::span<const Bound> bounds);

  std::vector<Node> nodes_;
};

}  // namespace prowl
