#include <utility>

#include "cpp/make.h"

namespace prowl::make {
namespace {

template <class Message>
Message& about(std::uint64_t id, Message* message) {
  message->set_id(id);
  return *message;
}

v1::Spawn& spawn(std::uint64_t id, v1::EntityKind kind, std::string brain, v1::Input& input) {
  v1::Spawn& message = about(id, input.mutable_spawn());
  message.set_kind(kind);
  message.set_brain(std::move(brain));
  return message;
}

v1::Order& order(std::uint64_t id, std::optional<std::uint32_t> range, v1::Input& input) {
  v1::Order& message = about(id, input.mutable_order());
  if (range) message.set_range(*range);
  return message;
}

v1::ChangeThreat& threat_of(std::uint64_t id, std::optional<std::uint64_t> attacker_id,
                            v1::Input& input) {
  v1::ChangeThreat& message = about(id, input.mutable_change_threat());
  if (attacker_id) message.set_attacker_id(*attacker_id);
  return message;
}

v1::Input afflict(std::uint64_t id, v1::Effect effect, std::uint32_t ticks) {
  v1::Input input;
  v1::Afflict& message = about(id, input.mutable_afflict());
  message.set_effect(effect);
  message.set_ticks(ticks);
  return input;
}

v1::Hazard& hazard(std::uint64_t id, std::uint32_t ticks, v1::Input& input) {
  v1::Hazard& message = about(id, input.mutable_hazard());
  message.set_ticks(ticks);
  return message;
}

v1::Projectile& launch(std::uint64_t id, std::uint32_t ticks, Vec2 from, v1::Input& input) {
  v1::Projectile& shot = *hazard(id, ticks, input).mutable_projectile();
  *shot.mutable_from() = point(from);
  return shot;
}

}  // namespace

v1::Input spawn_npc(std::uint64_t id, std::string brain, Cell at) {
  v1::Input input;
  *spawn(id, v1::ENTITY_KIND_NPC, std::move(brain), input).mutable_cell() = cell(at);
  return input;
}

v1::Input spawn_npc_at_place(std::uint64_t id, std::string brain, std::string place) {
  v1::Input input;
  spawn(id, v1::ENTITY_KIND_NPC, std::move(brain), input).set_place(std::move(place));
  return input;
}

v1::Input spawn_player(std::uint64_t id, Cell at) {
  v1::Input input;
  *spawn(id, v1::ENTITY_KIND_PLAYER, "", input).mutable_cell() = cell(at);
  return input;
}

v1::Input spawn_player_at_place(std::uint64_t id, std::string place) {
  v1::Input input;
  spawn(id, v1::ENTITY_KIND_PLAYER, "", input).set_place(std::move(place));
  return input;
}

v1::Input spawn_object(std::uint64_t id, Cell at, const std::vector<std::string>& tags) {
  v1::Input input;
  v1::Spawn& object = spawn(id, v1::ENTITY_KIND_OBJECT, "", input);
  *object.mutable_cell() = cell(at);
  object.mutable_tags()->Assign(tags.begin(), tags.end());
  return input;
}

v1::Input spawner(std::string name, std::string brain, std::string within_place,
                  std::uint64_t first_id, std::uint32_t count, std::uint32_t respawn_ticks) {
  v1::Input input;
  v1::Spawner& message = *input.mutable_spawner();
  message.set_name(std::move(name));
  message.mutable_spawn()->set_brain(std::move(brain));
  message.mutable_spawn()->set_within_place(std::move(within_place));
  message.set_first_id(first_id);
  message.set_count(count);
  message.set_respawn_ticks(respawn_ticks);
  return input;
}

v1::Input object_spawner(std::string name, const std::vector<std::string>& tags,
                         std::string within_place, std::uint64_t first_id, std::uint32_t count,
                         std::uint32_t respawn_ticks) {
  v1::Input input =
      spawner(std::move(name), "", std::move(within_place), first_id, count, respawn_ticks);
  v1::Spawn& object = *input.mutable_spawner()->mutable_spawn();
  object.set_kind(v1::ENTITY_KIND_OBJECT);
  object.mutable_tags()->Assign(tags.begin(), tags.end());
  return input;
}

v1::Input remove_spawner(std::string name, bool with_npcs) {
  v1::Input input;
  input.mutable_remove_spawner()->set_name(std::move(name));
  input.mutable_remove_spawner()->set_with_npcs(with_npcs);
  return input;
}

v1::Input move_player(std::uint64_t id, Cell to, std::uint32_t ticks) {
  v1::Input input;
  v1::MovePlayer& move = about(id, input.mutable_move_player());
  *move.mutable_cell() = cell(to);
  move.set_ticks(ticks);
  return input;
}

v1::Input place_player(std::uint64_t id, Vec2 position, std::uint32_t ticks) {
  v1::Input input;
  v1::MovePlayer& move = about(id, input.mutable_move_player());
  *move.mutable_position() = point(position);
  move.set_ticks(ticks);
  return input;
}

v1::Input remove(std::uint64_t id) {
  v1::Input input;
  input.mutable_remove()->set_id(id);
  return input;
}

v1::Input paint(Rect cells, std::string terrain) {
  v1::Input input;
  v1::Paint& painted = *input.mutable_edit_grid()->add_paints();
  *painted.mutable_area() = rect(cells);
  painted.set_terrain(std::move(terrain));
  return input;
}

v1::Input edit_grid(v1::GridEdit edit) {
  v1::Input input;
  *input.mutable_edit_grid() = std::move(edit);
  return input;
}

v1::Input add_region(std::string name, Rect cells) {
  v1::Input input;
  v1::Place& place = *input.mutable_edit_places()->add_add();
  place.set_name(std::move(name));
  *place.add_area() = rect(cells);
  return input;
}

v1::Input remove_places(std::string name) {
  v1::Input input;
  input.mutable_edit_places()->add_remove(std::move(name));
  return input;
}

v1::Input edit_places(v1::PlacesEdit edit) {
  v1::Input input;
  *input.mutable_edit_places() = std::move(edit);
  return input;
}

v1::Input set_brain(std::uint64_t id, std::string brain) {
  v1::Input input;
  about(id, input.mutable_set_brain()).set_brain(std::move(brain));
  return input;
}

v1::Input set_variables(std::uint64_t id, const std::map<std::string, v1::Value>& values) {
  v1::Input input;
  about(id, input.mutable_set_variables()).mutable_values()->insert(values.begin(), values.end());
  return input;
}

v1::Input set_world_variables(const std::map<std::string, v1::Value>& values) {
  v1::Input input;
  input.mutable_set_world_variables()->mutable_values()->insert(values.begin(), values.end());
  return input;
}

v1::Input set_traits(std::uint64_t id, v1::SetTraits traits) {
  v1::Input input;
  traits.set_id(id);
  *input.mutable_set_traits() = std::move(traits);
  return input;
}

v1::Input add_threat(std::uint64_t id, std::uint64_t attacker_id, double threat) {
  v1::Input input;
  threat_of(id, attacker_id, input).set_add(threat);
  return input;
}

v1::Input set_threat(std::uint64_t id, std::uint64_t attacker_id, double threat) {
  v1::Input input;
  threat_of(id, attacker_id, input).set_set(threat);
  return input;
}

v1::Input clear_threat(std::uint64_t id, std::optional<std::uint64_t> attacker_id) {
  v1::Input input;
  threat_of(id, attacker_id, input).mutable_clear();
  return input;
}

v1::Input taunt(std::uint64_t id, std::uint64_t attacker_id, std::uint32_t ticks) {
  v1::Input input;
  threat_of(id, attacker_id, input).set_taunt_ticks(ticks);
  return input;
}

v1::Input set_health(std::uint64_t id, double health) {
  v1::Input input;
  about(id, input.mutable_set_health()).set_health(health);
  return input;
}

v1::Input hit(std::uint64_t id, std::optional<std::uint64_t> attacker_id, double threat) {
  v1::Input input;
  v1::Hit& message = about(id, input.mutable_hit());
  if (attacker_id) message.set_attacker_id(*attacker_id);
  message.set_threat(threat);
  return input;
}

v1::Input noise(Cell at, std::uint32_t radius, std::optional<std::uint64_t> source_id) {
  v1::Input input;
  v1::Noise& message = *input.mutable_noise();
  *message.mutable_cell() = cell(at);
  message.set_radius(radius);
  if (source_id) message.set_source_id(*source_id);
  return input;
}

v1::Input signal(std::uint64_t id, std::string event) {
  v1::Input input;
  about(id, input.mutable_signal()).set_event(std::move(event));
  return input;
}

v1::Input finish_act(std::uint64_t id, std::string act, bool failed, std::uint64_t started_tick) {
  v1::Input input;
  v1::FinishAct& report = about(id, input.mutable_finish_act());
  report.set_act(std::move(act));
  report.set_failed(failed);
  report.set_started_tick(started_tick);
  return input;
}

v1::Input order_move(std::uint64_t id, Cell to, std::optional<std::uint32_t> range) {
  v1::Input input;
  *order(id, range, input).mutable_move_to() = cell(to);
  return input;
}

v1::Input order_follow(std::uint64_t id, std::uint64_t leader_id,
                       std::optional<std::uint32_t> range) {
  v1::Input input;
  order(id, range, input).set_follow_id(leader_id);
  return input;
}

v1::Input order_attack(std::uint64_t id, std::uint64_t target_id,
                       std::optional<std::uint32_t> range) {
  v1::Input input;
  order(id, range, input).set_attack_id(target_id);
  return input;
}

v1::Input order_march(const std::vector<std::uint64_t>& ids, Cell to, v1::Formation formation) {
  v1::Input input;
  v1::Order& message = *input.mutable_order();
  message.mutable_ids()->Assign(ids.begin(), ids.end());
  *message.mutable_move_to() = cell(to);
  message.set_formation(formation);
  return input;
}

v1::Input order_hold(std::uint64_t id) {
  v1::Input input;
  order(id, {}, input).mutable_hold();
  return input;
}

v1::Input release(std::uint64_t id) {
  v1::Input input;
  order(id, {}, input).mutable_release();
  return input;
}

v1::Input teleport(std::uint64_t id, Cell to) {
  v1::Input input;
  *about(id, input.mutable_teleport()).mutable_cell() = cell(to);
  return input;
}

v1::Input teleport_to_position(std::uint64_t id, Vec2 position) {
  v1::Input input;
  *about(id, input.mutable_teleport()).mutable_position() = point(position);
  return input;
}

v1::Input knock_back(std::uint64_t id, Cell away_from, std::optional<double> distance,
                     std::uint32_t stun_ticks) {
  v1::Input input;
  v1::KnockBack& blow = about(id, input.mutable_knock_back());
  *blow.mutable_from() = cell(away_from);
  if (distance) blow.set_distance(*distance);
  blow.set_stun_ticks(stun_ticks);
  return input;
}

v1::Input stun(std::uint64_t id, std::uint32_t ticks) {
  return afflict(id, v1::EFFECT_STUN, ticks);
}

v1::Input root(std::uint64_t id, std::uint32_t ticks) {
  return afflict(id, v1::EFFECT_ROOT, ticks);
}

v1::Input slow(std::uint64_t id, std::uint32_t ticks, double speed_factor) {
  v1::Input input = afflict(id, v1::EFFECT_SLOW, ticks);
  input.mutable_afflict()->set_speed_factor(speed_factor);
  return input;
}

v1::Input veto(std::uint64_t id, std::uint64_t tick) {
  v1::Input input;
  about(id, input.mutable_veto()).set_tick(tick);
  return input;
}

v1::Input projectile(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 from, Vec2 toward,
                     std::optional<double> speed, double radius) {
  v1::Input input;
  v1::Projectile& shot = launch(hazard_id, ticks, from, input);
  *shot.mutable_toward() = point(toward);
  if (speed) shot.set_speed(*speed);
  shot.set_radius(radius);
  return input;
}

v1::Input projectile_at(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 from,
                        std::uint64_t entity_id, std::optional<double> speed, double radius) {
  v1::Input input;
  v1::Projectile& shot = launch(hazard_id, ticks, from, input);
  shot.set_aimed_at_id(entity_id);
  if (speed) shot.set_speed(*speed);
  shot.set_radius(radius);
  return input;
}

v1::Input hazard_circle(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 center, double radius) {
  v1::Input input;
  v1::Circle& circle = *hazard(hazard_id, ticks, input).mutable_circle();
  *circle.mutable_center() = point(center);
  circle.set_radius(radius);
  return input;
}

v1::Input hazard_rect(std::uint64_t hazard_id, std::uint32_t ticks, Rect cells) {
  v1::Input input;
  *hazard(hazard_id, ticks, input).mutable_rect() = rect(cells);
  return input;
}

v1::Input remove_hazard(std::uint64_t hazard_id) {
  v1::Input input;
  input.mutable_hazard()->set_id(hazard_id);
  return input;
}

}  // namespace prowl::make
