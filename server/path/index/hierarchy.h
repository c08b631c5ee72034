// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling). The subgoals are ranked, and
// shortcuts stand in for the ways through lower ones, so that some cheapest path between any two
// only climbs and then only descends. A query searches upward from both ends. That takes longer
// than hub labels do, and a small part of their memory.
#pragma once

#include <cstdint>
#include <vector>

#include "path/index/growing.h"
#include "path/index/subgoal_table.h"

namespace prowl {

/// From a subgoal to one of higher rank, in 12 bytes.
class UpwardArc {
 public:
  static constexpr int kSubgoalBits = 23;
  static constexpr Cost kMaxCost = (Cost{1} << 48) - 1;
  /// In place of the subgoal that a shortcut passes.
  static constexpr std::uint32_t kHop = (1U << kSubgoalBits) - 1;
  static constexpr std::uint32_t kLink = kHop - 1;

  /// Bit 0 of `ways` says that it leads up, and bit 1 that it leads down.
  UpwardArc(std::uint32_t to, std::uint32_t via, Cost cost, unsigned ways)
      : cost_via_(static_cast<std::uint64_t>(cost) << 16U | via >> 7U),
        to_via_ways_(to << 9U | (via & 127U) << 2U | ways) {}

  std::uint32_t to() const { return to_via_ways_ >> 9U; }
  std::uint32_t via() const { return (cost_via_ & 0xffffU) << 7U | (to_via_ways_ >> 2U & 127U); }
  Cost cost() const { return static_cast<Cost>(cost_via_ >> 16U); }
  unsigned ways() const { return to_via_ways_ & 3U; }
  bool leads(std::size_t way) const { return (to_via_ways_ >> way & 1U) != 0; }

 private:
  std::uint64_t cost_via_ __attribute__((packed));
  std::uint32_t to_via_ways_;
};

class Hierarchy final : public SubgoalTable {
 public:
  /// `order` has the subgoals from the lowest rank up, and `firsts` where each one's arcs begin and
  /// the last one's end. Arcs name subgoals by rank.
  Hierarchy(const SubgoalGraph& graph, std::span<const std::uint32_t> order,
            std::vector<std::uint32_t> firsts, Growing<UpwardArc> arcs);

  void find_chain(const SubgoalGraph& graph, std::span<const Hop> from, std::span<const Hop> to,
                  TableScratch& scratch, SearchMeter& meter, SubgoalChain& best) const override;
  void measure_from(std::span<const Hop> from, TableScratch& scratch,
                    SearchMeter& meter) const override;
  Cost cost_to(std::uint32_t subgoal, TableScratch& scratch) const override;
  std::size_t bytes() const override;

 private:
  class Climb;

  std::span<const UpwardArc> arcs_of(std::uint32_t rank) const {
    return {arcs_.data() + firsts_[rank], arcs_.data() + firsts_[rank + 1]};
  }
  void append_arc(std::uint32_t from, std::uint32_t to, Route& subgoals) const;
  Cost cost_down_to(std::uint32_t rank, TableScratch& scratch) const;

  std::vector<std::uint32_t> ranks_;  // by subgoal
  std::vector<Cell> cells_;           // by rank
  std::vector<std::uint32_t> firsts_;
  Growing<UpwardArc> arcs_;
};

}  // namespace prowl
