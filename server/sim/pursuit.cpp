#include "sim/pursuit.h"

#include <algorithm>

#include "sim/travel.h"

namespace prowl {
namespace {

/// Where the walker stood when `subject` last moved.
Cell line_start(const Walker& walker, Cell subject) {
  if (walker.trip.goal != subject) {
    walker.trip.goal = subject;
    walker.trip.line_start = walker.cell;
  }
  return walker.trip.line_start;
}

std::optional<Leg> step_on_line(const Walker& walker, Cell from, Cell to) {
  const auto direction =
      first_on_map(walker.grid, walker.cell, steer_line(walker.grid, from, to, walker.cell));
  return direction ? walker.free_leg(*direction) : std::nullopt;
}

std::optional<Leg> step_directly(const Walker& walker, Cell delta) {
  return walker.first_free_leg(steer_direct(walker.grid, delta));
}

std::optional<Leg> chase_smartly(const Walker& walker, Cell target, ChaseField& field,
                                 Pathfinder& pathfinder) {
  const Grid& grid = walker.grid;
  field.aim(grid, target);
  if (field.reach(grid, walker.cell) != kInfiniteCost) {
    return descend(walker, field.costs(), target, &Leg::cost);
  }
  // From afar, a path to where the target was a while ago is as good as a new one.
  const int slack = grid.steps_between(walker.cell, target) / 4;
  if (!field.is_shut_in(grid) && plan_trip(walker, target, slack, pathfinder)) {
    return follow_trip(walker);
  }
  return step_directly(walker, grid.topology().delta(walker.cell, target));
}

std::optional<Leg> evade_smartly(const Walker& walker, Cell threat, int safe_distance,
                                 std::vector<FleeField>& fields) {
  const auto kept = std::ranges::find(fields, safe_distance, &FleeField::safe_distance);
  FleeField& field = kept == fields.end() ? fields.emplace_back() : *kept;
  field.aim(walker.grid, threat, safe_distance);
  if (field.danger()[walker.cell] == kInfiniteCost && walker.cell != threat) return std::nullopt;
  return descend(walker, field.danger(), threat, &Leg::length);
}

/// Carries on along the line from the threat through where the walker stood when it took fright.
std::optional<Leg> evade_on_line(const Walker& walker, Cell threat, int safe_distance) {
  const Topology& topology = walker.grid.topology();
  const Cell away = topology.delta(threat, line_start(walker, threat));
  const Cell beyond = {away.x * (safe_distance + 1), away.y * (safe_distance + 1)};
  return step_on_line(walker, threat, topology.from_lattice(topology.to_lattice(threat) + beyond));
}

}  // namespace

std::optional<Leg> chase(const Walker& walker, const Action& action, Cell target,
                         PlayerFields& fields, Pathfinder& pathfinder) {
  if (walker.cell == target || leg_between(walker.grid, walker.cell, target)) return std::nullopt;
  switch (action.style) {
    case Style::direct:
      return step_directly(walker, walker.grid.topology().delta(walker.cell, target));
    case Style::line: return step_on_line(walker, line_start(walker, target), target);
    default: return chase_smartly(walker, target, fields.chase, pathfinder);
  }
}

std::optional<Leg> evade(Walker walker, const Action& action, const Target& nearest,
                         std::span<const Target> players, PlayerFields& fields) {
  walker.threat = &nearest;
  walker.players = players;
  const Cell threat = nearest.cell;
  if (action.style == Style::smart) {
    return evade_smartly(walker, threat, action.distance, fields.flee);
  }
  if (walker.grid.steps_between(walker.cell, threat) >= action.distance) return std::nullopt;
  if (walker.cell == threat) return walker.free_leg(walker.random.below(8));
  if (action.style == Style::line) return evade_on_line(walker, threat, action.distance);
  return step_directly(walker, walker.grid.topology().delta(threat, walker.cell));
}

}  // namespace prowl
