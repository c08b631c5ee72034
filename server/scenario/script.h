#pragma once

#include "base/document.h"
#include "sim/world.h"

namespace prowl {

/// Reads an entry of a scenario's `script`, and appends its cues. A running world ignores a cue
/// that it refuses, so each is tried on this one.
Status read_cues(const Node& node, World& world, std::vector<Cue>& script);

}  // namespace prowl
