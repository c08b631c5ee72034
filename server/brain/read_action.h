#pragma once

#include "base/document.h"
#include "base/result.h"
#include "brain/brain.h"

namespace prowl {

/// Reads the settings of a movement, which may be empty. The label gets the action's name only.
/// What the settings assume about the map is added to the brain's `map_uses`.
Result<Action> read_action(Movement movement, const Node& settings, Brain& brain);

}  // namespace prowl
