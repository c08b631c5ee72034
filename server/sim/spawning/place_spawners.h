// The spawners that a map's objects stand for.
#pragma once

#include "base/place.h"
#include "grid/grid.h"
#include "sim/spawning/spawners.h"

namespace prowl {

/// Where the ids begin of the NPCs that a map's own spawners make.
inline constexpr EntityId kFirstIdOfMap{1'000'000'000};

/// What a spawner with `each` stands for, at least one. A place's brain is the one that its
/// property names, or else the one of `brains` that has the place's name, or else the spawner's. A
/// place with none is passed over.
Result<std::vector<SpawnerPlan>> plans_for_places(const Spawner& spawner, const Grid& grid,
                                                  std::span<const Place> places,
                                                  std::span<const std::string> brains,
                                                  int tick_rate);

/// The one that makes a spawner of each place of the type `spawner`, if any of those names a brain
/// or is of objects.
std::optional<Spawner> spawner_of_map(std::span<const Place> places);

/// Names the places that look like spawners, where none of `plans` is for their type.
std::vector<std::string> warn_of_idle_places(std::span<const Place> places,
                                             std::span<const SpawnerPlan* const> plans);

}  // namespace prowl
