#pragma once

#include "prowl/v1/debug_service.pb.h"
#include "rpc/codec/wire.h"
#include "runtime/host/hosted_world.h"

namespace prowl {

void encode(const Timeline& timeline, v1::GetTimelineResponse& message);
void encode(const Lane& lane, const Levels& levels, v1::ListMomentsResponse& message);

Result<Breakpoint> decode_breakpoint(const v1::Breakpoint& message);

}  // namespace prowl
