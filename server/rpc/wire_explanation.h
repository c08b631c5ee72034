#pragma once

#include "prowl/v1/explanation.pb.h"
#include "rpc/wire.h"
#include "sim/explanation.h"

namespace prowl {

inline constexpr std::size_t kMaxExplanationBytes = 3 * kPartBytes;

/// Leaves out the items that do not fit in `kMaxExplanationBytes`, and says so.
void encode(const Explanation& explanation, bool continuous, v1::Explanation& message);

}  // namespace prowl
