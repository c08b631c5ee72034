// What a world will run, but may not be as its author meant.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/world.h"

namespace prowl {

/// A brain's own warnings, and one for a speed of its that the world cannot give.
std::vector<std::string> brain_warnings(const Brain& brain, const WorldSettings& settings);

/// Those of each brain of a new world, of its spawns' speeds, and of factions that nobody has.
std::vector<std::string> world_warnings(const World& world, std::span<const Spawn> spawns,
                                        std::span<const Cue> script);

}  // namespace prowl
