#pragma once

#include "prowl/v1/input.pb.h"
#include "rpc/codec/wire.h"
#include "runtime/host/command.h"
#include "runtime/limits/capacity.h"

namespace prowl {

void encode(const Spawn& spawn, const Levels& levels, v1::Spawn& message);
void encode(const Spawner& spawner, const Levels& levels, v1::Spawner& message);
void encode(const Cue& cue, const Levels& levels, v1::Cue& message);
void encode(const Outcome& outcome, v1::Outcome& message);

/// An input that cannot be read becomes `Malformed`, so that it fails alone.
Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages, const Levels& levels);

/// The same, for a batch within the server's limit.
inline Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages, const Levels& levels,
                                    const Capacity& capacity) {
  PROWL_TRY(capacity.check(Limit::batch_inputs, messages.size()).at("inputs"));
  return decode_inputs(messages, levels);
}

}  // namespace prowl
