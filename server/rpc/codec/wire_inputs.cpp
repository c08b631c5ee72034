#include "rpc/codec/wire_inputs.h"

#include "rpc/codec/wire_messages.h"

namespace prowl {

void encode(const Spawn& spawn, v1::Spawn& message) { encode_message(spawn, message); }
void encode(const Cue& cue, v1::Cue& message) { encode_message(cue, message); }

Result<Spawn> decode_spawn(const v1::Spawn& message) { return decode_message<Spawn>(message); }
Result<Cue> decode_cue(const v1::Cue& message) { return decode_message<Cue>(message); }

Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages) {
  Inputs inputs;
  inputs.reserve(messages.size());
  for (const v1::Input& message : messages) {
    const Status status = WireReader(message).read(inputs.emplace_back());
    if (!status) inputs.back() = Malformed{status.error().message};
  }
  return inputs;
}

void encode(const Outcome& outcome, v1::Outcome& message) {
  message.set_tick(outcome.tick);
  message.set_revision(outcome.revision);
  message.set_accepted_inputs(outcome.accepted_inputs);
  for (std::size_t i = 0; i < outcome.rejections.size(); ++i) {
    v1::Rejection& added = *message.add_rejections();
    added.set_index(outcome.rejections[i].index);
    encode(
        Error{outcome.rejections[i].code, i < outcome.messages.size() ? outcome.messages[i] : ""},
        *added.mutable_error());
  }
}

}  // namespace prowl
