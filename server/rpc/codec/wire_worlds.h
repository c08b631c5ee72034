#pragma once

#include "prowl/v1/world_service.pb.h"
#include "rpc/codec/wire.h"
#include "runtime/runtime.h"

namespace prowl {

void encode(const WorldInfo& info, v1::World& message);
void encode(const SpawnerState& state, const Grid& grid, std::span<const Place> places,
            v1::SpawnerState& message);

/// Reads the map too, so it takes as long as that is large. A world that the runtime has no room
/// for is refused before its memory is taken. Keep `room` until the world has been made.
Result<WorldSpec> decode_world(const v1::CreateWorldRequest& message, Runtime& runtime,
                               Reservation& room);

}  // namespace prowl
