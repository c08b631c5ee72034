// A body's mover and its facing, which the game may change between ticks.
#include "sim/motion/parts.h"
#include "sim/spatial/plane.h"

namespace prowl {

const MoverGrid& Motion::ground(std::size_t index) const { return parts_->bodies.ground(index); }
const Movers& Motion::movers() const { return parts_->bodies.movers; }
int Motion::largest_size() const { return parts_->bodies.movers.largest_size(); }

Status Motion::set_mover(std::size_t index, const Mover& mover, bool insists) {
  Bodies& bodies = parts_->bodies;
  const MoverGrid after = PROWL_TRY(MoverGrid::create(*bodies.grid, mover));
  if (mover == bodies.movers.mover(bodies.mover[index])) return {};
  const Cell from = bodies.cell[index];
  std::optional<Cell> to = from;
  if (bodies.driver[index] == Driver::brain) {
    const HasRoom has_room = parts_->room_for(after, index);
    const HasRoom is_free = [&](Cell cell) {
      return (cell == from && mover.size <= bodies.size(index)) || has_room(cell);
    };
    to = nearest_refuge(bodies.ground(index), after, from, is_free);
    if (!to && insists) to = nearest_room(after, from, is_free);
    if (!to) return failure(Code::failed_precondition, "it would fit on no free cell nearby");
  } else {
    PROWL_TRY(find_spot(after, from, std::nullopt, is_object(bodies.driver[index])));
  }

  const Movers::Id next = PROWL_TRY(bodies.movers.share(bodies.grid, mover, bodies.tick));
  if (parts_->continuous) parts_->continuous->grow(index, mover.size - bodies.size(index));
  if (parts_->tiles) parts_->tiles->lift(index);
  bodies.movers.release(std::exchange(bodies.mover[index], next), bodies.grid, bodies.tick);
  bodies.set_cell(index, *to);
  if (parts_->tiles) parts_->tiles->set_down(index);
  if (*to != from) bodies.displace(index, middle_of(*to));
  parts_->navigator.change_mover(index);
  parts_->forget_way(index);
  return {};
}

Status Motion::set_passes(std::size_t index, const Mover& mover) {
  Bodies& bodies = parts_->bodies;
  const Movers::Id next = PROWL_TRY(bodies.movers.share(bodies.grid, mover, bodies.tick));
  bodies.movers.release(std::exchange(bodies.mover[index], next), bodies.grid, bodies.tick);
  bodies.disturb(index);
  parts_->navigator.change_mover(index);
  parts_->forget_way(index);
  return {};
}

const LastMove& Motion::last_move(std::size_t index) const {
  return parts_->bodies.last_move[index];
}

Vec2 Motion::last_position(std::size_t index) const {
  return parts_->continuous ? parts_->continuous->previous(index)
                            : middle_of(last_move(index).from);
}

void Motion::set_facing(std::size_t index, Heading heading) {
  Bodies& bodies = parts_->bodies;
  bodies.set_facing(index, heading);
  if (parts_->continuous) bodies.facing[index] = unit(bodies.facing[index]);
}

}  // namespace prowl
