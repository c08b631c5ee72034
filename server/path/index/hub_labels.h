// Hub labels (Cohen, Halperin, Kaplan and Zwick). A subgoal's label lists its cost to a few others,
// its hubs, such that any two subgoals share a hub on a cheapest path between them. A query
// therefore searches nothing: it looks for the best hub that its ends share.
#pragma once

#include <memory>

#include "path/index/subgoal_table.h"

namespace prowl {

/// Null if they would take more memory than that, even while they are being built.
std::unique_ptr<SubgoalTable> build_hub_labels(const SubgoalGraph& graph, std::size_t max_bytes,
                                               SearchMeter& meter);

}  // namespace prowl
