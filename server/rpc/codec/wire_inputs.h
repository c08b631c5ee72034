#pragma once

#include "prowl/v1/input.pb.h"
#include "rpc/codec/wire.h"
#include "runtime/host/command.h"
#include "runtime/limits/capacity.h"

namespace prowl {

void encode(const Spawn& spawn, v1::Spawn& message);
void encode(const Cue& cue, v1::Cue& message);
void encode(const Outcome& outcome, v1::Outcome& message);

Result<Spawn> decode_spawn(const v1::Spawn& message);
Result<Cue> decode_cue(const v1::Cue& message);

/// An input that cannot be read becomes `Malformed`, so that it fails alone.
Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages);

/// The same, for a batch within the server's limit.
inline Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages, const Capacity& capacity) {
  PROWL_TRY(capacity.check(Limit::batch_inputs, messages.size()).at("inputs"));
  return decode_inputs(messages);
}

}  // namespace prowl
