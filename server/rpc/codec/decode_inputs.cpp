#include <algorithm>

#include "base/text.h"
#include "rpc/codec/wire_entities.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_inputs.h"

namespace prowl {
namespace {

/// By name, since a map has no order and the first error should not vary.
Result<std::vector<NamedValue>> decode_values(
    const google::protobuf::Map<std::string, v1::Value>& messages) {
  std::vector<NamedValue> values;
  values.reserve(messages.size());
  for (const auto& entry : messages) values.push_back({entry.first});
  std::ranges::sort(values, {}, &NamedValue::name);
  for (auto& [name, value] : values) {
    value = PROWL_TRY(decode_value(messages.at(name)).at(quote(name)));
  }
  return values;
}

template <class Message>
std::optional<Vec2> position_of(const Message& message) {
  return if_set(message.has_position(), decode(message.position()));
}

template <class Message>
Status check_destination(const Message& message) {
  if (message.has_cell() || message.has_position()) return {};
  return invalid("to: give `cell` or `position`");
}

Result<Input> take(const v1::MovePlayer& message) {
  PROWL_TRY(check_destination(message));
  return Input(MovePlayer{EntityId{message.id()}, decode(message.cell()), message.ticks(),
                          position_of(message)});
}

Result<Input> take(const v1::SetVariables& message) {
  auto values = PROWL_TRY(decode_values(message.values()).at("values"));
  return Input(SetVariables{EntityId{message.id()}, std::move(values)});
}

Result<Input> take(const v1::Hit& message) {
  Hit hit{EntityId{message.id()},
          if_set(message.has_attacker_id(), EntityId{message.attacker_id()})};
  if (message.has_threat()) hit.threat = message.threat();
  return Input(hit);
}

Result<Input> take(const v1::Noise& message) {
  if (!message.has_cell()) return missing("cell");
  return Input(Noise{decode(message.cell()), message.radius(),
                     if_set(message.has_source_id(), EntityId{message.source_id()})});
}

Result<Input> take(const v1::FinishAct& message) {
  return Input(
      FinishAct{EntityId{message.id()}, message.act(), !message.failed(), message.started_tick()});
}

Result<Input> take(const v1::Order& message) {
  Order order{.id = EntityId{message.id()}, .range = if_set(message.has_range(), message.range())};
  switch (message.kind_case()) {
    case v1::Order::kMoveTo:
      order.kind = OrderKind::move;
      order.cell = decode(message.move_to());
      break;
    case v1::Order::kFollowId:
      order.kind = OrderKind::follow;
      order.target = EntityId{message.follow_id()};
      break;
    case v1::Order::kAttackId:
      order.kind = OrderKind::attack;
      order.target = EntityId{message.attack_id()};
      break;
    case v1::Order::kHold: order.kind = OrderKind::hold; break;
    case v1::Order::kRelease: order.kind = OrderKind::release; break;
    default: return invalid("kind: give `move_to`, `follow_id`, `attack_id`, `hold` or `release`");
  }
  return Input(order);
}

Result<Input> take(const v1::Teleport& message) {
  PROWL_TRY(check_destination(message));
  return Input(Teleport{EntityId{message.id()}, decode(message.cell()), position_of(message)});
}

Result<Input> take(const v1::KnockBack& message) {
  if (!message.has_from()) return missing("from");
  KnockBack knock{.id = EntityId{message.id()},
                  .from = decode(message.from()),
                  .stun_ticks = message.stun_ticks()};
  if (message.has_distance()) knock.distance = message.distance();
  return Input(knock);
}

Result<Input> take(const v1::Afflict& message) {
  const auto effect = PROWL_TRY(decode_enum<Effect>(message.effect(), "effect"));
  if (!effect) return missing("effect");
  Afflict afflict{EntityId{message.id()}, *effect, message.ticks()};
  if (message.has_speed_factor()) {
    afflict.speed_factor = message.speed_factor();
  } else if (effect == Effect::slow && afflict.ticks > 0) {
    return invalid("speed_factor: a slow needs one, such as 0.5");
  }
  return Input(afflict);
}

Result<Projectile> decode_projectile(const v1::Projectile& message) {
  if (!message.has_from()) return missing("from");
  if (message.aim_case() == v1::Projectile::AIM_NOT_SET) {
    return invalid("aim: give `toward` or `aimed_at_id`");
  }
  Projectile shot{decode(message.from()), decode(message.toward()),
                  if_set(message.has_aimed_at_id(), EntityId{message.aimed_at_id()})};
  if (message.has_speed()) shot.speed = message.speed();
  shot.radius = message.radius();
  return shot;
}

Result<Input> take(const v1::Hazard& message) {
  Hazard hazard{message.id(), Circle(), message.ticks()};
  if (message.has_projectile()) {
    hazard.shape = PROWL_TRY(decode_projectile(message.projectile()).at("projectile"));
  } else if (message.has_circle()) {
    if (!message.circle().has_center()) return missing("circle: center");
    auto& circle = std::get<Circle>(hazard.shape);
    circle.center = decode(message.circle().center());
    if (message.circle().has_radius()) circle.radius = message.circle().radius();
  } else if (message.has_rect()) {
    hazard.shape = decode(message.rect());
  } else if (hazard.ticks > 0) {
    return invalid("shape: give `projectile`, `circle` or `rect`");
  }
  return Input(hazard);
}

Result<Input> decode_input(const v1::Input& message) {
  using Kind = v1::Input;
  switch (message.kind_case()) {
    case Kind::kSpawn: return Input(PROWL_TRY(decode_spawn(message.spawn())));
    case Kind::kRemove: return Input(Remove{EntityId{message.remove().id()}});
    case Kind::kMovePlayer: return take(message.move_player());
    case Kind::kSetBrain:
      return Input(SetBrain{EntityId{message.set_brain().id()}, message.set_brain().brain()});
    case Kind::kEditGrid: return Input(PROWL_TRY(decode_edit(message.edit_grid())));
    case Kind::kSetVariables: return take(message.set_variables());
    case Kind::kSetHealth:
      return Input(SetHealth{EntityId{message.set_health().id()}, message.set_health().health()});
    case Kind::kHit: return take(message.hit());
    case Kind::kNoise: return take(message.noise());
    case Kind::kSignal:
      return Input(Signal{EntityId{message.signal().id()}, message.signal().event()});
    case Kind::kFinishAct: return take(message.finish_act());
    case Kind::kOrder: return take(message.order());
    case Kind::kTeleport: return take(message.teleport());
    case Kind::kKnockBack: return take(message.knock_back());
    case Kind::kAfflict: return take(message.afflict());
    case Kind::kVeto: return Input(Veto{EntityId{message.veto().id()}, message.veto().tick()});
    case Kind::kHazard: return take(message.hazard());
    default: return invalid("the input is empty, or of a kind that this server does not know");
  }
}

}  // namespace

Result<Spawn> decode_spawn(const v1::Spawn& message) {
  if (!message.has_cell() && !message.has_position() && message.place().empty()) {
    return invalid("at: give `cell`, `place` or `position`");
  }
  Spawn spawn;
  spawn.id = EntityId{message.id()};
  spawn.kind = PROWL_TRY(decode_enum<EntityKind>(message.kind(), "kind")).value_or(spawn.kind);
  spawn.cell = decode(message.cell());
  spawn.brain = message.brain();
  spawn.speed = if_set(message.has_speed(), message.speed());
  spawn.route = decode(message.route());
  spawn.place = message.place();
  spawn.route_place = message.route_place();
  spawn.parameters = PROWL_TRY(decode_values(message.parameters()).at("parameters"));
  spawn.faction = message.faction();
  if (message.has_health()) spawn.health = message.health();
  spawn.facing = PROWL_TRY(decode_enum<Heading>(message.facing(), "facing")).value_or(spawn.facing);
  spawn.mover = decode_mover(message.mover());
  spawn.position = position_of(message);
  spawn.radius = if_set(message.has_radius(), message.radius());
  spawn.turn_rate = if_set(message.has_turn_rate(), message.turn_rate());
  return spawn;
}

Result<Cue> decode_cue(const v1::Cue& message) {
  Cue cue;
  if (message.has_tick()) cue.at = message.tick();
  cue.every = message.every_ticks();
  cue.input = PROWL_TRY(decode_input(message.input()).at("input"));
  return cue;
}

Result<Inputs> decode_inputs(const Repeated<v1::Input>& messages) {
  Inputs inputs;
  inputs.reserve(messages.size());
  for (const v1::Input& message : messages) {
    Result<Input> input = decode_input(message);
    inputs.push_back(input ? *std::move(input) : Malformed{input.error().message});
  }
  return inputs;
}

}  // namespace prowl
