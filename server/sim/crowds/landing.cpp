#include "sim/crowds/landing.h"

namespace prowl {

std::optional<Cell> find_landing(const Bodies& bodies, std::size_t index, Cell far_end, Cell goal,
                                 const std::function<bool(Cell)>& is_free) {
  const Grid& grid = *bodies.grid;
  const Cell from = bodies.cell[index];
  if (grid.topology().direction_to(from, far_end)) return std::nullopt;
  const auto cost_from = [&](Cell cell) { return grid.open_cost(cell, goal, grid.step_lengths()); };
  std::optional<Cell> best;
  for (const Direction direction : bodies.ground(index).moves(far_end)) {
    const Cell cell = grid.neighbor(far_end, direction);
    if (grid.steps_between(from, cell) > 1 && (!best || cost_from(cell) < cost_from(*best)) &&
        is_free(cell)) {
      best = cell;
    }
  }
  return best;
}

}  // namespace prowl
