#pragma once

#include "maps/import/reading.h"
#include "maps/map.h"
#include "maps/tiled/model.h"

namespace prowl::tiled {

/// Adds to `map`, whose grid is complete, the objects that have a name, a type or a warp, and the
/// tile layers that mark where to start. What does not fit the map or the limits becomes a warning.
Status add_places(const Model& model, Reading& reading, Map& map);

}  // namespace prowl::tiled
