#pragma once

#include "grid/grid.h"
#include "prowl/v1/path.pb.h"
#include "rpc/wire.h"

namespace prowl {

inline constexpr std::size_t kMaxQueries = 10'000;

/// What the answers in one message may take. The rest of 4 MiB is for errors.
inline constexpr std::size_t kMaxAnswerBytes = std::size_t{3} << 20U;

/// Answers a query on the calling thread, with that thread's own scratch memory.
Status answer(const Grid& grid, const v1::PathQuery& query, v1::Path& message);

}  // namespace prowl
