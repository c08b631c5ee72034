#pragma once

#include "runtime/delivery.h"
#include "runtime/sectors.h"

namespace prowl {

/// The lists of a window for a player, with nothing shared, and nothing that names an entity or an
/// event's cell outside it. A decision is sent again when its target comes into sight or leaves it.
AreaLists player_lists(const Window& window, bool is_keyframe);

}  // namespace prowl
