#include "sim/navigation/corners.h"

#include <cstring>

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

void Corners::add() {
  is_cornered_.push_back(0);
  corners_.emplace_back();
}

void Corners::remove(std::size_t index) {
  swap_out(is_cornered_, index);
  swap_out(corners_, index);
  const auto renumber = [&](std::uint32_t& body) {
    if (body == index) {
      body = kNobody;
    } else if (body == corners_.size()) {
      body = static_cast<std::uint32_t>(index);
    }
  };
  const std::uint8_t* const flags = is_cornered_.data();
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const void* const found = std::memchr(flags + i, 1, corners_.size() - i);
    if (found == nullptr) break;
    i = static_cast<const std::uint8_t*>(found) - flags;
    if (corners_[i].threat == index) release(i);
    renumber(corners_[i].threat);
    for (std::uint32_t& other : corners_[i].others) renumber(other);
  }
}

FieldKey Corners::key(std::size_t index) const {
  const Corner& corner = corners_[index];
  if (corner.threat == kNobody || corner.manner != Retreat::Manner::any_way) return {.count = 0};
  return flee_key(bodies_, index, bodies_.cell[corner.threat], corner.threat, corner.others,
                  corner.distance);
}

void Corners::note_flight(const Traveller& traveller) {
  const std::size_t index = traveller.index;
  const Cell cell = bodies_.cell[index];
  const bool by_field = traveller.errand.means == Means::flee_field;
  if (by_field && traveller.errand.field->flee.has_way_out(cell)) return release(index);
  // With no way out, it is cornered once it has run as far as it can, and stays so.
  if (!(by_field && has(index)) && !traveller.choices(cell).empty()) return release(index);

  if (!has(index)) bodies_.news[index].cornered = true;
  is_cornered_[index] = 1;
  bodies_.headway[index].cornered = true;
  const Retreat retreat = traveller.retreat();
  corners_[index] = {traveller.motive.target, traveller.motive.threats, cell, retreat.distance,
                     retreat.manner};
}

// Turning to fight frees the cells behind it, so a retreat is judged from the corner itself.
void Corners::review(std::size_t index) {
  const Corner& corner = corners_[index];
  if (corner.threat == kNobody) return release(index);
  const Cell cell = bodies_.cell[index];
  if (corner.field != nullptr) {
    if (corner.field->flee.has_way_out(cell)) release(index);
    return;
  }
  const Retreat retreat{corner.manner, bodies_.cell[corner.threat], corner.cell, corner.distance};
  if (bodies_.grid->steps_between(cell, retreat.threat) >= corner.distance ||
      !step_away(bodies_.ground(index), corner.cell, retreat).empty()) {
    release(index);
  }
}

void Corners::release(std::size_t index) {
  if (!has(index)) return;
  is_cornered_[index] = 0;
  bodies_.headway[index].cornered = false;
}

std::uint64_t Corners::hash_of(std::size_t index) const {
  if (!has(index)) return 0;
  const Corner& corner = corners_[index];
  Digest digest;
  digest.add(corner.threat).add(corner.cell).add(corner.distance);
  for (const std::uint32_t other : corner.others) digest.add(other);
  return digest.add(static_cast<unsigned>(corner.manner)).value();
}

}  // namespace prowl
