#include "sim/tiles/step_board.h"

#include <tuple>

#include "sim/navigation/reach.h"

namespace prowl {

void StepBoard::lift(std::size_t index, std::uint32_t as) {
  if (bodies.driver[index] == Driver::passable) return;
  bodies.ground(index).any_body_cell(bodies.cell[index], [&](Cell cell) {
    occupancy.release(cell, as);
    return false;
  });
}

void StepBoard::set_down(std::size_t index, std::uint32_t as, bool may_be_slanted) {
  if (bodies.driver[index] == Driver::passable) return;
  bodies.ground(index).any_body_cell(bodies.cell[index], [&](Cell cell) {
    occupancy.take(cell, as, may_be_slanted);
    return false;
  });
}

bool StepBoard::is_full(Cell cell, Driver driver, std::size_t but) const {
  int left = driver == Driver::brain ? bodies.settings.stacking : 1;
  return occupancy.any_holder(cell, [&](std::uint32_t holder) {
    return holder != but && (--left == 0 || bodies.driver[holder] != Driver::brain);
  });
}

bool StepBoard::has_room(const MoverGrid& ground, Cell anchor, Driver driver,
                         std::uint32_t but) const {
  return !ground.any_body_cell(anchor, [&](Cell cell) { return is_full(cell, driver, but); });
}

std::uint32_t StepBoard::first_in_way(std::size_t index, Cell anchor) const {
  std::uint32_t first = kNobody;
  any_in_way(index, anchor, [&](std::uint32_t holder) {
    first = holder;
    return true;
  });
  return first;
}

std::vector<std::uint32_t> StepBoard::in_way(std::size_t index, Cell anchor) const {
  std::vector<std::uint32_t> holders;
  any_in_way(index, anchor, [&](std::uint32_t holder) {
    holders.push_back(holder);
    return false;
  });
  std::ranges::sort(holders);
  holders.erase(std::ranges::unique(holders).begin(), holders.end());
  return holders;
}

void StepBoard::list_cells(std::size_t index, std::vector<Cell>& cells) const {
  bodies.ground(index).any_body_cell(bodies.cell[index], [&](Cell cell) {
    cells.push_back(cell);
    return false;
  });
}

bool StepBoard::is_crossed(std::size_t index, CellExit exit, Cell to) const {
  const Grid& grid = *bodies.grid;
  const auto is_walked = [&](Cell from, Cell onto) {
    return occupancy.any_holder(onto, [&](std::uint32_t other) {
      const LastMove& last_move = bodies.last_move[other];
      return last_move.from == from &&
             (last_move.ends > bodies.tick || last_move.began == bodies.tick) &&
             bodies.cell[other] == onto && !is_placed(bodies.driver[other]);
    });
  };
  const Cell from = bodies.cell[index];
  if (bodies.settings.stacking > 1 && is_walked(to, from)) return true;
  if (exit >= kByLink || !grid.is_diagonal(exit)) return false;
  const Cell left = grid.neighbor(from, turned(exit, -1));
  const Cell right = grid.neighbor(from, turned(exit, 1));
  return grid.bounds().contains(left) && grid.bounds().contains(right) &&
         ((occupancy.may_be_slanted(right) && is_walked(left, right)) ||
          (occupancy.may_be_slanted(left) && is_walked(right, left)));
}

Choices StepBoard::wishes_of(std::size_t index) const {
  if (!bodies.move_flags[index].dozing) return choices[index];
  Choices remembered;
  remembered.add(blocked_states[index].first_wish);
  return remembered;
}

bool StepBoard::is_head_on(std::size_t index, std::size_t other) const {
  const Grid& grid = *bodies.grid;
  const Cell wish = cell_beyond(grid, bodies.cell[other], wishes_of(other).front());
  return steps_apart(grid, {wish, bodies.size(other)}, {bodies.cell[index], bodies.size(index)}) ==
         0;
}

// With equal claims, the one with further to go wins, since the last to arrive upsets most others.
bool StepBoard::outranks(std::size_t index, std::size_t other) const {
  const auto rank = [&](std::size_t i) {
    const BlockedState& blocked = blocked_states[i];
    const int left = blocked.least_left == BlockedState::kUnknown ? 0 : blocked.least_left;
    return std::tuple(is_planned.has(i), bodies.size(i), blocked.claim, left,
                      ~number(bodies.id[i]));
  };
  return rank(index) > rank(other);
}

}  // namespace prowl
