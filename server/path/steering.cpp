#include "path/steering.h"

#include <cstdlib>

namespace prowl {

Steering steer_direct(const Grid& grid, Cell delta) {
  Steering steering;
  if (delta.x != 0 && delta.y != 0 && grid.directions().has(direction_of(delta))) {
    steering.add(direction_of(delta));
  }
  std::array<Cell, 2> axes = {Cell{delta.x, 0}, Cell{0, delta.y}};
  if (std::abs(delta.y) > std::abs(delta.x)) std::swap(axes[0], axes[1]);
  for (const Cell axis : axes) {
    if (axis != Cell{}) steering.add(direction_of(axis));
  }
  return steering;
}

Steering steer_line(const Grid& grid, Cell from, Cell to, Cell cell) {
  const Cell rest = grid.topology().delta(cell, to);
  const Steering direct = steer_direct(grid, rest);
  const bool purely_diagonal =
      std::abs(rest.x) == std::abs(rest.y) && direct.end() - direct.begin() == 3;
  if (direct.end() - direct.begin() < 2 || purely_diagonal) return direct;

  const Cell line = grid.topology().delta(from, to);
  const auto error = [&](Direction direction) {
    const Cell reached = grid.topology().delta(from, cell) + kLatticeSteps[direction];
    return std::abs((std::int64_t{line.x} * reached.y) - (std::int64_t{line.y} * reached.x));
  };
  Direction best = direct.begin()[0];
  Direction other = direct.begin()[1];
  if (error(other) < error(best)) std::swap(best, other);
  Steering steering;
  steering.add(best);
  steering.add(other);
  return steering;
}

std::optional<Direction> first_on_map(const Grid& grid, Cell cell, const Steering& steering) {
  for (const Direction direction : steering) {
    if (grid.bounds().contains(grid.neighbor(cell, direction))) return direction;
  }
  return std::nullopt;
}

}  // namespace prowl
