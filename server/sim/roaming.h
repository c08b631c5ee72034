#pragma once

#include <optional>

#include "brain/brain.h"
#include "path/pathfinder.h"
#include "sim/walker.h"

namespace prowl {

/// A random step, mostly straight on. With a `radius`, it keeps that near `home`, or walks back.
std::optional<Leg> wander(const Walker& walker, int radius, Cell home, Pathfinder& pathfinder);

/// The next step of a patrol. It skips a waypoint or a step that the map forbids, and one that
/// others have kept it from for `patience` ticks.
std::optional<Leg> patrol(const Walker& walker, const Intent& intent, Memory memory,
                          std::uint32_t patience, Pathfinder& pathfinder);

}  // namespace prowl
