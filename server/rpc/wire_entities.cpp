#include "rpc/wire_entities.h"

#include "base/text.h"
#include "rpc/wire_grid.h"

namespace prowl {
namespace {

Result<Input> decode_input(const v1::Input& message) {
  switch (message.kind_case()) {
    case v1::Input::kSpawn: return Input(PROWL_TRY(decode_spawn(message.spawn())));
    case v1::Input::kRemove: return Input(Remove{EntityId{message.remove().id()}});
    case v1::Input::kMovePlayer: {
      const v1::MovePlayer& move = message.move_player();
      if (!move.has_cell()) return missing("cell");
      return Input(MovePlayer{EntityId{move.id()}, decode(move.cell()), move.ticks()});
    }
    case v1::Input::kSetBrain:
      return Input(SetBrain{EntityId{message.set_brain().id()}, message.set_brain().brain()});
    case v1::Input::kEditGrid: return Input(PROWL_TRY(decode_edit(message.edit_grid())));
    default: return invalid("the input is empty, or of a kind that this server does not know");
  }
}

}  // namespace

void encode(const Decision& decision, v1::Decision& message) {
  message.set_action(decision.label->action);
  if (decision.target) message.set_target_id(number(*decision.target));
  message.set_reason(decision.label->reason);
  message.set_brain(decision.label->brain);
}

void encode(const EntityState& entity, v1::Entity& message) {
  message.set_id(number(entity.id));
  message.set_kind(encode_enum<v1::EntityKind>(entity.kind));
  encode(entity.cell, *message.mutable_cell());
  encode(entity.decision, *message.mutable_decision());
}

void encode(const Spawn& spawn, v1::Spawn& message) {
  message.set_id(number(spawn.id));
  message.set_kind(encode_enum<v1::EntityKind>(spawn.kind));
  encode(spawn.cell, *message.mutable_cell());
  if (!spawn.place.empty()) message.set_place(spawn.place);
  message.set_route_place(spawn.route_place);
  message.set_brain(spawn.brain);
  if (spawn.speed) message.set_speed(*spawn.speed);
  for (const Cell cell : spawn.route) encode(cell, *message.add_route());
}

void encode(const Outcome& outcome, v1::Outcome& message) {
  message.set_tick(outcome.tick);
  message.set_revision(outcome.revision);
  for (std::size_t i = 0; i < outcome.rejections.size(); ++i) {
    v1::Rejection& added = *message.add_rejections();
    added.set_index(outcome.rejections[i].index);
    encode(
        Error{outcome.rejections[i].code, i < outcome.messages.size() ? outcome.messages[i] : ""},
        *added.mutable_error());
  }
}

Result<Spawn> decode_spawn(const v1::Spawn& message) {
  if (!message.has_cell() && message.place().empty()) return invalid("at: give `cell` or `place`");
  const auto kind = PROWL_TRY(decode_enum<EntityKind>(message.kind(), "kind"));
  return Spawn{EntityId{message.id()},
               kind.value_or(EntityKind::npc),
               decode(message.cell()),
               message.brain(),
               if_set(message.has_speed(), message.speed()),
               decode(message.route()),
               message.place(),
               message.route_place()};
}

Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages) {
  PROWL_TRY(check_count(messages.size(), kMaxInputs).at("inputs"));
  Inputs inputs;
  inputs.reserve(messages.size());
  for (const v1::Input& message : messages) {
    Result<Input> input = decode_input(message);
    inputs.push_back(input ? *std::move(input) : Malformed{input.error().message});
  }
  return inputs;
}

}  // namespace prowl
