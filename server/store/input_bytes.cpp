#include "store/messages.h"
#include "store/world_bytes.h"

namespace prowl {
namespace {

static_assert(stored::Spawn::HEADING_NORTHEAST == 1 + static_cast<int>(Heading::northeast));
static_assert(stored::Order::KIND_RELEASE == 1 + static_cast<int>(OrderKind::release));
static_assert(stored::Afflict::EFFECT_SLOW == 1 + static_cast<int>(Effect::slow));

void put_kind(const Spawn& spawn, stored::Input& input) {
  stored::Spawn* out = input.mutable_spawn();
  out->set_is_player(spawn.kind == EntityKind::player);
  put(spawn.cell, out->mutable_cell());
  out->set_brain(spawn.brain);
  if (spawn.speed) out->set_speed(*spawn.speed);
  put_all(spawn.route, out->mutable_route());
  out->set_place(spawn.place);
  out->set_route_place(spawn.route_place);
  put_all(spawn.parameters, out->mutable_parameters());
  out->set_faction(spawn.faction);
  out->set_health(spawn.health);
  out->set_facing(stored_enum<stored::Spawn::Heading>(spawn.facing));
  put(spawn.mover, out->mutable_mover());
  if (spawn.position) put(*spawn.position, out->mutable_position());
  if (spawn.radius) out->set_radius(*spawn.radius);
  if (spawn.turn_rate) out->set_turn_rate(*spawn.turn_rate);
}

template <class Message>
std::optional<Vec2> position_of(const Message& message) {
  return if_given(message.has_position(), take(message.position()));
}

Result<Spawn> take_spawn(const stored::Spawn& spawn, EntityId id) {
  Spawn read{.id = id,
             .kind = spawn.is_player() ? EntityKind::player : EntityKind::npc,
             .cell = take(spawn.cell()),
             .brain = spawn.brain(),
             .speed = if_given(spawn.has_speed(), spawn.speed()),
             .place = spawn.place(),
             .route_place = spawn.route_place(),
             .faction = spawn.faction(),
             .health = spawn.health(),
             .mover = take(spawn.mover()),
             .position = position_of(spawn),
             .radius = if_given(spawn.has_radius(), spawn.radius()),
             .turn_rate = if_given(spawn.has_turn_rate(), spawn.turn_rate())};
  read.facing = PROWL_TRY(read_enum(spawn.facing(), Heading::northeast));
  PROWL_TRY(take_all(spawn.route(), read.route));
  PROWL_TRY(take_all(spawn.parameters(), read.parameters));
  return read;
}

template <class Placement>
stored::Placement* put_placement(const Placement& placement, stored::Placement* out) {
  put(placement.cell, out->mutable_cell());
  if (placement.position) put(*placement.position, out->mutable_position());
  return out;
}

void put_kind(const Remove& /*remove*/, stored::Input& input) { input.mutable_remove(); }
void put_kind(const SetBrain& set, stored::Input& input) { input.set_set_brain(set.brain); }
void put_kind(const GridEdit& edit, stored::Input& input) { put(edit, input.mutable_edit()); }
void put_kind(const SetHealth& set, stored::Input& input) { input.set_set_health(set.health); }
void put_kind(const Noise& noise, stored::Input& input) { put(noise, input.mutable_noise()); }
void put_kind(const Signal& signal, stored::Input& input) { input.set_signal(signal.event); }
void put_kind(const Order& order, stored::Input& input) { put(order, input.mutable_order()); }
void put_kind(const Veto& veto, stored::Input& input) { input.set_veto(veto.tick); }
void put_kind(const Hazard& hazard, stored::Input& input) { put(hazard, input.mutable_hazard()); }
void put_kind(const Malformed& bad, stored::Input& input) { input.set_malformed(bad.message); }

void put_kind(const MovePlayer& move, stored::Input& input) {
  put_placement(move, input.mutable_move_player())->set_ticks(move.ticks);
}

void put_kind(const Teleport& teleport, stored::Input& input) {
  put_placement(teleport, input.mutable_teleport());
}

void put_kind(const SetVariables& set, stored::Input& input) {
  put_all(set.values, input.mutable_set_variables()->mutable_values());
}

void put_kind(const Hit& hit, stored::Input& input) {
  stored::Hit* out = input.mutable_hit();
  if (hit.attacker) out->set_attacker(number(*hit.attacker));
  out->set_threat(hit.threat);
}

void put_kind(const FinishAct& finish, stored::Input& input) {
  stored::FinishAct* out = input.mutable_finish_act();
  out->set_act(finish.act);
  out->set_success(finish.success);
  out->set_started(finish.started);
}

void put_kind(const KnockBack& knock_back, stored::Input& input) {
  stored::KnockBack* out = input.mutable_knock_back();
  put(knock_back.from, out->mutable_from());
  out->set_distance(knock_back.distance);
  out->set_stun_ticks(knock_back.stun_ticks);
}

void put_kind(const Afflict& afflict, stored::Input& input) {
  stored::Afflict* out = input.mutable_afflict();
  out->set_effect(stored_enum<stored::Afflict::Effect>(afflict.effect));
  out->set_ticks(afflict.ticks);
  out->set_speed_factor(afflict.speed_factor);
}

Result<std::vector<Input>> parse_inputs(std::string_view bytes) {
  stored::Inputs message;
  PROWL_TRY(parse_stored(bytes, message));
  std::vector<Input> inputs;
  PROWL_TRY(take_all(message.inputs(), inputs));
  return inputs;
}

}  // namespace

void put(const NamedValue& named, stored::NamedValue* out) {
  out->set_name(named.name);
  if (const auto* flag = std::get_if<bool>(&named.value)) out->set_flag(*flag);
  if (const auto* real = std::get_if<double>(&named.value)) out->set_number(*real);
  if (const auto* text = std::get_if<std::string>(&named.value)) out->set_text(*text);
  if (const auto* cell = std::get_if<Cell>(&named.value)) put(*cell, out->mutable_cell());
}

Result<NamedValue> take(const stored::NamedValue& named) {
  switch (named.value_case()) {
    case stored::NamedValue::kFlag: return NamedValue{named.name(), named.flag()};
    case stored::NamedValue::kNumber: return NamedValue{named.name(), named.number()};
    case stored::NamedValue::kText: return NamedValue{named.name(), named.text()};
    case stored::NamedValue::kCell: return NamedValue{named.name(), take(named.cell())};
    default: return invalid("a value is of no known type");
  }
}

void put(const Noise& noise, stored::Noise* out) {
  put(noise.cell, out->mutable_cell());
  out->set_radius(noise.radius);
  if (noise.source) out->set_source(number(*noise.source));
}

Noise take(const stored::Noise& noise) {
  return {take(noise.cell()), noise.radius(),
          if_given(noise.has_source(), EntityId{noise.source()})};
}

void put(const Order& order, stored::Order* out) {
  out->set_kind(stored_enum<stored::Order::Kind>(order.kind));
  put(order.cell, out->mutable_cell());
  out->set_target(number(order.target));
  if (order.range) out->set_range(*order.range);
}

Result<Order> take(const stored::Order& order, EntityId id) {
  const OrderKind kind = PROWL_TRY(read_enum(order.kind(), OrderKind::release));
  return Order{id, kind, take(order.cell()), EntityId{order.target()},
               if_given(order.has_range(), order.range())};
}

void put(const Hazard& hazard, stored::Hazard* out) {
  out->set_id(hazard.id);
  out->set_ticks(hazard.ticks);
  if (const auto* shot = std::get_if<Projectile>(&hazard.shape)) {
    auto* projectile = out->mutable_projectile();
    put(shot->from, projectile->mutable_from());
    put(shot->toward, projectile->mutable_toward());
    if (shot->aimed_at) projectile->set_aimed_at(number(*shot->aimed_at));
    projectile->set_speed(shot->speed);
    projectile->set_radius(shot->radius);
  } else if (const auto* circle = std::get_if<Circle>(&hazard.shape)) {
    put(circle->center, out->mutable_circle()->mutable_center());
    out->mutable_circle()->set_radius(circle->radius);
  } else {
    put(std::get<Rect>(hazard.shape), out->mutable_rect());
  }
}

Result<Hazard> take(const stored::Hazard& hazard) {
  Hazard read{.id = hazard.id(), .ticks = hazard.ticks()};
  if (hazard.has_projectile()) {
    const auto& shot = hazard.projectile();
    read.shape = Projectile{take(shot.from()), take(shot.toward()),
                            if_given(shot.has_aimed_at(), EntityId{shot.aimed_at()}), shot.speed(),
                            shot.radius()};
  } else if (hazard.has_circle()) {
    read.shape = Circle{take(hazard.circle().center()), hazard.circle().radius()};
  } else if (hazard.has_rect()) {
    read.shape = take(hazard.rect());
  } else {
    return invalid("a hazard is of no known shape");
  }
  return read;
}

void put(const Input& input, stored::Input* out) {
  std::visit(
      [out](const auto& kind) {
        if constexpr (requires { number(kind.id); }) out->set_entity(number(kind.id));
        put_kind(kind, *out);
      },
      input);
}

Result<Input> take(const stored::Input& input) {
  using Stored = stored::Input;
  const EntityId id{input.entity()};
  switch (input.kind_case()) {
    case Stored::kSpawn: return Input(PROWL_TRY(take_spawn(input.spawn(), id)));
    case Stored::kRemove: return Input(Remove{id});
    case Stored::kMovePlayer: {
      const stored::Placement& move = input.move_player();
      return Input(MovePlayer{id, take(move.cell()), move.ticks(), position_of(move)});
    }
    case Stored::kSetBrain: return Input(SetBrain{id, input.set_brain()});
    case Stored::kEdit: return Input(PROWL_TRY(take(input.edit())));
    case Stored::kSetVariables: {
      SetVariables set{id};
      PROWL_TRY(take_all(input.set_variables().values(), set.values));
      return Input(std::move(set));
    }
    case Stored::kSetHealth: return Input(SetHealth{id, input.set_health()});
    case Stored::kHit: {
      const stored::Hit& hit = input.hit();
      return Input(Hit{id, if_given(hit.has_attacker(), EntityId{hit.attacker()}), hit.threat()});
    }
    case Stored::kNoise: return Input(take(input.noise()));
    case Stored::kSignal: return Input(Signal{id, input.signal()});
    case Stored::kFinishAct: {
      const stored::FinishAct& finish = input.finish_act();
      return Input(FinishAct{id, finish.act(), finish.success(), finish.started()});
    }
    case Stored::kOrder: return Input(PROWL_TRY(take(input.order(), id)));
    case Stored::kTeleport:
      return Input(Teleport{id, take(input.teleport().cell()), position_of(input.teleport())});
    case Stored::kKnockBack: {
      const stored::KnockBack& knock = input.knock_back();
      return Input(KnockBack{id, take(knock.from()), knock.distance(), knock.stun_ticks()});
    }
    case Stored::kAfflict: {
      const Effect effect = PROWL_TRY(read_enum(input.afflict().effect(), Effect::slow));
      return Input(Afflict{id, effect, input.afflict().ticks(), input.afflict().speed_factor()});
    }
    case Stored::kVeto: return Input(Veto{id, input.veto()});
    case Stored::kHazard: return Input(PROWL_TRY(take(input.hazard())));
    case Stored::kMalformed: return Input(Malformed{input.malformed()});
    default: return invalid("an input is of no known kind");
  }
}

std::string to_bytes(std::span<const Input> inputs) {
  stored::Inputs message;
  put_all(inputs, message.mutable_inputs());
  return message.SerializeAsString();
}

Result<std::vector<Input>> read_inputs(std::string_view bytes) {
  return or_damaged(parse_inputs(bytes), "a list of inputs");
}

}  // namespace prowl
