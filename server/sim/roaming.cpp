#include "sim/roaming.h"

#include "sim/travel.h"

namespace prowl {

std::optional<Leg> wander(const Walker& walker, const Action& action, Cell home,
                          Pathfinder& pathfinder) {
  if (action.within != nullptr) home = action.within->points.front();
  const auto is_near_home = [&](Cell cell) {
    if (action.within != nullptr) {
      return std::ranges::any_of(action.within->area,
                                 [&](const Rect& part) { return part.contains(cell); });
    }
    return action.distance == 0 || walker.grid.steps_between(cell, home) <= action.distance;
  };
  const bool strayed = !is_near_home(walker.cell);
  if (strayed && plan_trip(walker, home, 0, pathfinder)) return follow_trip(walker);

  Directions choices;
  for (const Direction direction : walker.grid.moves(walker.cell)) {
    const auto leg = walker.free_leg(direction);
    choices.set(direction, leg && (strayed || is_near_home(leg->to)));
  }
  if (choices.empty()) return std::nullopt;

  std::optional<Direction>& heading = walker.trip.heading;
  if (!heading || !choices.has(*heading) || walker.random.below(3) == 0) {
    for (auto skipped = walker.random.below(choices.size()); skipped > 0; --skipped) ++choices;
    heading = *choices;
  }
  return walker.free_leg(*heading);
}

std::optional<Leg> patrol(const Walker& walker, const Intent& intent, Memory memory,
                          std::uint32_t patience, Pathfinder& pathfinder) {
  std::optional<Leg> leg;
  bool is_done = false;
  if (intent.step) {
    const Direction direction = *walker.grid.topology().direction_of(*intent.step);
    leg = walker.free_leg(direction);
    is_done = leg || !walker.grid.moves(walker.cell).has(direction);
  } else if (walker.cell != intent.waypoint && plan_trip(walker, intent.waypoint, 0, pathfinder)) {
    leg = follow_trip(walker);
    is_done = leg && leg->to == intent.waypoint;
  } else {
    is_done = true;
  }

  std::uint32_t& blocked_ticks = walker.trip.blocked_ticks;
  blocked_ticks = leg || intent.step ? 0 : blocked_ticks + 1;
  if (is_done || blocked_ticks >= patience) {
    blocked_ticks = 0;
    advance_patrol(intent, memory);
  }
  return leg;
}

}  // namespace prowl
