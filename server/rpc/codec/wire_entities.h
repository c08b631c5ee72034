#pragma once

#include "prowl/v1/entity.pb.h"
#include "prowl/v1/frame.pb.h"
#include "rpc/codec/wire.h"
#include "sim/state/frame.h"

namespace prowl {

void encode(const Decision& decision, v1::Decision& message);
void encode(const EntityState& entity, bool continuous, const Levels& levels, v1::Entity& message);
void encode(const Event& event, const Levels& levels, v1::Event& message);
void encode(const Value& value, const Levels& levels, v1::Value& message);

Result<Value> decode_value(const v1::Value& message, const Levels& levels);

}  // namespace prowl
