#include "sim/hazards/zone_tree.h"

#include <numeric>

namespace prowl {

void ZoneTree::build(std::span<const Bound> bounds) {
  std::vector<std::uint32_t> zones(bounds.size());
  std::iota(zones.begin(), zones.end(), 0);
  nodes_.assign(bounds.empty() ? 0 : 1, {});
  if (!bounds.empty()) fill(0, zones, bounds);
}

void ZoneTree::fill(std::size_t place, std::span<std::uint32_t> zones,
                    std::span<const Bound> bounds) {
  Node node{.bound = bounds[zones.front()], .item = zones.front(), .is_leaf = zones.size() == 1};
  for (const std::uint32_t zone : zones) {
    const auto& [low, high, reach, is_square] = bounds[zone];
    Bound& all = node.bound;
    all = {{std::min(all.low.x, low.x), std::min(all.low.y, low.y)},
           {std::max(all.high.x, high.x), std::max(all.high.y, high.y)},
           std::max(all.reach, reach),
           all.is_square || is_square};
  }
  if (!node.is_leaf) {
    const Vec2 size = node.bound.high - node.bound.low;
    node.splits_x = size.x > size.y;
    const auto middle_of_zone = [&](std::uint32_t zone) {
      const Vec2 middle = (bounds[zone].low + bounds[zone].high) * 0.5;
      return node.splits_x ? middle.x : middle.y;
    };
    const std::size_t half = zones.size() / 2;
    std::ranges::nth_element(zones, zones.begin() + static_cast<std::ptrdiff_t>(half), {},
                             middle_of_zone);
    node.split = middle_of_zone(zones[half]);
    node.item = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(nodes_.size() + 2);
    fill(node.item, zones.first(half), bounds);
    fill(node.item + 1, zones.subspan(half), bounds);
  }
  nodes_[place] = node;
}

}  // namespace prowl
