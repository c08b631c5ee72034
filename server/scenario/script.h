#pragma once

#include "base/document.h"
#include "sim/world.h"

namespace prowl {

/// Reads a scenario's `script`. A running world ignores a cue that it refuses, so each is tried on
/// this one, in the order of their first times.
Result<std::vector<Cue>> read_script(std::span<const Node> entries, World& world);

}  // namespace prowl
