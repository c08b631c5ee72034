#include "rpc/codec/wire_entities.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_inputs.h"

namespace prowl {
namespace {

void encode_values(const std::vector<NamedValue>& values,
                   google::protobuf::Map<std::string, v1::Value>& messages) {
  for (const auto& [name, value] : values) encode(value, messages[name]);
}

template <class Placed, class Message>
void encode_spot(const Placed& placed, Message& message) {
  placed.position ? encode(*placed.position, *message.mutable_position())
                  : encode(placed.cell, *message.mutable_cell());
}

void put(const Spawn& spawn, v1::Input& input) { encode(spawn, *input.mutable_spawn()); }
void put(const Remove& gone, v1::Input& input) { input.mutable_remove()->set_id(number(gone.id)); }
void put(const GridEdit& edit, v1::Input& input) { encode(edit, *input.mutable_edit_grid()); }
void put(const Malformed& /*malformed*/, v1::Input& input) { input.clear_kind(); }

void put(const MovePlayer& move, v1::Input& input) {
  v1::MovePlayer& message = *input.mutable_move_player();
  message.set_id(number(move.id));
  encode_spot(move, message);
  message.set_ticks(move.ticks);
}

void put(const SetBrain& set, v1::Input& input) {
  input.mutable_set_brain()->set_id(number(set.id));
  input.mutable_set_brain()->set_brain(set.brain);
}

void put(const SetVariables& set, v1::Input& input) {
  input.mutable_set_variables()->set_id(number(set.id));
  encode_values(set.values, *input.mutable_set_variables()->mutable_values());
}

void put(const SetHealth& set, v1::Input& input) {
  input.mutable_set_health()->set_id(number(set.id));
  input.mutable_set_health()->set_health(set.health);
}

void put(const Hit& hit, v1::Input& input) {
  v1::Hit& message = *input.mutable_hit();
  message.set_id(number(hit.id));
  if (hit.attacker) message.set_attacker_id(number(*hit.attacker));
  message.set_threat(hit.threat);
}

void put(const Noise& noise, v1::Input& input) {
  v1::Noise& message = *input.mutable_noise();
  encode(noise.cell, *message.mutable_cell());
  message.set_radius(noise.radius);
  if (noise.source) message.set_source_id(number(*noise.source));
}

void put(const Signal& signal, v1::Input& input) {
  input.mutable_signal()->set_id(number(signal.id));
  input.mutable_signal()->set_event(signal.event);
}

void put(const FinishAct& finish, v1::Input& input) {
  v1::FinishAct& message = *input.mutable_finish_act();
  message.set_id(number(finish.id));
  message.set_act(finish.act);
  message.set_failed(!finish.success);
  message.set_started_tick(finish.started);
}

void put(const Order& order, v1::Input& input) {
  v1::Order& message = *input.mutable_order();
  message.set_id(number(order.id));
  switch (order.kind) {
    case OrderKind::move: encode(order.cell, *message.mutable_move_to()); break;
    case OrderKind::follow: message.set_follow_id(number(order.target)); break;
    case OrderKind::attack: message.set_attack_id(number(order.target)); break;
    case OrderKind::hold: message.mutable_hold(); break;
    case OrderKind::release: message.mutable_release(); break;
  }
  if (order.range) message.set_range(*order.range);
}

void put(const Teleport& teleport, v1::Input& input) {
  input.mutable_teleport()->set_id(number(teleport.id));
  encode_spot(teleport, *input.mutable_teleport());
}

void put(const KnockBack& knock, v1::Input& input) {
  v1::KnockBack& message = *input.mutable_knock_back();
  message.set_id(number(knock.id));
  encode(knock.from, *message.mutable_from());
  message.set_distance(knock.distance);
  message.set_stun_ticks(knock.stun_ticks);
}

void put(const Afflict& afflict, v1::Input& input) {
  v1::Afflict& message = *input.mutable_afflict();
  message.set_id(number(afflict.id));
  message.set_effect(encode_enum<v1::Effect>(afflict.effect));
  message.set_ticks(afflict.ticks);
  message.set_speed_factor(afflict.speed_factor);
}

void put(const Veto& veto, v1::Input& input) {
  input.mutable_veto()->set_id(number(veto.id));
  input.mutable_veto()->set_tick(veto.tick);
}

void put(const Hazard& hazard, v1::Input& input) {
  v1::Hazard& message = *input.mutable_hazard();
  message.set_id(hazard.id);
  message.set_ticks(hazard.ticks);
  if (const auto* shot = std::get_if<Projectile>(&hazard.shape)) {
    v1::Projectile& projectile = *message.mutable_projectile();
    encode(shot->from, *projectile.mutable_from());
    shot->aimed_at ? projectile.set_aimed_at_id(number(*shot->aimed_at))
                   : encode(shot->toward, *projectile.mutable_toward());
    projectile.set_speed(shot->speed);
    projectile.set_radius(shot->radius);
  } else if (const auto* circle = std::get_if<Circle>(&hazard.shape)) {
    encode(circle->center, *message.mutable_circle()->mutable_center());
    message.mutable_circle()->set_radius(circle->radius);
  } else {
    encode(std::get<Rect>(hazard.shape), *message.mutable_rect());
  }
}

}  // namespace

// Defaults are left out, since a world may start with very many spawns.
void encode(const Spawn& spawn, v1::Spawn& message) {
  message.set_id(number(spawn.id));
  message.set_kind(encode_enum<v1::EntityKind>(spawn.kind));
  spawn.place.empty() ? encode_spot(spawn, message) : message.set_place(spawn.place);
  message.set_brain(spawn.brain);
  if (spawn.speed) message.set_speed(*spawn.speed);
  for (const Cell cell : spawn.route) encode(cell, *message.add_route());
  if (!spawn.route_place.empty()) message.set_route_place(spawn.route_place);
  if (!spawn.parameters.empty()) encode_values(spawn.parameters, *message.mutable_parameters());
  if (!spawn.faction.empty()) message.set_faction(spawn.faction);
  if (spawn.health != 1) message.set_health(spawn.health);
  message.set_facing(encode_enum<v1::Heading>(spawn.facing));
  if (spawn.mover != Mover()) encode(spawn.mover, *message.mutable_mover());
  if (spawn.radius) message.set_radius(*spawn.radius);
  if (spawn.turn_rate) message.set_turn_rate(*spawn.turn_rate);
}

void encode(const Input& input, v1::Input& message) {
  std::visit([&](const auto& kind) { put(kind, message); }, input);
}

void encode(const Cue& cue, v1::Cue& message) {
  message.set_tick(cue.at);
  message.set_every_ticks(cue.every);
  encode(cue.input, *message.mutable_input());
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
