#pragma once

#include "path/query.h"
#include "prowl/v1/path.pb.h"
#include "rpc/codec/wire_grid.h"
#include "runtime/queries/world_view.h"

namespace prowl {

void encode(const Path& path, const Levels& levels, v1::Path& message);

/// These turn the places and entities that a query names into cells.
Result<PathQuery> decode_query(const v1::PathQuery& message, const WorldView& world);
Result<std::vector<Goal>> decode_goals(const Repeated<v1::Goal>& messages, const WorldView& world);

Result<std::vector<Avoid>> decode_avoid(const Repeated<v1::Avoid>& messages, const Levels& levels);

/// A range as the core counts it. No grid is wide enough to tell the largest ones apart.
inline int decode_range(std::uint32_t range) {
  return static_cast<int>(std::min<std::uint32_t>(range, INT32_MAX));
}

}  // namespace prowl
