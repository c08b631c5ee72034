#include "sim/navigation/local_steps.h"

#include <cmath>

#include "grid/distance.h"
#include "grid/sight.h"
#include "path/steering.h"
#include "sim/navigation/local_search.h"
#include "sim/navigation/reach.h"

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

/// The first step to where it is far enough from a threat and sees it: by a straight run if there
/// is one, and else by the shortest way that keeps clear of the threat.
Choices step_out_of_range(const MoverGrid& ground, Cell from, const Retreat& retreat) {
  constexpr std::size_t kMaxCells = 384;
  const Grid& grid = ground.grid();
  const Footprint threat{retreat.threat, retreat.threat_size};
  const auto gap_at = [&](Cell cell) { return steps_apart(grid, {cell, ground.size()}, threat); };
  const auto is_end = [&](Cell cell) {
    return gap_at(cell) >= retreat.distance && are_in_sight(grid, {cell, ground.size()}, threat);
  };
  const int now = gap_at(from);
  const auto is_run_out = [&](Direction direction) {
    Cell cell = from;
    for (int gap = now; gap < retreat.distance; ++gap) {
      if (!ground.moves(cell).has(direction)) return false;
      cell = grid.neighbor(cell, direction);
      if (gap_at(cell) <= gap) return false;
    }
    return is_end(cell);
  };
  Ranking runs;
  for (const Direction direction : ground.moves(from)) {
    if (!is_run_out(direction)) continue;
    const Cell away = grid.topology().delta(threat.anchor, from) + kLatticeSteps[direction];
    runs.add(static_cast<CellExit>(direction),
             direction == retreat.heading ? 0 : 1 + kMaxPart - remoteness(grid, away));
  }
  Choices choices = runs.choices();
  if (!choices.empty()) return choices;

  const auto toll = [&](Cell cell, Direction, int) {
    const int gap = gap_at(cell);
    if (gap < std::min(now, 2) || !are_in_sight(grid, {cell, ground.size()}, threat))
      return LocalSearch::kBarred;
    return gap < retreat.distance ? 4 * LocalSearch::kStep / (gap + 1) : 0;
  };
  LocalSearch search(ground, from, retreat.heading);
  const std::span way = search.run({}, kMaxCells, std::cref(toll), std::cref(is_end));
  if (!way.empty()) choices.add(*grid.topology().direction_to(from, way.front()));
  return choices;
}

Choices run_downhill(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat) {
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
      ranking.add(exit, score(danger + field.rise(grid, {link.to, ground.cost_of(link)}), 0));
    }
    ++exit;
  }
  return ranking.choices();
}

/// Whether the way downhill takes `slant` only to go on along `heading` in another lane, although
/// its own is open. That gains a little on a threat right behind, until the threat follows across.
bool only_changes_lanes(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat,
                        Direction heading, CellExit slant) {
  constexpr int kLooksAhead = 8;
  const Grid& grid = ground.grid();
  if (slant >= kByLink || grid.is_diagonal(heading)) return false;
  Cell straight = from;
  CellExit last = slant;
  for (int steps = 0; steps < kLooksAhead; ++steps) {
    const Choices next = run_downhill(ground, field, from, threat);
    if (next.empty()) break;
    last = next.front();
    if ((last != slant && last != heading) || !ground.moves(straight).has(heading)) return false;
    from = grid.neighbor(from, last);
    straight = grid.neighbor(straight, heading);
  }
  return (last == heading || !ground.moves(from).has(slant)) &&
         field.danger(straight) <= field.danger(from) + (4 * kStride);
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
      ranking.add(exit, score(level + field.rise_by(ground, link) - here, kMaxPart));
    ++exit;
  }
  return ranking.choices();
}

Choices descend(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat,
                Direction heading) {
  const Choices best = run_downhill(ground, field, from, threat);
  if (best.empty() || best.front() == heading || std::ranges::count(best, heading) == 0 ||
      !only_changes_lanes(ground, field, from, threat, heading, best.front())) {
    return best;
  }
  Choices kept;
  kept.add(heading);
  for (const CellExit exit : best) {
    if (exit != heading) kept.add(exit);
  }
  return kept;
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
  if (retreat.manner == in_sight) {
    if (const Choices out = step_out_of_range(ground, from, retreat); !out.empty()) return out;
  }
  const std::uint32_t here = remoteness(grid, topology.delta(from, threat));
  Ranking ranking;
  for_each_exit(ground, from, [&](CellExit exit, Cell to) {
    const std::uint32_t there = remoteness(grid, topology.delta(to, threat));
    if (there > here && (retreat.manner != in_sight ||
                         are_in_sight(grid, {to, ground.size()}, {threat, retreat.threat_size}))) {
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
  // It might never come home from over a ledge.
  Directions open = two_way_moves(ground, from);
  if (open.empty()) open = ground.moves(from);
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
