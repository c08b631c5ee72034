#include "sim/crowds/landing.h"

#include "sim/navigation/choices.h"

namespace prowl {

std::optional<Cell> find_landing(const Bodies& bodies, const BodyMap& map, std::size_t index,
                                 Cell far_end, Cell goal,
                                 const std::function<bool(Cell)>& is_free) {
  const Grid& grid = *bodies.grid;
  const Cell from = bodies.cell[index];
  if (grid.topology().direction_to(from, far_end)) return std::nullopt;
  int largest = 1;
  for (const std::uint32_t other : map.in_way(index, far_end))
    largest = std::max(largest, bodies.size(other));

  const auto cost_from = [&](Cell cell) { return grid.open_cost(cell, goal, grid.step_lengths()); };
  std::optional<Cell> best;
  std::vector<Cell> seen = {far_end};
  std::size_t next = 0;
  for (int steps = steps_to_clear(bodies.size(index), largest); steps > 0 && !best; --steps) {
    for (const std::size_t end = seen.size(); next < end; ++next) {
      for (const Direction direction : two_way_moves(bodies.ground(index), seen[next])) {
        const Cell cell = grid.neighbor(seen[next], direction);
        if (std::ranges::count(seen, cell) > 0) continue;
        seen.push_back(cell);
        if (grid.steps_between(from, cell) > 1 && (!best || cost_from(cell) < cost_from(*best)) &&
            is_free(cell)) {
          best = cell;
        }
      }
    }
  }
  return best;
}

}  // namespace prowl
