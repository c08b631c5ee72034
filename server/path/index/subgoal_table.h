#pragma once

#include <span>
#include <vector>

#include "path/index/subgoal_graph.h"

namespace prowl {

/// What a thread keeps from one look-up to the next. It serves any table.
struct TableScratch {
  /// Costs that are all out of reach between look-ups, and which of them have been written.
  struct Costs {
    void begin(std::size_t size) {
      for (const std::uint32_t place : written) costs[place] = kOutOfReach;
      written.clear();
      if (costs.size() < size) costs.resize(size, kOutOfReach);
    }
    void write(std::uint32_t place, Cost cost) {
      if (costs[place] == kOutOfReach) written.push_back(place);
      costs[place] = cost;
    }

    std::vector<Cost> costs;
    std::vector<std::uint32_t> written;
  };

  std::array<Costs, 2> sides;
  std::array<std::vector<std::uint32_t>, 2> parents;
  std::array<std::vector<std::uint64_t>, 2> heaps;
};

/// The cheapest way from one of some hops to one of others.
struct SubgoalChain {
  Cost cost = kOutOfReach;
  Route subgoals;  ///< Each a link or a hop from the one before.
};

/// Knows the cost between any two subgoals of a graph. It never changes, so any thread may read it.
class SubgoalTable {
 public:
  virtual ~SubgoalTable() = default;

  /// Replaces `best`, if there is a cheaper chain.
  virtual void find_chain(const SubgoalGraph& graph, std::span<const Hop> from,
                          std::span<const Hop> to, TableScratch& scratch, SearchMeter& meter,
                          SubgoalChain& best) const = 0;

  /// Readies the scratch for `cost_to`.
  virtual void measure_from(std::span<const Hop> from, TableScratch& scratch,
                            SearchMeter& meter) const = 0;
  virtual Cost cost_to(std::uint32_t subgoal, TableScratch& scratch) const = 0;

  virtual std::size_t bytes() const = 0;
};

}  // namespace prowl
