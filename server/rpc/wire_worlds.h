#pragma once

#include "prowl/v1/world_service.pb.h"
#include "rpc/wire.h"
#include "runtime/runtime.h"

namespace prowl {

void encode(const WorldInfo& info, v1::World& message);

/// Reads the map too, so it takes as long as that is large.
Result<WorldSpec> decode_world(const v1::CreateWorldRequest& message);

}  // namespace prowl
