#include "path/index/labeller.h"

#include <algorithm>

namespace prowl {

void Labeller::add_subgoal(std::span<const SubgoalEdge> edges) {
  constexpr std::size_t kBytesPerLabel = sizeof(HubLabel) + 16;  // with the allocator's own
  constexpr std::size_t kBytesPerSubgoal = 160;                  // in all the lists here
  meter_.step(1 + std::ssize(edges));
  edges_.emplace_back(edges.begin(), edges.end());
  labels_.by_way[0].emplace_back();
  notes_.emplace_back();
  root_to_hub_.push_back(kOutOfReach);
  labels_.bytes += kBytesPerLabel;
  own_bytes_ += kBytesPerSubgoal + edges.size_bytes();
  const auto is_lopsided = [](const SubgoalEdge& edge) {
    return edge.costs[0] != edge.costs[1] || edge.by_link[0] != edge.by_link[1];
  };
  if (labels_.by_way[1].empty() && std::ranges::any_of(edges, is_lopsided)) {
    labels_.by_way[1].resize(graph_.size());
    labels_.bytes += graph_.size() * kBytesPerLabel;
  }
}

// The latest hubs are the nearest, and so the likeliest to cover.
bool Labeller::is_covered(const HubLabel& label, Cost distance) const {
  return std::any_of(label.rbegin(), label.rend(), [&](const LabelEntry& entry) {
    return root_to_hub_[entry.hub] + entry.distance <= distance;
  });
}

std::span<const Labeller::Branch> Labeller::find_uncovered(std::uint32_t root, std::size_t way) {
  const HubLabel& own = (way == 0 ? labels_.to_hubs() : labels_.from_hubs())[root];
  for (const LabelEntry& entry : own) root_to_hub_[entry.hub] = entry.distance;
  const auto offer = [&](std::uint32_t subgoal, const Note& offered) {
    Note& note = notes_[subgoal];
    if (offered.distance >= note.distance) return;
    if (note.distance == kOutOfReach) noted_.push_back(subgoal);
    note = offered;
    open_.push(offered.distance, 0, subgoal);
  };
  tree_.clear();
  offer(root, {0});
  while (!open_.empty()) {
    const auto [distance, subgoal] = open_.pop();
    if (distance != notes_[subgoal].distance) continue;
    meter_.step();
    if (is_covered(labels_.by_way[way][subgoal], distance)) continue;
    const std::uint32_t place = tree_.size();
    tree_.push_back({subgoal, notes_[subgoal].parent, notes_[subgoal].by_link, distance});
    for (const SubgoalEdge& edge : edges_[subgoal]) {
      offer(edge.other, {distance + edge.costs[way], place, edge.by_link[way]});
    }
  }
  for (const std::uint32_t subgoal : noted_) notes_[subgoal] = {};
  noted_.clear();
  for (const LabelEntry& entry : own) root_to_hub_[entry.hub] = kOutOfReach;
  return tree_;
}

/// Whether two hops make one line of steps that all cost the same.
bool Labeller::is_straight(Cell from, Cell through, Cell to) const {
  const MoverGrid& mover = graph_.mover();
  const Cell delta = mover.grid().topology().delta(from, to);
  const JumpRules::Split way = mover.grid().jump_rules().split(delta);
  const Cell part = mover.grid().topology().delta(from, through);
  return (way.swept == 0 || way.scanned == 0) &&
         std::int64_t{part.x} * delta.y == std::int64_t{part.y} * delta.x &&
         mover.step_costs(from) == mover.step_costs(through) &&
         mover.step_costs(to) == mover.step_costs(through);
}

void Labeller::add_entries(std::span<const Branch> tree, std::vector<HubLabel>& labels) {
  constexpr std::size_t kGrowth = 8;  // doubling would waste a quarter of the memory
  const auto cell_of = [&](std::size_t place) { return graph_.cell_of(tree[place].subgoal); };
  std::deque<HubWaypoint>& waypoints = labels_.waypoints;
  // By place in the tree: the waypoint that follows a subgoal, and its own, if any other needs it.
  std::vector<NextWaypoint> next(tree.size());
  std::vector<std::uint32_t> own(tree.size(), NextWaypoint::kNone);
  for (std::size_t place = 1; place < tree.size(); ++place) {
    const std::uint32_t parent = tree[place].parent;
    if (parent != 0 && !tree[place].by_link && !next[parent].by_link &&
        is_straight(cell_of(place), cell_of(parent), waypoints[next[parent].waypoint].cell)) {
      next[place] = next[parent];
      continue;
    }
    if (own[parent] == NextWaypoint::kNone) {
      own[parent] = waypoints.size();
      waypoints.push_back({cell_of(parent), next[parent]});
      labels_.bytes += sizeof(HubWaypoint);
    }
    next[place] = {own[parent], tree[place].by_link};
  }
  for (std::size_t place = 0; place < tree.size(); ++place) {
    HubLabel& label = labels[tree[place].subgoal];
    if (label.size() == label.capacity()) {
      const std::size_t more = std::max(kGrowth, label.size() / kGrowth);
      label.reserve(label.size() + more);
      labels_.bytes += more * sizeof(LabelEntry);
    }
    label.push_back({tree[place].distance, hub_count_, next[place]});
  }
}

void Labeller::make_hub(std::uint32_t subgoal) {
  for (const std::size_t way : {0U, 1U}) {
    if (!labels_.by_way[way].empty())
      add_entries(find_uncovered(subgoal, way), labels_.by_way[way]);
  }
  ++hub_count_;
  notes_[subgoal].distance = -1;
}

}  // namespace prowl
