#pragma once

#include <optional>
#include <span>

#include "sim/entities.h"

namespace prowl {

/// The nearest player by steps, preferring those in the NPC's own region, and then the lowest id.
///
/// A way round walls can lead past another player. So that a chaser does not turn back and forth
/// between two, it keeps `chased` until another is nearer than it has yet come to that one.
std::optional<Target> choose_target(const Grid& grid, Cell cell, std::span<const Target> players,
                                    const std::optional<Target>& chased);

}  // namespace prowl
