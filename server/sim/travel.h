#pragma once

#include <optional>

#include "path/cost_window.h"
#include "path/pathfinder.h"
#include "sim/walker.h"

namespace prowl {

/// Makes the walker's trip a path to `goal`, and says whether there is one. It keeps the path that
/// it has while the grid is unchanged and that path ends within `slack` steps of the goal.
bool plan_trip(const Walker& walker, Cell goal, int slack, Pathfinder& pathfinder);

/// The next step of the planned trip, round whoever is in the way if a short detour does it.
std::optional<Leg> follow_trip(const Walker& walker);

/// The best step downhill, weighing each by `price` (a leg's length or its cost), or else the start
/// of a short detour to lower ground. `anchor` is the cell that the field is about.
std::optional<Leg> descend(const Walker& walker, const CostWindow& field, Cell anchor,
                           Cost Leg::* price);

}  // namespace prowl
