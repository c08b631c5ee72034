#pragma once

#include <optional>
#include <vector>

#include "path/index/path_index.h"
#include "path/search/jumps.h"
#include "path/search/route_search.h"

namespace prowl {

/// Asks an index. The ends of a query are joined to the subgoals by one round of jumps: a cheapest
/// path from a cell is one jump, or else begins with one to a subgoal. It holds only scratch
/// memory.
class IndexLookup final : public Guide {
 public:
  /// The cheapest route on the index's own ground, where the mover must fit at the start. It is
  /// empty if there is none. The index must have a table.
  Route find(const PathIndex& index, Ground& ground, Cell start, std::span<const PathEnd> ends);
  /// Of that route, with each diagonal at its `decisive` cost.
  Cost cost() const { return chain_.cost; }

  /// Makes it a guide for searches from a start, for as long as the index and its ground last.
  void guide_from(const PathIndex& index, Ground& ground, Cell start);
  Cost least_to(Cell cell) override;
  bool is_quick() const override { return landmarks_.has_value(); }

 private:
  /// One end of a query.
  struct Side {
    std::vector<Hop> hops;
    std::vector<Fan> fans;
  };

  void keep_cheapest(std::vector<Hop>& hops);
  template <class Jumps>
  void look_around(const Jumps& jumps, std::span<const PathEnd> ends, Side& side);
  /// The cost of a fan's jump to a cell, if it has one.
  template <class Jumps>
  Cost cost_by(const Jumps& jumps, const Fan& fan, Cell cell) const;
  template <class Jumps>
  Route find_with(const Jumps& jumps, Cell start, std::span<const PathEnd> ends);
  Route find_among(Cell start, std::span<const PathEnd> ends);
  void append_jump(Cell from, Cell to, bool is_backward, Route& route) const;

  const PathIndex* index_ = nullptr;
  Ground* ground_ = nullptr;
  Side start_;
  Side goal_;
  std::vector<std::uint32_t> places_;  // by subgoal: among the hops
  std::vector<PathEnd> rivals_;
  SubgoalChain chain_;
  TableScratch scratch_;
  std::optional<Landmarks::Bounds> landmarks_;
};

}  // namespace prowl
