#pragma once

#include <memory>

#include "path/index/subgoal_table.h"

namespace prowl {

/// A hierarchy (see hierarchy.h). Null if it would take more memory than that, even while it is
/// being built, or if a shortcut would be too dear to store.
std::unique_ptr<SubgoalTable> build_hierarchy(const SubgoalGraph& graph, std::size_t max_bytes,
                                              SearchMeter& meter);

}  // namespace prowl
