#include "sim/tiles/step_board.h"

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

bool StepBoard::has_room(const MoverGrid& ground, Cell anchor, Driver driver,
                         std::uint32_t but) const {
  const int places = driver == Driver::brain ? bodies.settings.stacking : 1;
  return !ground.any_body_cell(anchor, [&](Cell cell) {
    int left = places;
    return occupancy.any_holder(cell, [&](std::uint32_t holder) {
      return holder != but && (--left == 0 || bodies.driver[holder] != Driver::brain);
    });
  });
}

}  // namespace prowl
