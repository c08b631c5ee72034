#pragma once

#include <optional>
#include <vector>

#include "brain/intent.h"
#include "path/chase_field.h"
#include "path/flee_field.h"
#include "path/pathfinder.h"
#include "sim/walker.h"

namespace prowl {

/// The fields around one player, which all its chasers and evaders share. They are a cache: each is
/// a function of the grid and the player's cell.
struct PlayerFields {
  ChaseField chase;
  std::vector<FleeField> flee;  ///< One for each safe distance in use.
};

/// A step toward the target, or nothing once beside it.
std::optional<Leg> chase(const Walker& walker, const Action& action, Cell target,
                         PlayerFields& fields, Pathfinder& pathfinder);

/// A step away from the nearest player and not into another, or nothing once safe or cornered.
std::optional<Leg> evade(Walker walker, const Action& action, const Target& nearest,
                         std::span<const Target> players, PlayerFields& fields);

}  // namespace prowl
