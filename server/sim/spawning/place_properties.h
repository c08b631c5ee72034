// What the properties of a spawner's place say of the entities that it spawns.
#pragma once

#include "brain/brain.h"
#include "sim/spawning/spawners.h"

namespace prowl {

/// Null if it has none of that name, or a blank one, as the default of a class often is.
const std::string* filled_property(const Place& place, std::string_view name);

bool spawns_objects(const Place& place);

/// Lays the place's kind, traits and size over those of a spawn.
Status take_traits(const Place& place, Spawn& spawn);

/// The plan's spawn, with the parameters of this brain that the plan's properties give.
Result<Spawn> spawn_with_parameters(const SpawnerPlan& plan, const Brain& brain);

}  // namespace prowl
