#pragma once

#include "maps/collision_rule.h"
#include "maps/map.h"

namespace prowl {

/// Reads a pixel per cell. Dark ones block unless the rule says otherwise, and a transparent one is
/// neither dark nor light, but `empty`.
Result<Map> read_png_mask(const File& file, const CollisionRule& rule);

}  // namespace prowl
