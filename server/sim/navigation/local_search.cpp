#include "sim/navigation/local_search.h"

#include <algorithm>

#include "sim/navigation/choices.h"

namespace prowl {

std::span<const Cell> LocalSearch::way_to(std::size_t last) {
  const std::size_t steps = nodes_[last].steps;
  for (std::size_t n = last; n != 0; n = nodes_[n].parent)
    way_[nodes_[n].steps - 1] = nodes_[n].cell();
  return {way_.data(), steps};
}

std::span<const Cell> LocalSearch::run(std::optional<Cell> toward, std::size_t max_cells,
                                       const Toll& toll, const IsEnd& is_end) {
  const Grid& grid = ground_.grid();
  const StepCosts& cheapest = ground_.cheapest_steps();
  const double scale = kStep / static_cast<double>(cheapest.straight);
  const auto scaled = [scale](Cost cost) {
    return static_cast<std::uint32_t>(std::min(1e6, static_cast<double>(cost) * scale));
  };
  const bool is_even = ground_.layer() != nullptr && ground_.layer()->cost_floor().is_even();
  const std::array even_costs = {scaled(cheapest.straight), scaled(cheapest.diagonal)};
  const auto cost_into = [&](Cell cell, Direction direction) {
    return is_even ? even_costs[grid.is_diagonal(direction) ? 1 : 0]
                   : scaled(ground_.step_cost(cell, direction));
  };
  std::size_t open = 0;
  // The least total first, and of those the one that has come furthest.
  const auto enqueue = [&](std::size_t n) {
    const Node& node = nodes_[n];
    const std::uint64_t rest = toward ? scaled(grid.open_cost(node.cell(), *toward, cheapest)) : 0;
    open_[open++] = ((node.cost + rest) << 32U) | ((UINT8_MAX - node.steps) << 16U) | n;
    std::push_heap(open_.begin(), open_.begin() + open, std::greater());
  };

  max_cells = std::min(max_cells, kMaxCells);
  constexpr int kMiddle = (kRadius * kSide) + kRadius;
  nodes_[0] = {from_.x, from_.y, 0, kMiddle, 0, static_cast<std::uint8_t>(heading_), 0, false};
  node_at_[kMiddle] = 0;
  is_seen_[kMiddle] = true;
  count_ = 1;
  enqueue(0);
  while (open > 0) {
    std::pop_heap(open_.begin(), open_.begin() + open, std::greater());
    const auto number = static_cast<std::uint16_t>(open_[--open]);
    Node& node = nodes_[number];
    if (std::exchange(node.is_closed, true)) continue;
    if (number != 0 && is_end(node.cell())) return way_to(number);
    const int x = node.place % kSide;
    const int y = node.place / kSide;
    if (std::min(x, y) == 0 || std::max(x, y) == 2 * kRadius || node.steps == kMaxSteps) continue;

    for (const Direction direction : two_way_moves(ground_, node.cell())) {
      const auto place = static_cast<std::uint16_t>(
          node.place + (kLatticeSteps[direction].y * kSide) + kLatticeSteps[direction].x);
      const bool is_seen = is_seen_[place];
      if (is_seen && nodes_[node_at_[place]].is_closed) continue;
      const std::uint32_t known = is_seen ? nodes_[node_at_[place]].cost : UINT32_MAX;
      const Cell cell = grid.neighbor(node.cell(), direction);
      std::uint32_t cost =
          node.cost + cost_into(cell, direction) + (direction == node.direction ? 0 : 1);
      const int extra = cost < known ? toll(cell, direction, node.steps) : kBarred;
      cost += extra;
      if (extra == kBarred || cost >= known) continue;
      if ((!is_seen && count_ == max_cells) || open == open_.size()) return {};
      if (!is_seen) node_at_[place] = static_cast<std::uint16_t>(count_++);
      is_seen_[place] = true;
      nodes_[node_at_[place]] = {cell.x,
                                 cell.y,
                                 cost,
                                 place,
                                 number,
                                 static_cast<std::uint8_t>(direction),
                                 static_cast<std::uint8_t>(node.steps + 1),
                                 false};
      enqueue(node_at_[place]);
    }
  }
  return {};
}

}  // namespace prowl
