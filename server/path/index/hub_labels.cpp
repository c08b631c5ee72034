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

class HubLabels final : public SubgoalTable {
 public:
  explicit HubLabels(Labels labels) : labels_(std::move(labels)) {}

  void find_chain(const SubgoalGraph& graph, std::span<const Hop> from, std::span<const Hop> to,
                  TableScratch& scratch, SearchMeter& /*meter*/,
                  SubgoalChain& best) const override {
    const Side start{from, labels_.to_hubs()};
    const Side goal{to, labels_.from_hubs()};
    for (const Side& side : {start, goal}) {
      for (const Hop& hop : side.hops) prefetch_memory(side.labels[hop.subgoal].data());
    }
    scratch.sides[0].begin(labels_.from_hubs().size());
    const bool has_fewer_starts = from.size() < to.size();
    const Side& fewer = has_fewer_starts ? start : goal;
    const Meeting meeting = meet(fewer, has_fewer_starts ? goal : start, scratch.sides[0].costs);
    if (meeting.cost >= best.cost) return;
    best.cost = meeting.cost;
    const std::array ways = {meeting.way, way_to(fewer, meeting.way.entry->hub)};
    Route& subgoals = best.subgoals;
    subgoals.clear();
    append_way(graph, ways[has_fewer_starts ? 1 : 0], subgoals);
    const auto half = std::ssize(subgoals);
    append_way(graph, ways[has_fewer_starts ? 0 : 1], subgoals);
    // The second half runs backward, so each flag moves to the other end of its link.
    for (auto point = subgoals.begin() + half; point + 1 != subgoals.end(); ++point) {
      point->by_link = point[1].by_link;
    }
    subgoals.pop_back();
    std::reverse(subgoals.begin() + half, subgoals.end());
  }

  void measure_from(std::span<const Hop> from, TableScratch& scratch,
                    SearchMeter& /*meter*/) const override {
    TableScratch::Costs& hubs = scratch.sides[0];
    for (TableScratch::Costs& side : scratch.sides) side.begin(labels_.from_hubs().size());
    for (const Hop& hop : from) {
      for (const LabelEntry& entry : labels_.to_hubs()[hop.subgoal]) {
        hubs.write(entry.hub, std::min(hubs.costs[entry.hub], hop.cost + entry.distance));
      }
    }
  }

  Cost cost_to(std::uint32_t subgoal, TableScratch& scratch) const override {
    if (scratch.sides[1].costs[subgoal] != kOutOfReach) return scratch.sides[1].costs[subgoal];
    Cost least = kOutOfReach;
    for (const LabelEntry& entry : labels_.from_hubs()[subgoal]) {
      least = std::min(least, scratch.sides[0].costs[entry.hub] + entry.distance);
    }
    if (least < kOutOfReach) scratch.sides[1].write(subgoal, least);
    return least;
  }

  std::size_t bytes() const override { return labels_.bytes; }

 private:
  struct Side {
    std::span<const Hop> hops;
    std::span<const HubLabel> labels;
  };

  /// From a subgoal to one of its hubs.
  struct HubWay {
    std::uint32_t subgoal = 0;
    const LabelEntry* entry = nullptr;
  };
  struct Meeting {
    Cost cost = kOutOfReach;
    HubWay way;  // on the side that has more hops
  };

  static Meeting meet(const Side& fewer, const Side& more, std::span<Cost> costs) {
    for (const Hop hop : fewer.hops) {
      for (const LabelEntry& entry : fewer.labels[hop.subgoal]) {
        costs[entry.hub] = std::min(costs[entry.hub], hop.cost + entry.distance);
      }
    }
    Meeting best;
    for (const Hop hop : more.hops) {
      for (const LabelEntry& entry : more.labels[hop.subgoal]) {
        const Cost total = hop.cost + entry.distance + costs[entry.hub];
        if (total < best.cost) [[unlikely]] {
          best = {total, {hop.subgoal, &entry}};
        }
      }
    }
    for (const Hop& hop : fewer.hops) {
      for (const LabelEntry& entry : fewer.labels[hop.subgoal]) costs[entry.hub] = kOutOfReach;
    }
    return best;
  }

  /// From the best of a side's hops.
  static HubWay way_to(const Side& side, std::uint32_t hub) {
    Meeting best;
    for (const Hop& hop : side.hops) {
      const LabelEntry* entry = find_entry(side.labels[hop.subgoal], hub);
      if (entry != nullptr && hop.cost + entry->distance < best.cost)
        best = {hop.cost + entry->distance, {hop.subgoal, entry}};
    }
    return best.way;
  }

  void append_way(const SubgoalGraph& graph, const HubWay& way, Route& subgoals) const {
    subgoals.push_back({graph.cell_of(way.subgoal)});
    for (NextWaypoint next = way.entry->next; next.waypoint != NextWaypoint::kNone;
         next = labels_.waypoints[next.waypoint].next) {
      subgoals.push_back({labels_.waypoints[next.waypoint].cell, next.by_link});
    }
  }

  Labels labels_;
};

}  // namespace

std::unique_ptr<SubgoalTable> build_hub_labels(const SubgoalGraph& graph, std::size_t max_bytes,
                                               SearchMeter& meter) {
  Labeller labeller(graph, meter);
  const std::size_t samples = graph.size() * kSampleBytesPerSubgoal;
  const auto has_room = [&] { return labeller.bytes() + samples <= max_bytes; };
  std::vector<SubgoalEdge> edges;
  for (std::uint32_t subgoal = 0; subgoal < graph.size(); ++subgoal) {
    graph.find_edges(subgoal, edges, meter);
    labeller.add_subgoal(edges);
    if (!has_room()) return nullptr;
  }
  const auto make_hub = [&](std::uint32_t subgoal) {
    labeller.make_hub(subgoal);
    return has_room();
  };
  if (!pick_hubs(labeller, make_hub)) return nullptr;
  return std::make_unique<HubLabels>(std::move(labeller).take_labels());
}

}  // namespace prowl
