#pragma once

#include "brain/explain/graph.h"
#include "prowl/v1/brain_graph.pb.h"
#include "prowl/v1/explanation.pb.h"
#include "rpc/codec/wire.h"
#include "sim/explanation.h"

namespace prowl {

inline constexpr std::size_t kMaxExplanationBytes = 3 * kPartBytes;

// These leave out the items that do not fit in `kMaxExplanationBytes`, and say so.
void encode(const Explanation& explanation, bool continuous, v1::Explanation& message,
            bool with_sight = false);
void encode(const BrainGraph& graph, v1::BrainGraph& message);

}  // namespace prowl
