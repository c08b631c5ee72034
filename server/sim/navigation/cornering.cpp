#include "sim/navigation/cornering.h"

namespace prowl {

// The cells are sorted, so that it does not matter which of the threats is the target.
FieldKey flee_key(const Bodies& bodies, std::size_t index, Cell cell, std::uint32_t threat,
                  std::span<const std::uint32_t, 3> others, int safe_distance) {
  const Grid& grid = *bodies.grid;
  const Cell own = bodies.cell[index];
  FieldKey key{.cells = {cell},
               .steps = safe_distance,
               .kind = FieldKey::Kind::flee,
               .mover = bodies.mover[index],
               .other_mover = bodies.mover[threat == kNobody ? index : threat]};
  const int in_mind = safe_distance + 2;
  int nearest = grid.steps_between(own, cell);
  if (nearest >= in_mind)
    key = {.steps = key.steps,
           .kind = key.kind,
           .count = 0,
           .mover = key.mover,
           .other_mover = key.other_mover};
  for (const std::uint32_t other : others) {
    if (other == kNobody) continue;
    const int steps = grid.steps_between(own, bodies.cell[other]);
    if (steps >= in_mind) continue;
    nearest = std::min(nearest, steps);
    std::size_t place = key.count++;
    for (; place > 0 && bodies.cell[other] < key.cells[place - 1]; --place) {
      key.cells[place] = key.cells[place - 1];
    }
    key.cells[place] = bodies.cell[other];
  }
  if (nearest >= safe_distance) key.count = 0;
  return key;
}

void Cornering::add() {
  is_cornered_.append();
  states_.emplace_back();
}

void Cornering::remove(std::size_t index) {
  if (std::exchange(listed_after_, bodies_.tick) != bodies_.tick) {
    listed_.clear();
    is_cornered_.for_each([&](std::size_t i) { listed_.push_back(i); });
  }
  is_cornered_.swap_out(index);
  swap_out(states_, index);
  const auto renumber = [&](std::uint32_t& body) {
    if (body == index) {
      body = kNobody;
    } else if (body == states_.size()) {
      body = static_cast<std::uint32_t>(index);
    }
  };
  for (std::uint32_t& i : listed_) {
    renumber(i);
    if (i == kNobody || !has(i)) continue;
    State& state = *states_[i];
    const bool was_its_threat = state.threat == index;
    renumber(state.threat);
    for (std::uint32_t& other : state.others) renumber(other);
    if (!was_its_threat) continue;
    release(i);
    bodies_.disturb(i);
  }
}

FieldKey Cornering::key(std::size_t index) const {
  const State& state = *states_[index];
  if (state.threat == kNobody || state.manner != Retreat::Manner::any_way) return {.count = 0};
  return flee_key(bodies_, index, bodies_.cell[state.threat], state.threat, state.others,
                  state.distance);
}

void Cornering::note_flight(const PathFollower& follower) {
  const std::size_t index = follower.index;
  const Cell cell = bodies_.cell[index];
  const bool by_field = follower.move_goal.means == Means::flee_field;
  if (follower.move_goal.means == Means::bolt ||
      (by_field && follower.move_goal.field->flee.has_way_out(cell))) {
    return release(index);
  }
  // With no way out, it is cornered once it has run as far as it can, and stays so.
  if (!(by_field && has(index)) && !follower.choices(cell).empty()) return release(index);

  if (!has(index)) bodies_.dirty[index].cornered = true;
  is_cornered_.add(index);
  bodies_.move_status[index].cornered = true;
  const Retreat retreat = follower.retreat();
  if (states_[index] == nullptr) states_[index] = std::make_unique<State>();
  *states_[index] = {follower.request.target, follower.request.threats, cell, retreat.distance,
                     retreat.manner};
}

// Turning to fight frees the cells behind it, so a retreat is judged from the corner itself.
void Cornering::review(std::size_t index) {
  const State& state = *states_[index];
  if (state.threat == kNobody) return release(index);
  const Cell cell = bodies_.cell[index];
  if (state.field != nullptr) {
    if (state.field->flee.has_way_out(cell)) release(index);
    return;
  }
  const Retreat retreat{state.manner, bodies_.cell[state.threat], state.cell, state.distance,
                        bodies_.size(state.threat)};
  if (bodies_.grid->steps_between(cell, retreat.threat) >= state.distance ||
      !step_away(bodies_.ground(index), state.cell, retreat).empty()) {
    release(index);
  }
}

void Cornering::release(std::size_t index) {
  if (!has(index)) return;
  is_cornered_.set(index, false);
  states_[index] = nullptr;
  bodies_.move_status[index].cornered = false;
}

}  // namespace prowl
