#include "sim/motion/steers.h"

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

std::int64_t squared_distance(const Grid& grid, Cell a, Cell b) {
  return squared_length(grid.topology(), grid.topology().delta(a, b));
}

std::uint32_t remoteness(const Grid& grid, Cell a, Cell b) {
  return static_cast<std::uint32_t>(std::min<std::int64_t>(squared_distance(grid, a, b), kMaxPart));
}

}  // namespace

Direction nearest_direction(Point vector) {
  constexpr double kHalfOctant = 0.41421356237309503;  // the tangent of 22.5 degrees
  const auto part = [](double own, double other) {
    return std::abs(own) <= kHalfOctant * std::abs(other) ? 0 : (own < 0 ? -1 : 1);
  };
  return direction_of({part(vector.x, vector.y), part(vector.y, vector.x)});
}

Choices descend(const MoverGrid& ground, const ChaseField& field, Cell from, Cell goal) {
  const unsigned here = field.levels()[from];
  Ranking ranking;
  for_each_exit(ground, from, [&](Exit exit, Cell to) {
    const unsigned level = field.levels()[to];
    if (level >= here) return;
    const unsigned loss = level + field.rise(leg_by(ground, from, exit)) - here;
    ranking.add(exit, score(loss, remoteness(ground.grid(), to, goal)));
  });
  return ranking.choices();
}

Choices descend(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat) {
  const unsigned here = field.danger(from);
  Ranking ranking;
  for_each_exit(ground, from, [&](Exit exit, Cell to) {
    const unsigned danger = field.danger(to);
    if (danger >= here) return;
    const unsigned total = danger + field.rise(ground.grid(), leg_by(ground, from, exit));
    ranking.add(exit, score(total, kMaxPart - remoteness(ground.grid(), to, threat)));
  });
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
  const std::uint32_t here = remoteness(grid, from, threat);
  Ranking ranking;
  for_each_exit(ground, from, [&](Exit exit, Cell to) {
    const std::uint32_t there = remoteness(grid, to, threat);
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
  const bool has_strayed = !is_near_home(grid, wander, from);
  std::array<Direction, 8> open{};
  unsigned count = 0;
  Choices choices;
  for (const Direction direction : ground.moves(from)) {
    if (!has_strayed && !is_near_home(grid, wander, grid.neighbor(from, direction))) continue;
    if (direction == facing && draw % 3 != 0) {
      choices.add(direction);
    } else {
      open[count++] = direction;
    }
  }
  const unsigned first = count == 0 ? 0 : (draw / 3U) % count;
  for (unsigned i = first; i < count; ++i) choices.add(open[i]);
  for (unsigned i = 0; i < first; ++i) choices.add(open[i]);
  return choices;
}

}  // namespace prowl
