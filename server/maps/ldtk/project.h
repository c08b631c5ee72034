// LDtk projects, by the format's version 1.
#pragma once

#include "maps/collision_rule.h"
#include "maps/levels/level_list.h"
#include "maps/tiled/references.h"

namespace prowl::ldtk {

/// The levels of all its worlds. It opens those that are in files of their own. The rule tells
/// which layers matter, and so how large a cell is; it must outlive the list.
Result<LevelList> list_levels(const File& file, const tiled::Open& open, const CollisionRule& rule);

}  // namespace prowl::ldtk
