#pragma once

#include <vector>

#include "base/document.h"
#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

/// Reads the settings of a movement, which may be empty. The label gets the action's name only.
/// What the settings assume about the map is added to `map_uses`.
Result<Action> read_action(Movement movement, const Node& settings, std::vector<MapUse>& map_uses);

}  // namespace prowl
