// The graph that an index is built on (the subgoal graph of Uras, Koenig and Hernández), for any
// layer.
//
// Two directions that are next to each other span a wedge. A *hop* is any mix of steps in one
// wedge, so it is as short as the distance over open ground. A cell is a *subgoal* if a cheapest
// path may be bound to it: it is one of the layer's stops, or two steps through it cannot be
// swapped or cut short.
//
// Take a cheapest path and swap its steps for as long as that brings no subgoal onto it. Between
// two subgoals, every order of its steps is then legal. So some cheapest path is a chain of links
// and of *clear* hops, each across a parallelogram with no wall and no other subgoal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/count_bits.h"
#include "path/route.h"

namespace prowl {

/// Further than any path, and safe to add two of.
inline constexpr Cost kOutOfReach = kInfiniteCost / 4;

/// The hops or links between a subgoal and another, each way.
struct SubgoalEdge {
  std::array<Cost, 2> costs = {kOutOfReach, kOutOfReach};  ///< Out, and in.
  std::uint32_t other = 0;
  std::array<bool, 2> by_link{};
};

/// A subgoal, and what it costs to get there from one end of a query or back.
struct Hop {
  Cost cost = 0;
  std::uint32_t subgoal = 0;
  std::uint32_t end = 0;  ///< Packed.
};

class SubgoalGraph {
 public:
  /// The mover must have its layer, and outlive the graph. With `fills_rough_chunks`, every cell of
  /// a chunk with many rough ones is a subgoal, which makes for more subgoals and fewer edges.
  SubgoalGraph(const MoverGrid& mover, bool fills_rough_chunks, SearchMeter& meter);

  /// They are numbered chunk by chunk.
  std::uint32_t size() const { return cells_.size(); }
  std::size_t rough_count() const { return rough_count_; }
  const MoverGrid& mover() const { return *mover_; }
  Cell cell_of(std::uint32_t subgoal) const { return origin_ + unpack(cells_[subgoal]); }
  /// Takes a cell relative to the origin.
  std::optional<std::uint32_t> at(Cell local) const {
    const Row& row = row_of(local);
    const Lanes bit = Lanes{1} << (local.x & (kChunkSide - 1));
    if ((row.subgoals & bit) == 0) return std::nullopt;
    return row.first + count_bits(row.subgoals & (bit - 1));
  }

  /// Replaces `edges`. It lists each other subgoal once.
  void find_edges(std::uint32_t subgoal, std::vector<SubgoalEdge>& edges, SearchMeter& meter) const;
  /// Appends a chain of subgoals, after the first, going straight on wherever it has the choice.
  void append_chain(std::span<const RoutePoint> subgoals, Route& route) const;

  std::size_t bytes() const {
    return (cells_.size() * sizeof(cells_[0])) + (rows_.size() * sizeof(Row));
  }

 private:
  struct Row {
    Lanes subgoals = 0;
    std::uint32_t first = 0;
  };
  /// How far one can go in a direction until a wall comes, or one stands on a subgoal.
  struct Stretch {
    int steps = 0;
    std::optional<std::uint32_t> subgoal;
  };

  const Row& row_of(Cell local) const {
    return rows_[(extent_.number_of(chunk_of(local)) * kChunkSide) + (local.y & (kChunkSide - 1))];
  }
  ChunkBits subgoals_in(Cell chunk, bool fills_rough_chunks);
  bool is_subgoal(Cell cell) const;
  bool has_way_round(Cell cell, Direction a, Direction b) const;
  Stretch look(Cell cell, Direction direction, int reach, SearchMeter& meter) const;
  void add_hops(Cell from, std::vector<SubgoalEdge>& edges, SearchMeter& meter) const;
  void add_links(Cell from, std::vector<SubgoalEdge>& edges) const;

  const MoverGrid* mover_;
  Cell origin_;
  Rect extent_;
  std::vector<std::uint32_t> cells_;  // packed
  std::vector<Row> rows_;             // of each chunk in turn
  std::size_t rough_count_ = 0;
};

}  // namespace prowl
