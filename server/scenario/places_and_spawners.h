// A scenario's `places` and `spawners`.
#pragma once

#include "base/document.h"
#include "sim/world.h"

namespace prowl {

Result<Place> read_place(const Node& node, const World& world);

/// The world gives the tick rate, the terrains and the places, and does not change.
Result<Spawner> read_spawner(const Node& node, const World& world);

}  // namespace prowl
