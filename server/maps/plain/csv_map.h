#pragma once

#include "maps/collision_rule.h"
#include "maps/map.h"

namespace prowl {

/// Reads a tile number per cell. Unless the rule says otherwise, every tile blocks but the empty
/// one: -1 in a file that has it, as Tiled exports a layer, and otherwise 0.
Result<Map> read_csv_map(const File& file, const CollisionRule& rule);

/// Whether a file starts with a number and a separator, whatever its name.
bool looks_like_csv(const File& file);

}  // namespace prowl
