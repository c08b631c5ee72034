#include "path/index/hub_labels.h"

#include <algorithm>

#include "path/index/hub_order.h"
#include "path/prefetch.h"

namespace prowl {
namespace {

/// A binary search with no branch to guess wrong. A label is never empty.
const LabelEntry* find_entry(const HubLabel& label, std::uint32_t hub) {
  const LabelEntry* entry = label.data();
  for (std::size_t count = label.size(); count > 1; count -= count / 2) {
    entry += static_cast<std::size_t>(entry[count / 2].hub <= hub) * (count / 2);
  }
  return entry->hub == hub ? entry : nullptr;
}

class HubLabels final : public CornerTable {
 public:
  explicit HubLabels(Labels labels) : labels_(std::move(labels)) {}

  void find_chain(const CornerGraph& graph, std::span<const Hop> from, std::span<const Hop> to,
                  TableScratch& scratch, SearchMeter& /*meter*/, CornerChain& best) const override {
    const Side start{from, labels_.to_hubs()};
    const Side goal{to, labels_.from_hubs()};
    for (const Side& side : {start, goal}) {
      for (const Hop& hop : side.hops) prefetch(side.labels[hop.corner].data());
    }
    scratch.sides[0].begin(labels_.from_hubs().size());
    const auto [cost, hub] = from.size() < to.size() ? meet(start, goal, scratch.sides[0].costs)
                                                     : meet(goal, start, scratch.sides[0].costs);
    if (cost >= best.cost) return;
    best.cost = cost;
    Route& corners = best.corners;
    corners.clear();
    append_way(graph, start, hub, corners);
    const auto half = std::ssize(corners);
    append_way(graph, goal, hub, corners);
    // The second half runs backward, so each flag moves to the other end of its link.
    for (auto point = corners.begin() + half; point + 1 != corners.end(); ++point) {
      point->by_link = point[1].by_link;
    }
    corners.pop_back();
    std::reverse(corners.begin() + half, corners.end());
  }

  void measure_from(std::span<const Hop> from, TableScratch& scratch,
                    SearchMeter& /*meter*/) const override {
    TableScratch::Costs& hubs = scratch.sides[0];
    for (TableScratch::Costs& side : scratch.sides) side.begin(labels_.from_hubs().size());
    for (const Hop& hop : from) {
      for (const LabelEntry& entry : labels_.to_hubs()[hop.corner]) {
        hubs.write(entry.hub, std::min(hubs.costs[entry.hub], hop.cost + entry.distance));
      }
    }
  }

  Cost cost_to(std::uint32_t corner, TableScratch& scratch) const override {
    if (scratch.sides[1].costs[corner] != kOutOfReach) return scratch.sides[1].costs[corner];
    Cost least = kOutOfReach;
    for (const LabelEntry& entry : labels_.from_hubs()[corner]) {
      least = std::min(least, scratch.sides[0].costs[entry.hub] + entry.distance);
    }
    if (least < kOutOfReach) scratch.sides[1].write(corner, least);
    return least;
  }

  std::size_t bytes() const override { return labels_.bytes; }

 private:
  struct Side {
    std::span<const Hop> hops;
    std::span<const HubLabel> labels;
  };

  /// The least cost, and its hub.
  static std::pair<Cost, std::uint32_t> meet(const Side& fewer, const Side& more,
                                             std::span<Cost> costs) {
    for (const Hop hop : fewer.hops) {
      for (const LabelEntry& entry : fewer.labels[hop.corner]) {
        costs[entry.hub] = std::min(costs[entry.hub], hop.cost + entry.distance);
      }
    }
    std::pair<Cost, std::uint32_t> best{kOutOfReach, 0};
    for (const Hop hop : more.hops) {
      for (const LabelEntry& entry : more.labels[hop.corner]) {
        const Cost total = hop.cost + entry.distance + costs[entry.hub];
        if (total < best.first) [[unlikely]] {
          best = {total, entry.hub};
        }
      }
    }
    for (const Hop& hop : fewer.hops) {
      for (const LabelEntry& entry : fewer.labels[hop.corner]) costs[entry.hub] = kOutOfReach;
    }
    return best;
  }

  /// Appends the corners from the best of a side's hops to a hub.
  void append_way(const CornerGraph& graph, const Side& side, std::uint32_t hub,
                  Route& corners) const {
    Hop best{kOutOfReach};
    NextWaypoint next;
    for (const Hop& hop : side.hops) {
      const LabelEntry* entry = find_entry(side.labels[hop.corner], hub);
      if (entry == nullptr || hop.cost + entry->distance >= best.cost) continue;
      best = {hop.cost + entry->distance, hop.corner};
      next = entry->next;
    }
    corners.push_back({graph.cell_of(best.corner)});
    for (; next.waypoint != NextWaypoint::kNone; next = labels_.waypoints[next.waypoint].next) {
      corners.push_back({labels_.waypoints[next.waypoint].cell, next.by_link});
    }
  }

  Labels labels_;
};

}  // namespace

std::unique_ptr<CornerTable> build_hub_labels(const CornerGraph& graph, std::size_t max_bytes,
                                              SearchMeter& meter) {
  Labeller labeller(graph, meter);
  const std::size_t samples = graph.size() * kSampleBytesPerCorner;
  const auto has_room = [&] { return labeller.bytes() + samples <= max_bytes; };
  std::vector<CornerEdge> edges;
  for (std::uint32_t corner = 0; corner < graph.size(); ++corner) {
    graph.find_edges(corner, edges, meter);
    labeller.add_corner(edges);
    if (!has_room()) return nullptr;
  }
  const auto make_hub = [&](std::uint32_t corner) {
    labeller.make_hub(corner);
    return has_room();
  };
  if (!pick_hubs(labeller, make_hub)) return nullptr;
  return std::make_unique<HubLabels>(std::move(labeller).take_labels());
}

}  // namespace prowl
