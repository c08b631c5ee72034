// A step lies on a cheapest path when it costs just the difference between the costs of its two
// cells. Going back along such steps from the ends, each cell learns the fewest turns that are left
// from it, and the directions to leave in for that. A direction that needs more is never worth
// keeping, since changing to a better one is a single turn. A link is not a turn, and neither is
// the first step after one.
#pragma once

#include <span>

#include "path/query/trail.h"
#include "path/search/frontier.h"

namespace prowl {

/// Of the cheapest paths to any of `ends` that lie in the closed cells, one with the fewest turns.
Trail trail_of_fewest_turns(Ground& ground, const Frontier& frontier, Cell start,
                            std::span<const Cell> ends);

}  // namespace prowl
