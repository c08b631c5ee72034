// The graph as a contraction (see contraction.cpp) changes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/cost.h"

namespace prowl {

inline constexpr std::uint32_t kNoPlace = UINT32_MAX;

/// Each is listed at both its ends.
struct LiveEdge {
  std::array<Cost, 2> costs;  // out, and in
  std::array<std::uint32_t, 2> vias;
  std::uint32_t other;
  std::uint32_t hops;  // of the graph, that it stands for
};

/// The subgoals that are yet to be contracted. Most have gone or are unread, and take little room.
class LiveGraph {
 public:
  explicit LiveGraph(std::size_t size) : places(size, kNoPlace), levels(size), edges_(size) {}

  std::span<LiveEdge> edges_of(std::uint32_t subgoal) const {
    return edges_[subgoal] != nullptr ? *edges_[subgoal] : std::span<LiveEdge>();
  }

  void add_edge(std::uint32_t subgoal, const LiveEdge& edge) {
    constexpr std::size_t kLeastEdges = 8;
    if (edges_[subgoal] == nullptr) {
      edges_[subgoal] = std::make_unique<Edges>();
      list_bytes_ += sizeof(Edges);
    }
    Edges& edges = *edges_[subgoal];
    if (edges.size() == edges.capacity())
      set_room(edges, std::max(edges.size() + (edges.size() / 4), kLeastEdges));
    edges.push_back(edge);
  }

  template <class Test>
  void erase_edges(std::uint32_t subgoal, Test test) {
    std::erase_if(*edges_[subgoal], test);
  }

  /// Gives back the room that a subgoal has to spare.
  void trim(std::uint32_t subgoal) {
    if (edges_[subgoal] != nullptr) set_room(*edges_[subgoal], edges_[subgoal]->size());
  }

  /// Puts a subgoal on a higher level than another.
  void raise(std::uint32_t subgoal, std::uint32_t above) {
    levels[subgoal] = std::clamp<int>(levels[above] + 1, levels[subgoal], kGone - 1);
  }

  void remove(std::uint32_t subgoal) {
    levels[subgoal] = kGone;
    if (const auto edges = std::move(edges_[subgoal]))
      list_bytes_ -= sizeof(Edges) + (edges->capacity() * sizeof(LiveEdge));
  }
  bool has(std::uint32_t subgoal) const { return levels[subgoal] != kGone; }

  std::size_t bytes() const {
    return list_bytes_ + (edges_.size() * (sizeof(places[0]) + sizeof(levels[0]) + sizeof(void*)));
  }

  /// Scratch: among the neighbours of one subgoal, or after them among the sightings.
  std::vector<std::uint32_t> places;
  std::vector<std::uint16_t> levels;

 private:
  using Edges = std::vector<LiveEdge>;
  static constexpr std::uint16_t kGone = UINT16_MAX;

  void set_room(Edges& edges, std::size_t room) {
    Edges moved;
    moved.reserve(room);
    moved.assign(edges.begin(), edges.end());
    list_bytes_ += moved.capacity() * sizeof(LiveEdge);
    list_bytes_ -= edges.capacity() * sizeof(LiveEdge);
    edges.swap(moved);
  }

  std::vector<std::unique_ptr<Edges>> edges_;
  std::size_t list_bytes_ = 0;
};

}  // namespace prowl
