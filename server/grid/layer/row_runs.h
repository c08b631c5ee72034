// The patches of a chunk (see regions.h), found a run of open cells at a time. That is far quicker
// than a flood, and holds where nothing but the open cells decides which steps there are.
#pragma once

#include <cstdint>

#include "grid/layer/cell_mask.h"
#include "grid/spec.h"

namespace prowl {

/// Numbers the patches of a chunk from 1, in the order of their first cells, and gives their count.
/// It leaves blocked cells as they are.
std::uint16_t label_by_runs(const ChunkBits& fits, DiagonalRule rule,
                            ChunkArray<std::uint16_t>& patches);

}  // namespace prowl
