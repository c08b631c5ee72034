#pragma once

#include <optional>

#include "brain/brain.h"
#include "path/pathfinder.h"
#include "sim/walker.h"

namespace prowl {

/// A random step, mostly straight on. It keeps to its region or radius, if it has one, or walks
/// back.
std::optional<Leg> wander(const Walker& walker, const Action& action, Cell home,
                          Pathfinder& pathfinder);

/// The next step of a patrol. It skips a waypoint or a step that the map forbids, and a waypoint
/// that others have kept it from for `patience` ticks. A pattern waits for them, so that it never
/// shifts.
std::optional<Leg> patrol(const Walker& walker, const Intent& intent, Memory memory,
                          std::uint32_t patience, Pathfinder& pathfinder);

}  // namespace prowl
