#pragma once

#include <vector>

#include "base/document.h"
#include "sim/inputs/spawn_list.h"
#include "sim/world.h"

namespace prowl {

/// Reads an entry of `npcs`, `players` or `objects` and spawns it in the world: one entity, or a
/// `count` of them at random. It appends what it spawned. With `or_nearby`, a cell that it names
/// may be taken.
Status read_spawns(const Node& node, EntityKind kind, World& world, SpawnList& spawns,
                   bool or_nearby = false);

/// A map from names to values, as a game would give them.
Result<std::vector<NamedValue>> read_values(const Node& node, const Levels& levels);

/// What an entity is, with no id and no start. The node may also have `other_keys`.
Result<Spawn> read_pattern(const Node& node, EntityKind kind, const World& world,
                           std::vector<std::string_view> other_keys);

Result<std::vector<Fact>> read_facts(const Node& node);

}  // namespace prowl
