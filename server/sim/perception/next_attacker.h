#pragma once

#include "sim/perception/perception.h"

namespace prowl {

/// For an NPC with `most_threat` whose target has just left, or has been dropped: it takes the
/// attacker that it holds most against, even one that it cannot see. Says whether there was one.
bool take_next_attacker(const Perceiver& perceiver, std::size_t index);

}  // namespace prowl
