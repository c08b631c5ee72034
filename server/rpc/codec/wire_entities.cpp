#include "rpc/codec/wire_entities.h"

namespace prowl {
namespace {

void encode_position(const LevelCell& own, Offset offset, v1::Point& position) {
  position.set_x(own.cell.x + double{offset.x});
  position.set_y(own.cell.y + double{offset.y});
  position.set_z(own.z);
}

}  // namespace

void encode(const Decision& decision, v1::Decision& message) {
  message.set_action(decision.label->action);
  decision.target ? message.set_target_id(number(*decision.target)) : message.clear_target_id();
  message.set_reason(decision.label->reason);
  message.set_brain(decision.label->brain);
}

void encode(const EntityState& entity, bool continuous, const Levels& levels, v1::Entity& message) {
  message.set_id(number(entity.id));
  message.set_kind(encode_enum<v1::EntityKind>(entity.kind));
  const LevelCell own = levels.own(entity.cell);
  encode(own, *message.mutable_cell());
  encode(entity.decision, *message.mutable_decision());
  message.set_size(entity.size);
  message.set_facing(encode_enum<v1::Facing>(entity.facing));
  static const Appearance blank;
  const Appearance& appearance = entity.appearance != nullptr ? *entity.appearance : blank;
  message.set_look(appearance.look);
  message.set_faction(appearance.faction);
  message.mutable_tags()->Assign(appearance.tags.begin(), appearance.tags.end());
  message.set_hidden(appearance.hidden);
  if (continuous) encode_position(own, entity.offset, *message.mutable_position());
  if (entity.move.ticks_left == 0) return message.clear_move();
  v1::MoveUnderWay& move = *message.mutable_move();
  const LevelCell from = levels.own(entity.move.from);
  encode(from, *move.mutable_from());
  move.set_ticks(entity.move.ticks);
  move.set_ticks_left(entity.move.ticks_left);
  if (continuous) encode_position(from, entity.move.from_offset, *move.mutable_from_position());
}

void encode(const Event& event, const Levels& levels, v1::Event& message) {
  message.set_id(number(event.id));
  message.set_kind(encode_enum<v1::EventKind>(event.kind));
  encode(event.cell, levels, *message.mutable_cell());
  message.set_name(event.name);
  event.target ? message.set_target_id(number(*event.target)) : message.clear_target_id();
  event.at ? encode(*event.at, levels, *message.mutable_at()) : message.clear_at();
}

void encode(const Value& value, const Levels& levels, v1::Value& message) {
  if (const auto* flag = std::get_if<bool>(&value)) {
    message.set_flag(*flag);
  } else if (const auto* amount = std::get_if<double>(&value)) {
    message.set_number(*amount);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    message.set_text(*text);
  } else {
    encode(std::get<Cell>(value), levels, *message.mutable_cell());
  }
}

Result<Value> decode_value(const v1::Value& message, const Levels& levels) {
  switch (message.kind_case()) {
    case v1::Value::kFlag: return Value(message.flag());
    case v1::Value::kNumber: return Value(message.number());
    case v1::Value::kText: return Value(message.text());
    case v1::Value::kCell: return Value(PROWL_TRY(decode_in_grid(message.cell(), levels)));
    default: return invalid("give `flag`, `number`, `text` or `cell`");
  }
}

}  // namespace prowl
