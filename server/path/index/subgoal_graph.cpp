#include "path/index/subgoal_graph.h"

#include <algorithm>
#include <bit>

#include "path/search/jumps.h"

namespace prowl {
namespace {

/// Whether an offset is one step, in one of these directions.
bool has_step(Directions moves, Cell offset) {
  return std::max(std::abs(offset.x), std::abs(offset.y)) == 1 && moves.has(direction_of(offset));
}

Cost cost_of_step(const Grid& grid, const StepCosts& costs, Direction direction) {
  return grid.is_diagonal(direction) ? decisive(costs).diagonal : costs.straight;
}

int count_cells(const ChunkBits& bits) {
  int count = 0;
  for (const Lanes row : bits) count += count_bits(row);
  return count;
}

}  // namespace

SubgoalGraph::SubgoalGraph(const MoverGrid& mover, bool fills_rough_chunks, SearchMeter& meter)
    : mover_(&mover),
      origin_(mover.grid().bounds().origin),
      extent_(chunks_under(mover.grid().bounds(), mover.grid().bounds())) {
  rows_.reserve(extent_.area() * kChunkSide);
  extent_.for_each([&](Cell chunk) {
    meter.step(kStepsPerChunk);
    const ChunkBits subgoals = subgoals_in(chunk, fills_rough_chunks);
    for (int y = 0; y < kChunkSide; ++y) {
      rows_.push_back({subgoals[y], size()});
      for (Lanes row = subgoals[y]; row != 0; row &= row - 1) {
        cells_.push_back(pack(corner_of({}, chunk) + Cell{std::countr_zero(row), y}));
      }
    }
  });
  cells_.shrink_to_fit();
}

ChunkBits SubgoalGraph::subgoals_in(Cell chunk, bool fills_rough_chunks) {
  constexpr int kCellsPerRoughCell = 12;
  const LayerChunk& cells = mover_->layer()->chunk(chunk);
  const int rough = count_cells(cells.rough);
  rough_count_ += rough;
  if (fills_rough_chunks && rough * kCellsPerRoughCell > count_cells(cells.fits)) return cells.fits;
  const Grid& grid = mover_->grid();
  ChunkBits subgoals = cells.stops;
  for (int y = 0; y < kChunkSide; ++y) {
    for (Lanes row = cells.fits[y] & ~cells.stops[y]; row != 0; row &= row - 1) {
      const int x = std::countr_zero(row);
      if (cells.moves[slot_of({x, y})] == grid.topology().neighbors()) continue;
      if (is_subgoal(corner_of(grid.bounds(), chunk) + Cell{x, y})) subgoals[y] |= Lanes{1} << x;
    }
  }
  return subgoals;
}

bool SubgoalGraph::is_subgoal(Cell cell) const {
  const Grid& grid = mover_->grid();
  bool is_in_the_open = true;
  for (const Direction d : grid.topology().neighbors())
    is_in_the_open &= mover_->fits(grid.neighbor(cell, d));
  if (is_in_the_open) return false;
  const Directions moves = mover_->moves(cell);
  for (const Direction a : moves) {
    for (const Direction b : moves) {
      if (a < b && a != opposite(b) && !has_way_round(cell, a, b)) return true;
    }
  }
  return false;
}

/// Whether the two steps between the neighbours in these directions can be swapped or cut short.
bool SubgoalGraph::has_way_round(Cell cell, Direction a, Direction b) const {
  const Grid& grid = mover_->grid();
  const auto length = [&](Direction d) { return cost_of_step(grid, grid.step_lengths(), d); };
  const Directions from_a = mover_->moves(grid.neighbor(cell, a));
  const Directions from_b = mover_->moves(grid.neighbor(cell, b));
  const Cell across = kLatticeSteps[b] - kLatticeSteps[a];
  if (has_step(from_a, across)) return true;
  const auto [sweep, swept, scan, scanned] = grid.jump_rules().split(across);
  const Cost direct = length(a) + length(b);
  const bool is_in_one_wedge = (swept * length(sweep)) + (scanned * length(scan)) == direct;
  for (const Direction first : from_a) {
    const Cell back = kLatticeSteps[first] - across;
    if (first == opposite(a) || !has_step(from_b, back)) continue;
    if (length(first) + length(direction_of(back)) < direct || (first == b && is_in_one_wedge))
      return true;
  }
  return false;
}

SubgoalGraph::Stretch SubgoalGraph::look(Cell cell, Direction direction, int reach,
                                         SearchMeter& meter) const {
  const Grid& grid = mover_->grid();
  const Layer& layer = *mover_->layer();
  Stretch stretch;
  while (stretch.steps < reach && !stretch.subgoal && layer.moves(cell - origin_).has(direction)) {
    cell = grid.neighbor(cell, direction);
    ++stretch.steps;
    stretch.subgoal = at(cell - origin_);
  }
  meter.glance(stretch.steps);
  return stretch;
}

// Each wedge is swept along one side and scanned along the other. No scan may pass the one before.
void SubgoalGraph::add_hops(Cell from, std::vector<SubgoalEdge>& edges, SearchMeter& meter) const {
  const Grid& grid = mover_->grid();
  const StepCosts& costs = mover_->step_costs(from);
  const auto scan = [&](Cell cell, Cost swept, Direction direction, int reach) {
    const auto [steps, subgoal] = look(cell, direction, reach, meter);
    const Cost cost = swept + (steps * cost_of_step(grid, costs, direction));
    if (subgoal && (swept > 0 || steps > 1)) edges.push_back({{cost, cost}, *subgoal});
    return subgoal ? steps - 1 : steps;
  };
  std::array<int, 8> clear{};
  for (const Direction direction : grid.directions())
    clear[direction] = scan(from, 0, direction, INT32_MAX);
  for (const Direction sweep : grid.jump_rules().leading()) {
    for (const Direction side : grid.jump_rules().sides(sweep)) {
      Cell cell = from;
      for (int steps = 1, reach = clear[side]; steps <= clear[sweep] && reach > 0; ++steps) {
        cell = grid.neighbor(cell, sweep);
        reach = scan(cell, steps * cost_of_step(grid, costs, sweep), side, reach);
      }
    }
  }
}

void SubgoalGraph::add_links(Cell from, std::vector<SubgoalEdge>& edges) const {
  const Grid& grid = mover_->grid();
  const std::size_t walks = edges.size();
  for (const std::size_t way : {0U, 1U}) {
    for (const LinkStep& link : way == 0 ? grid.links_from(from) : grid.links_into(from)) {
      const auto other = at((way == 0 ? link.to : link.from) - origin_);
      if (!other || !mover_->may_use(link)) continue;
      edges.push_back({.other = *other});
      edges.back().costs[way] = mover_->cost_of(link);
      edges.back().by_link[way] = true;
    }
  }
  if (edges.size() == walks) return;
  // Of those to one subgoal, a walk comes first.
  std::ranges::sort(edges, {}, [](const SubgoalEdge& edge) {
    return std::tuple(edge.other, edge.by_link, edge.costs);
  });
  std::size_t last = 0;
  for (const SubgoalEdge& edge : std::span(edges).subspan(1)) {
    if (edge.other != edges[last].other) edges[++last] = edge;
    for (const std::size_t way : {0U, 1U}) {
      if (edge.costs[way] >= edges[last].costs[way]) continue;
      edges[last].costs[way] = edge.costs[way];
      edges[last].by_link[way] = true;
    }
  }
  edges.resize(last + 1);
}

void SubgoalGraph::find_edges(std::uint32_t subgoal, std::vector<SubgoalEdge>& edges,
                              SearchMeter& meter) const {
  const Grid& grid = mover_->grid();
  const Cell cell = cell_of(subgoal);
  const Directions out = mover_->layer()->moves(cell - origin_);
  const Directions in = mover_->layer()->moves_into(cell - origin_);
  edges.clear();
  for (const Direction direction : out | in) {
    const Cell next = grid.neighbor(cell, direction);
    const auto other = at(next - origin_);
    if (!other) continue;
    const auto cost_into = [&](Cell to) {
      return cost_of_step(grid, mover_->step_costs(to), direction);
    };
    edges.push_back({{out.has(direction) ? cost_into(next) : kOutOfReach,
                      in.has(direction) ? cost_into(cell) : kOutOfReach},
                     *other});
  }
  if (std::ssize(edges) < (out | in).size()) add_hops(cell, edges, meter);
  add_links(cell, edges);
}

// Whether a hop bends, and which way, is too random to branch on.
[[gnu::flatten]] void SubgoalGraph::append_chain(std::span<const RoutePoint> subgoals,
                                                 Route& route) const {
  const Topology topology = mover_->grid().topology();
  const JumpRules& rules = mover_->grid().jump_rules();
  Direction heading = kByLink;
  Cell point = topology.to_lattice(route.back().cell);
  std::size_t count = route.size();
  route.resize(count + (2 * (subgoals.size() - 1)));
  for (const RoutePoint& subgoal : subgoals.subspan(1)) {
    const Cell next = topology.to_lattice(subgoal.cell);
    const auto [sweep, swept, scan, scanned] = rules.split(next - point);
    const std::array directions = {sweep, scan};
    const std::array steps = {swept, scanned};
    const auto first = static_cast<std::size_t>(heading == scan);
    route[count] = {
        topology.from_lattice(SquareJumps::advance(point, directions[first], steps[first]))};
    count += subgoal.by_link ? 0 : static_cast<std::size_t>(std::min(swept, scanned) > 0);
    route[count++] = subgoal;
    heading = directions[first ^ static_cast<std::size_t>(steps[1 - first] > 0)];
    point = next;
  }
  route.resize(count);
}

}  // namespace prowl
