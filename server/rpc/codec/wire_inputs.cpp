#include "rpc/codec/wire_inputs.h"

#include "rpc/codec/wire_messages.h"

namespace prowl {

void encode(const Spawn& spawn, const Levels& levels, v1::Spawn& message) {
  encode_message(spawn, levels, message);
}

void encode(const Spawner& spawner, const Levels& levels, v1::Spawner& message) {
  encode_message(spawner, levels, message);
  if (!spawner.each.empty()) message.mutable_spawn()->clear_at();
}

void encode(const Cue& cue, const Levels& levels, v1::Cue& message) {
  encode_message(cue, levels, message);
  if (const auto* spawner = std::get_if<Spawner>(&cue.input); spawner && !spawner->each.empty()) {
    message.mutable_input()->mutable_spawner()->mutable_spawn()->clear_at();
  }
}

Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages, const Levels& levels) {
  Inputs inputs;
  inputs.reserve(messages.size());
  for (const v1::Input& message : messages) {
    const Status status = WireReader(message, levels).read(inputs.emplace_back());
    if (!status) inputs.back() = Malformed{status.error().message};
  }
  return inputs;
}

void encode(const Outcome& outcome, v1::Outcome& message) {
  message.set_tick(outcome.tick);
  message.set_revision(outcome.revision);
  message.set_accepted_inputs(outcome.accepted_inputs);
  message.mutable_warnings()->Assign(outcome.warnings.begin(), outcome.warnings.end());
  for (std::size_t i = 0; i < outcome.rejections.size(); ++i) {
    v1::Rejection& added = *message.add_rejections();
    added.set_index(outcome.rejections[i].index);
    encode(
        Error{outcome.rejections[i].code, i < outcome.messages.size() ? outcome.messages[i] : ""},
        *added.mutable_error());
  }
}

}  // namespace prowl
