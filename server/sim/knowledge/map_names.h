// The places and terrains that a brain tests for. A game may add one later, so only a name that
// looks like a slip is an error, and only as the brain is loaded.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "brain/brain.h"
#include "grid/grid.h"

namespace prowl {

/// Fails if the map lacks a name and has one much like it. Otherwise gives a warning for each of
/// the first few that it lacks.
Result<std::vector<std::string>> check_map_names(const Brain& brain, const Grid& grid,
                                                 std::span<const Place> places);

}  // namespace prowl
