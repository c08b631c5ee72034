#pragma once

#include "prowl/v1/entity.pb.h"
#include "prowl/v1/frame.pb.h"
#include "rpc/codec/wire.h"
#include "sim/state/frame.h"

namespace prowl {

void encode(const Decision& decision, v1::Decision& message);
void encode(const EntityState& entity, bool continuous, v1::Entity& message);
void encode(const Event& event, v1::Event& message);
void encode(const Value& value, v1::Value& message);

Result<Value> decode_value(const v1::Value& message);

}  // namespace prowl
