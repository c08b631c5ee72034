// Finds the enemies that a brain names and will never meet.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "brain/brain.h"

namespace prowl {

/// Whether it is a slip of the hand away from `players`. Compiling a brain warns of that.
bool is_nearly_players(std::string_view faction);

/// A warning for each other enemy of `brain` that is not among `factions`: those of a world's
/// brains and entities. Players may come at any time, so theirs need not be listed.
std::vector<std::string> faction_warnings(const Brain& brain,
                                          const std::set<std::string>& factions);

}  // namespace prowl
