#pragma once

#include "prowl/v1/entity.pb.h"
#include "rpc/wire.h"
#include "runtime/command.h"
#include "sim/frame.h"

namespace prowl {

void encode(const Decision& decision, v1::Decision& message);
void encode(const EntityState& entity, v1::Entity& message);
void encode(const Spawn& spawn, v1::Spawn& message);
void encode(const Outcome& outcome, v1::Outcome& message);

Result<Spawn> decode_spawn(const v1::Spawn& message);

/// An input that cannot be read becomes `Malformed`, so that it fails alone.
Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages);

}  // namespace prowl
