#include "sim/navigation/local_steps.h"

#include <cmath>

#include "grid/distance.h"
#include "grid/sight.h"
#include "path/steering.h"

namespace prowl {
namespace {

constexpr std::uint32_t kMaxPart = UINT16_MAX;

std::uint32_t score(unsigned first, std::uint32_t second) {
  return (std::min(first, kMaxPart) << 16U) | second;
}

std::uint32_t remoteness(const Grid& grid, Cell offset) {
  return static_cast<std::uint32_t>(
      std::min<std::int64_t>(squared_length(grid.topology(), offset), kMaxPart));
}

}  // namespace

Direction nearest_direction(Vec2 vector) {
  constexpr double kHalfOctant = 0.41421356237309503;  // the tangent of 22.5 degrees
  const auto part = [](double own, double other) {
    return std::abs(own) <= kHalfOctant * std::abs(other) ? 0 : (own < 0 ? -1 : 1);
  };
  return direction_of({part(vector.x, vector.y), part(vector.y, vector.x)});
}

Choices descend(const MoverGrid& ground, const ChaseField& field, Cell from, Cell goal) {
  const Grid& grid = ground.grid();
  const CostWindow& levels = field.levels();
  const unsigned here = levels[from];
  const Cell rest = grid.topology().delta(from, goal);
  Directions downhill = levels.below(grid.topology(), from, here, kBeyond);
  downhill.bits &= ground.moves(from).bits;
  Ranking ranking;
  for (const Direction direction : downhill) {
    const Cell to = grid.neighbor(from, direction);
    const Rise rise = field.rise_into(ground, to);
    const unsigned total =
        levels.at(to) + (grid.is_diagonal(direction) ? rise.diagonal : rise.straight);
    ranking.add(static_cast<CellExit>(direction),
                score(total - here, remoteness(grid, rest - kLatticeSteps[direction])));
  }
  CellExit exit = kByLink;
  for (const LinkStep& link : grid.links_from(from)) {
    const unsigned level = levels[link.to];
    if (level < here && ground.can_take(link))
      ranking.add(exit, score(level + field.rise_by(link) - here, kMaxPart));
    ++exit;
  }
  return ranking.choices();
}

Choices descend(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat) {
  const Grid& grid = ground.grid();
  const Cell away = grid.topology().delta(threat, from);
  Directions downhill = field.downhill(grid.topology(), from);
  downhill.bits &= ground.moves(from).bits;
  Ranking ranking;
  for (const Direction direction : downhill) {
    const Arc arc{grid.neighbor(from, direction), 0, direction};
    ranking.add(static_cast<CellExit>(direction),
                score(field.danger(arc.to) + field.rise(grid, arc),
                      kMaxPart - remoteness(grid, away + kLatticeSteps[direction])));
  }
  CellExit exit = kByLink;
  for (const LinkStep& link : grid.links_from(from)) {
    const unsigned danger = field.danger(link.to);
    if (danger < field.danger(from) && ground.can_take(link)) {
      ranking.add(exit, score(danger + field.rise(grid, {link.to, link.cost}), 0));
    }
    ++exit;
  }
  return ranking.choices();
}

Choices step_directly(const MoverGrid& ground, Cell from, Cell delta) {
  const Directions legal = ground.moves(from);
  Choices choices;
  for (const Direction direction : steer_direct(ground.grid(), delta)) {
    if (legal.has(direction)) choices.add(direction);
  }
  return choices;
}

Choices step_on_line(const MoverGrid& ground, Cell from, Cell start, Cell end) {
  const Grid& grid = ground.grid();
  const auto direction = first_on_map(grid, from, steer_line(grid, start, end, from));
  Choices choices;
  if (direction && ground.moves(from).has(*direction)) choices.add(*direction);
  return choices;
}

Choices step_away(const MoverGrid& ground, Cell from, const Retreat& retreat) {
  using enum Retreat::Manner;
  const Grid& grid = ground.grid();
  const Topology& topology = grid.topology();
  const Cell threat = retreat.threat;
  if (from != threat && retreat.manner == line && retreat.start != threat) {
    const Cell away = topology.delta(threat, retreat.start);
    const Cell beyond = {away.x * (retreat.distance + 1), away.y * (retreat.distance + 1)};
    return step_on_line(ground, from, threat,
                        topology.from_lattice(topology.to_lattice(threat) + beyond));
  }
  if (from != threat && (retreat.manner == direct || retreat.manner == line)) {
    return step_directly(ground, from, topology.delta(threat, from));
  }
  const std::uint32_t here = remoteness(grid, topology.delta(from, threat));
  Ranking ranking;
  for_each_exit(ground, from, [&](CellExit exit, Cell to) {
    const std::uint32_t there = remoteness(grid, topology.delta(to, threat));
    if (there > here && (retreat.manner != in_sight || line_of_sight(grid, to, threat))) {
      ranking.add(exit, kMaxPart - there);
    }
  });
  return ranking.choices();
}

Cell home_of(const Intent& wander) {
  return wander.gait->within != nullptr ? wander.gait->within->points.front() : wander.goal;
}

bool is_near_home(const Grid& grid, const Intent& wander, Cell cell) {
  if (const Place* region = wander.gait->within) {
    return std::ranges::any_of(region->area, [&](const Rect& part) { return part.contains(cell); });
  }
  return wander.far == 0 || grid.steps_between(cell, wander.goal) <= wander.far;
}

Choices roam(const MoverGrid& ground, Cell from, const Intent& wander, Direction facing,
             std::uint16_t draw) {
  const Grid& grid = ground.grid();
  // It is free to go anywhere if it has strayed, or if no step can take it out of its radius.
  const bool is_free = wander.gait->within == nullptr
                           ? wander.far == 0 || grid.steps_between(from, wander.goal) != wander.far
                           : !is_near_home(grid, wander, from);
  Directions open = ground.moves(from);
  for (const Direction direction : is_free ? Directions{} : open) {
    open.set(direction, is_near_home(grid, wander, grid.neighbor(from, direction)));
  }
  Choices choices;
  unsigned start = draw % 3 != 0 && open.has(facing) ? facing : draw >> 13U;
  for (int count = 0; count < 3 && !open.empty(); ++count) {
    const Direction direction =
        turned(start, std::countr_zero(std::rotr(open.bits, static_cast<int>(start))));
    choices.add(direction);
    open.set(direction, false);
    start = (draw >> (4 + (3 * count))) & 7U;
  }
  return choices;
}

}  // namespace prowl
