// Pruned labelling (Akiba, Iwata and Yoshida). Each subgoal in turn becomes a hub to all that the
// labels do not yet join it to. The sooner the busy subgoals come, the smaller the labels.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "path/index/subgoal_graph.h"
#include "path/search/open_list.h"

namespace prowl {

/// The next waypoint on the way between a subgoal and a hub.
struct NextWaypoint {
  static constexpr std::uint32_t kNone = INT32_MAX;

  std::uint32_t waypoint : 31 = kNone;
  bool by_link : 1 = false;
};

struct LabelEntry {
  Cost distance = 0;
  std::uint32_t hub = 0;  ///< Its turn in the order of hubs. A label is sorted by this.
  NextWaypoint next;
};
using HubLabel = std::vector<LabelEntry>;

/// A subgoal on the way to one hub. It is a link, or a clear or straight hop, from those before it.
struct HubWaypoint {
  Cell cell;
  NextWaypoint next;
};

struct Labels {
  /// By subgoal: the costs from its hubs, and those to them. If those are the same, only the first.
  std::array<std::vector<HubLabel>, 2> by_way;
  std::deque<HubWaypoint> waypoints;
  std::size_t bytes = 0;

  const std::vector<HubLabel>& from_hubs() const { return by_way[0]; }
  const std::vector<HubLabel>& to_hubs() const { return by_way[by_way[1].empty() ? 0 : 1]; }
};

/// The labels of a graph's subgoals, as they grow.
class Labeller {
 public:
  /// A subgoal in a tree of cheapest paths.
  struct Branch {
    std::uint32_t subgoal = 0;
    std::uint32_t parent : 31 =
        0;  ///< Its place in the tree. The root is first, and its own parent.
    bool by_link : 1 = false;
    Cost distance = 0;
  };

  Labeller(const SubgoalGraph& graph, SearchMeter& meter) : graph_(graph), meter_(meter) {}

  /// Add them all, in order, before anything else.
  void add_subgoal(std::span<const SubgoalEdge> edges);

  std::uint32_t subgoal_count() const { return edges_.size(); }
  bool is_hub(std::uint32_t subgoal) const { return notes_[subgoal].distance < 0; }

  /// The cheapest paths from a subgoal to those that no hub yet joins it to, parents first. With a
  /// `way` of 1, those to the subgoal. The tree lasts until the next call.
  std::span<const Branch> find_uncovered(std::uint32_t root, std::size_t way = 0);
  void make_hub(std::uint32_t subgoal);

  std::size_t bytes() const { return labels_.bytes + own_bytes_; }
  Labels take_labels() && { return std::move(labels_); }

 private:
  struct Note {
    Cost distance = kOutOfReach;  // from the root, during a search; negative for a hub
    std::uint32_t parent = 0;
    bool by_link = false;
  };

  bool is_covered(const HubLabel& label, Cost distance) const;
  bool is_straight(Cell from, Cell through, Cell to) const;
  void add_entries(std::span<const Branch> tree, std::vector<HubLabel>& labels);

  const SubgoalGraph& graph_;
  SearchMeter& meter_;
  std::vector<std::vector<SubgoalEdge>> edges_;
  Labels labels_;
  std::uint32_t hub_count_ = 0;
  std::size_t own_bytes_ = 0;

  std::vector<Note> notes_;
  std::vector<std::uint32_t> noted_;
  std::vector<Cost> root_to_hub_;
  std::vector<Branch> tree_;
  OpenList open_;
};

}  // namespace prowl
