#include "path/index/hierarchy.h"

#include <algorithm>
#include <functional>

#include "path/prefetch.h"

namespace prowl {

/// A search upward from one side of a query. Its heap orders by all but the last bits of a cost, so
/// once in a long while it takes a subgoal twice.
class Hierarchy::Climb {
 public:
  Climb(const Hierarchy& hierarchy, std::size_t way, std::span<const Hop> hops,
        TableScratch& scratch)
      : hierarchy_(hierarchy),
        way_(way),
        costs_(scratch.sides[way]),
        parents_(scratch.parents[way]),
        heap_(scratch.heaps[way]) {
    costs_.begin(hierarchy.ranks_.size());
    if (parents_.size() < hierarchy.ranks_.size()) parents_.resize(hierarchy.ranks_.size());
    heap_.clear();
    for (const Hop& hop : hops)
      offer(hierarchy.ranks_[hop.subgoal], hop.cost, hierarchy.ranks_[hop.subgoal]);
  }

  /// No subgoal that is yet to be taken costs less.
  Cost floor() const {
    return heap_.empty() ? kOutOfReach
                         : static_cast<Cost>(heap_[0] >> UpwardArc::kSubgoalBits) << kRoughBits;
  }
  Cost cost_of(std::uint32_t rank) const { return costs_.costs[rank]; }
  std::uint32_t parent_of(std::uint32_t rank) const { return parents_[rank]; }

  /// Takes the cheapest subgoal, and gives its rank. It goes no further if a higher one has a
  /// cheaper way down to it.
  std::uint32_t step(Cost limit) {
    std::ranges::pop_heap(heap_, std::greater());
    const std::uint64_t key = heap_.back();
    heap_.pop_back();
    const std::uint32_t rank = key & UpwardArc::kHop;
    const Cost cost = cost_of(rank);
    if (key != key_of(rank, cost)) return rank;
    const std::span<const UpwardArc> arcs = hierarchy_.arcs_of(rank);
    const Cost* const costs = costs_.costs.data();
    for (const UpwardArc& arc : arcs) {
      const bool is_beaten = costs[arc.to()] + arc.cost() < cost;
      if (is_beaten & arc.leads(1 - way_)) return rank;
    }
    for (const UpwardArc& arc : arcs) {
      const Cost total = cost + arc.cost();
      const bool is_better = total < std::min(costs[arc.to()], limit);
      if (is_better & arc.leads(way_)) offer(arc.to(), total, rank);
    }
    return rank;
  }

 private:
  static constexpr int kRoughBits = 20;

  static std::uint64_t key_of(std::uint32_t rank, Cost cost) {
    return static_cast<std::uint64_t>(cost >> kRoughBits) << UpwardArc::kSubgoalBits | rank;
  }

  void offer(std::uint32_t rank, Cost cost, std::uint32_t parent) {
    if (cost >= cost_of(rank)) return;
    prefetch_memory(hierarchy_.arcs_of(rank).data());
    costs_.write(rank, cost);
    parents_[rank] = parent;
    heap_.push_back(key_of(rank, cost));
    std::ranges::push_heap(heap_, std::greater());
  }

  const Hierarchy& hierarchy_;
  std::size_t way_;
  TableScratch::Costs& costs_;
  std::vector<std::uint32_t>& parents_;
  std::vector<std::uint64_t>& heap_;
};

Hierarchy::Hierarchy(const SubgoalGraph& graph, std::span<const std::uint32_t> order,
                     std::vector<std::uint32_t> firsts, Growing<UpwardArc> arcs)
    : ranks_(order.size()),
      cells_(order.size()),
      firsts_(std::move(firsts)),
      arcs_(std::move(arcs)) {
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
    ranks_[order[rank]] = rank;
    cells_[rank] = graph.cell_of(order[rank]);
  }
}

void Hierarchy::find_chain(const SubgoalGraph& /*graph*/, std::span<const Hop> from,
                           std::span<const Hop> to, TableScratch& scratch, SearchMeter& meter,
                           SubgoalChain& best) const {
  std::array climbs = {Climb(*this, 0, from, scratch), Climb(*this, 1, to, scratch)};
  std::optional<std::uint32_t> top;
  while (std::min(climbs[0].floor(), climbs[1].floor()) < best.cost) {
    meter.step();
    const std::uint32_t rank =
        climbs[climbs[0].floor() <= climbs[1].floor() ? 0 : 1].step(best.cost);
    if (const Cost cost = climbs[0].cost_of(rank) + climbs[1].cost_of(rank); cost < best.cost) {
      best.cost = cost;
      top = rank;
    }
  }
  if (!top) return;
  std::vector<std::uint32_t> ranks = {*top};
  for (const Climb& climb : climbs) {
    while (climb.parent_of(ranks.back()) != ranks.back())
      ranks.push_back(climb.parent_of(ranks.back()));
    if (&climb == climbs.data()) std::ranges::reverse(ranks);
  }
  best.subgoals = {{cells_[ranks[0]]}};
  for (std::size_t i = 1; i < ranks.size(); ++i) append_arc(ranks[i - 1], ranks[i], best.subgoals);
}

void Hierarchy::append_arc(std::uint32_t from, std::uint32_t to, Route& subgoals) const {
  const std::size_t way = from < to ? 0 : 1;
  const std::uint32_t via =
      std::ranges::find_if(arcs_of(std::min(from, to)), [&](const UpwardArc& arc) {
        return arc.to() == std::max(from, to) && arc.leads(way);
      })->via();
  if (via >= UpwardArc::kLink) return subgoals.push_back({cells_[to], via == UpwardArc::kLink});
  append_arc(from, via, subgoals);
  append_arc(via, to, subgoals);
}

void Hierarchy::measure_from(std::span<const Hop> from, TableScratch& scratch,
                             SearchMeter& meter) const {
  for (Climb climb(*this, 0, from, scratch); climb.floor() < kOutOfReach; meter.step())
    climb.step(kOutOfReach);
  scratch.sides[1].begin(ranks_.size());
}

// After Strasser and Zeitz. Each cost is worked out once, from those of the subgoals above.
Cost Hierarchy::cost_down_to(std::uint32_t rank, TableScratch& scratch) const {
  TableScratch::Costs& known = scratch.sides[1];
  if (known.costs[rank] != kOutOfReach) return known.costs[rank];
  Cost least = std::min(scratch.sides[0].costs[rank], kOutOfReach - 1);
  for (const UpwardArc& arc : arcs_of(rank)) {
    if (arc.leads(1)) least = std::min(least, cost_down_to(arc.to(), scratch) + arc.cost());
  }
  known.write(rank, least);
  return least;
}

Cost Hierarchy::cost_to(std::uint32_t subgoal, TableScratch& scratch) const {
  const Cost cost = cost_down_to(ranks_[subgoal], scratch);
  return cost == kOutOfReach - 1 ? kOutOfReach : cost;
}

std::size_t Hierarchy::bytes() const {
  return (ranks_.size() * (sizeof(ranks_[0]) + sizeof(cells_[0]) + sizeof(firsts_[0]))) +
         (arcs_.size() * sizeof(UpwardArc));
}

}  // namespace prowl
