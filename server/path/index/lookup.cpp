#include "path/index/lookup.h"

#include <algorithm>

namespace prowl {

/// Leaves one hop to each subgoal. A place that is out of date shows itself, so none is cleared.
void IndexLookup::keep_cheapest(std::vector<Hop>& hops) {
  if (places_.size() < index_->graph()->size()) places_.resize(index_->graph()->size());
  std::uint32_t kept = 0;
  for (const Hop hop : hops) {
    std::uint32_t& place = places_[hop.subgoal];
    if (place >= kept || hops[place].subgoal != hop.subgoal) {
      hops[place = kept++] = hop;
    } else if (hop.cost < hops[place].cost) {
      hops[place] = hop;
    }
  }
  hops.resize(kept);
}

template <class Jumps>
void IndexLookup::look_around(const Jumps& jumps, std::span<const PathEnd> ends, Side& side) {
  const Grid& grid = ground_->grid();
  const SubgoalGraph& graph = *index_->graph();
  side.hops.clear();
  side.fans.clear();
  for (const PathEnd& end : ends) {
    const Cell cell = end.cell - grid.bounds().origin;
    if (const auto subgoal = graph.at(cell)) {
      side.hops.push_back({0, *subgoal, pack(cell)});
      continue;
    }
    const auto found = [&](Cell point, Cost cost, Direction) __attribute__((always_inline)) {
      if (const auto subgoal = graph.at(point)) side.hops.push_back({cost, *subgoal, pack(cell)});
    };
    const LayerChunk& chunk = ground_->chunk_at(cell);
    side.fans.push_back(jump_from(jumps, grid.jump_rules(), cell,
                                  ways_outward(grid, end, chunk.moves[slot_of(cell)]),
                                  decisive(ground_->step_costs(chunk, cell)), found));
  }
  if (ends.size() > 1) keep_cheapest(side.hops);
  ground_->meter().step(std::ssize(side.hops) + std::ssize(ends));
}

template <class Jumps>
Cost IndexLookup::cost_by(const Jumps& jumps, const Fan& fan, Cell cell) const {
  const Grid& grid = ground_->grid();
  if (!passes_over(jumps, *ground_, fan, cell)) return kOutOfReach;
  const Cell from = grid.bounds().origin + fan.from;
  return grid.open_cost(from, grid.bounds().origin + cell,
                        decisive(ground_->mover().step_costs(from)));
}

/// Appends a jump that was made from one cell to another, or else the way back.
void IndexLookup::append_jump(Cell from, Cell to, bool is_backward, Route& route) const {
  const Topology& topology = ground_->grid().topology();
  const JumpRules::Split way = ground_->grid().jump_rules().split(topology.delta(from, to));
  if (way.swept > 0 && way.scanned > 0) {
    route.push_back({topology.from_lattice(
        SquareJumps::advance(topology.to_lattice(from), way.sweep, way.swept))});
  }
  if (from != to) route.push_back({is_backward ? from : to});
}

// A cheapest route is one of the goal's jumps, or else comes to the goal from a subgoal. It gets to
// that subgoal by one of the start's jumps, or else by way of another subgoal.
template <class Jumps>
Route IndexLookup::find_with(const Jumps& jumps, Cell start, std::span<const PathEnd> ends) {
  const Cell origin = ground_->grid().bounds().origin;
  const SubgoalGraph& graph = *index_->graph();
  look_around(jumps, ends, goal_);
  chain_.cost = kOutOfReach;
  chain_.subgoals.clear();
  Cell end;
  for (const Fan& fan : goal_.fans) {
    if (const Cost cost = cost_by(jumps, fan, start - origin); cost < chain_.cost) {
      chain_.cost = cost;
      end = origin + fan.from;
    }
  }
  if (chain_.cost == kOutOfReach || !RouteSearch::runs_forward(*ground_, ends)) {
    const PathEnd from{start};
    look_around(jumps, {&from, 1}, start_);
    index_->table()->find_chain(graph, start_.hops, goal_.hops, scratch_, ground_->meter(), chain_);
    const StepCosts costs = decisive(ground_->mover().step_costs(start));
    for (const Hop& hop : start_.fans.empty() ? std::span<Hop>() : goal_.hops) {
      const Cell subgoal = graph.cell_of(hop.subgoal);
      const Cost cost = hop.cost + ground_->grid().open_cost(start, subgoal, costs);
      if (cost >= chain_.cost || !passes_over(jumps, *ground_, start_.fans[0], subgoal - origin))
        continue;
      chain_.cost = cost;
      chain_.subgoals.assign(1, {subgoal});
    }
  }
  if (chain_.cost >= kOutOfReach) return {};

  Route route;
  route.reserve((2 * chain_.subgoals.size()) + 4);
  route.push_back({start});
  if (!chain_.subgoals.empty()) {
    append_jump(start, chain_.subgoals[0].cell, false, route);
    graph.append_chain(chain_.subgoals, route);
    const std::uint32_t last = *graph.at(route.back().cell - origin);
    end = origin + unpack(std::ranges::find(goal_.hops, last, &Hop::subgoal)->end);
  }
  append_jump(end, route.back().cell, true, route);
  ground_->meter().glance(std::ssize(route));
  return route;
}

Route IndexLookup::find_among(Cell start, std::span<const PathEnd> ends) {
  if (SmoothJumps::suit(*ground_)) return find_with(SmoothJumps(*ground_), start, ends);
  return with_jumps(*ground_, [&](const auto& jumps) { return find_with(jumps, start, ends); });
}

// A short route is seldom much dearer than open ground would be. So the route to the nearest end
// rules most others out, as it would for a search, and they need not be joined to the subgoals.
Route IndexLookup::find(const PathIndex& index, Ground& ground, Cell start,
                        std::span<const PathEnd> ends) {
  constexpr std::size_t kFewEnds = 3;
  constexpr int kStepsOfShortRoute = 192;
  index_ = &index;
  ground_ = &ground;
  const CostFloor& floor = ground.cost_floor();
  if (ends.size() <= kFewEnds || index.kind() != PathIndex::Kind::hub_labels ||
      !floor.portals().empty())
    return find_among(start, ends);
  const StepCosts usual = decisive(floor.usual());
  const auto least_cost = [&](const PathEnd& end) {
    const Stitching& stitching = floor.stitching();
    return floor.least(
        ground.grid().open_cost(stitching.moved(start), stitching.moved(end.cell), usual));
  };
  const PathEnd nearest = std::ranges::min(ends, {}, least_cost);
  if (least_cost(nearest) > kStepsOfShortRoute * usual.straight) return find_among(start, ends);
  Route route = find_among(start, {&nearest, 1});
  rivals_.clear();
  std::ranges::copy_if(ends, std::back_inserter(rivals_),
                       [&](const PathEnd& end) { return least_cost(end) < cost(); });
  if (rivals_.size() > 1) route = find_among(start, rivals_);
  return route;
}

void IndexLookup::guide_from(const PathIndex& index, Ground& ground, Cell start) {
  index_ = &index;
  ground_ = &ground;
  landmarks_.reset();
  if (index.landmarks() != nullptr) {
    landmarks_.emplace(*index.landmarks(), start);
    return;
  }
  const PathEnd from{start};
  with_jumps(ground, [&](const auto& jumps) { look_around(jumps, {&from, 1}, start_); });
  index.table()->measure_from(start_.hops, scratch_, ground.meter());
}

Cost IndexLookup::least_to(Cell cell) {
  const Rect& bounds = ground_->grid().bounds();
  if (landmarks_) return landmarks_->to(bounds.number_of(cell));
  const auto subgoal = index_->graph()->at(cell - bounds.origin);
  if (!subgoal) return 0;
  ground_->meter().glance(4);
  Cost least = index_->table()->cost_to(*subgoal, scratch_);
  for (const Fan& fan : start_.fans) {
    least = std::min(least, with_jumps(*ground_, [&](const auto& jumps) {
                       return cost_by(jumps, fan, cell - bounds.origin);
                     }));
  }
  return least < kOutOfReach ? least : kInfiniteCost;
}

}  // namespace prowl
