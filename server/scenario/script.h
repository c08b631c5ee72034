#pragma once

#include "base/document.h"
#include "sim/inputs/input.h"

namespace prowl {

/// Reads an entry of a scenario's `script`. A hazard gets `id`.
Result<Cue> read_cue(const Node& node, std::uint64_t id, int tick_rate);

}  // namespace prowl
