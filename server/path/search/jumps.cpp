#include "path/search/jumps.h"

namespace prowl {

ScanEnd SquareJumps::scan(Cell from, Direction direction) const {
  const Cell step = kLatticeSteps[direction];
  const Quadrant quadrant = quadrant_of(step);
  const int axis = step.x != 0 ? 0 : 1;
  const int flip = quadrant == 0 ? 0 : -1;
  const Rect& bounds = ground_->grid().bounds();
  const Rect map{{}, bounds.width, bounds.height};
  for (int steps = 1;;) {
    const Cell cell = advance(from, direction, steps);
    if (!map.contains(cell)) return {steps - 1};
    const int place = ((axis == 0 ? cell.x : cell.y) ^ flip) & kLast;
    const int lane = (axis == 0 ? cell.y : cell.x) & kLast;
    const Lanes stops = table_of(*ground_, cell, quadrant).stops[axis][lane] >> place;
    if (stops == 0) {
      steps += kChunkSide - place;
      continue;
    }
    steps += std::countr_zero(stops);
    const Cell end = advance(from, direction, steps);
    if (has_cell(ground_->chunk_at(end).fits, end)) return {steps, true, end};
    return {steps - 1};
  }
}

ShiftedJumps::ShiftedJumps(Ground& ground)
    : ground_(&ground),
      grid_(&ground.grid()),
      origin_(grid_->bounds().origin),
      by_columns_(grid_->topology().shifts_columns()) {
  for (const Direction direction : grid_->directions()) {
    for (const int parity : {0, 1}) {
      const Cell cell = origin_ + Cell{parity, parity};
      steps_[parity][direction] = grid_->neighbor(cell, direction) - cell;
    }
    pairs_[direction] = step(step({}, direction), direction);
  }
}

}  // namespace prowl
