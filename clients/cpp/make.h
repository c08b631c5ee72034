#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/cell.h"
#include "base/vec2.h"
#include "prowl/v1/frame_service.pb.h"
#include "prowl/v1/path.pb.h"
#include "prowl/v1/world_service.pb.h"

/// The messages that a game makes most, each in one expression. Set other fields on the result.
namespace prowl::make {

v1::Cell cell(Cell at, int z = 0);
v1::Point point(Vec2 at, int z = 0);
v1::Rect rect(Rect cells, int z = 0);

/// Puts every cell, point and rectangle of a message on a level.
void set_level(int z, google::protobuf::Message& message);
/// The functions below are for level 0. For another, write `on_level(1, spawn_npc(…))`.
template <class Message>
Message on_level(int z, Message message) {
  set_level(z, message);
  return message;
}

v1::File file(std::string name, std::string content);
v1::CreateWorldRequest world(std::string id, v1::File map, v1::Clock clock = v1::CLOCK_REAL_TIME);
v1::CreateWorldRequest world(std::string id, v1::MapFiles map,
                             v1::Clock clock = v1::CLOCK_REAL_TIME);

v1::Area area(Rect cells);
v1::Area around(std::uint64_t entity_id, std::uint32_t radius);
v1::PathQuery query(Cell start, Cell goal);
v1::PathQuery query(Cell start, int start_z, Cell goal, int goal_z);
v1::PathQuery query_to_rect(Cell start, Rect goal);
v1::PathQuery query_to_place(Cell start, std::string place);
v1::PathQuery query_to_entity(Cell start, std::uint64_t entity_id);

// The values of a brain's variables and parameters. A text may also be a duration, such as `3s`.
v1::Value flag_value(bool flag);
v1::Value number_value(double number);
v1::Value text_value(std::string text);
v1::Value cell_value(Cell at);
v1::Value entity_value(std::uint64_t id);

// There is a function for each kind of input. proto/prowl/v1 has the full rules.

v1::Input spawn_npc(std::uint64_t id, std::string brain, Cell at);
v1::Input spawn_npc_at_place(std::uint64_t id, std::string brain, std::string place);
v1::Input spawn_player(std::uint64_t id, Cell at);
v1::Input spawn_player_at_place(std::uint64_t id, std::string place);
/// A thing with no brain, such as a tree or a bed, which NPCs can pick and claim.
v1::Input spawn_object(std::uint64_t id, Cell at, const std::vector<std::string>& tags = {});
/// Keeps so many NPCs alive, at free cells of the places of a name.
v1::Input spawner(std::string name, std::string brain, std::string within_place,
                  std::uint64_t first_id, std::uint32_t count = 1, std::uint32_t respawn_ticks = 0);
/// The same for objects, such as trees that grow back.
v1::Input object_spawner(std::string name, const std::vector<std::string>& tags,
                         std::string within_place, std::uint64_t first_id, std::uint32_t count = 1,
                         std::uint32_t respawn_ticks = 0);
v1::Input remove_spawner(std::string name, bool with_npcs = false);
/// `ticks` is how long clients take to show the move.
v1::Input move_player(std::uint64_t id, Cell to, std::uint32_t ticks = 0);
/// For a continuous world.
v1::Input place_player(std::uint64_t id, Vec2 position, std::uint32_t ticks = 0);
v1::Input remove(std::uint64_t id);
v1::Input paint(Rect cells, std::string terrain);
v1::Input edit_grid(v1::GridEdit edit);
v1::Input add_region(std::string name, Rect cells);
v1::Input remove_places(std::string name);
v1::Input edit_places(v1::PlacesEdit edit);

v1::Input set_brain(std::uint64_t id, std::string brain);
v1::Input set_variables(std::uint64_t id, const std::map<std::string, v1::Value>& values);
/// Sets variables that every brain can read.
v1::Input set_world_variables(const std::map<std::string, v1::Value>& values);
/// A trait that is not set stays as it is.
v1::Input set_traits(std::uint64_t id, v1::SetTraits traits);
v1::Input add_threat(std::uint64_t id, std::uint64_t attacker_id, double threat);
v1::Input set_threat(std::uint64_t id, std::uint64_t attacker_id, double threat);
/// Has an NPC forget an attacker, or all of them.
v1::Input clear_threat(std::uint64_t id, std::optional<std::uint64_t> attacker_id = {});
/// Makes the attacker an NPC's target for so many ticks.
v1::Input taunt(std::uint64_t id, std::uint64_t attacker_id, std::uint32_t ticks);
v1::Input set_health(std::uint64_t id, double health);
v1::Input hit(std::uint64_t id, std::optional<std::uint64_t> attacker_id = {}, double threat = 1);
v1::Input noise(Cell at, std::uint32_t radius, std::optional<std::uint64_t> source_id = {});
v1::Input signal(std::uint64_t id, std::string event);
v1::Input finish_act(std::uint64_t id, std::string act, bool failed = false,
                     std::uint64_t started_tick = 0);

v1::Input order_move(std::uint64_t id, Cell to, std::optional<std::uint32_t> range = {});
v1::Input order_follow(std::uint64_t id, std::uint64_t leader_id,
                       std::optional<std::uint32_t> range = {});
v1::Input order_attack(std::uint64_t id, std::uint64_t target_id,
                       std::optional<std::uint32_t> range = {});
/// Sends many NPCs somewhere together.
v1::Input order_march(const std::vector<std::uint64_t>& ids, Cell to,
                      v1::Formation formation = v1::FORMATION_BOX);
v1::Input order_hold(std::uint64_t id);
/// Ends an NPC's order, and gives it back to its brain.
v1::Input release(std::uint64_t id);

v1::Input teleport(std::uint64_t id, Cell to);
/// For a continuous world.
v1::Input teleport_to_position(std::uint64_t id, Vec2 position);
v1::Input knock_back(std::uint64_t id, Cell away_from, std::optional<double> distance = {},
                     std::uint32_t stun_ticks = 0);
v1::Input stun(std::uint64_t id, std::uint32_t ticks);
v1::Input root(std::uint64_t id, std::uint32_t ticks);
v1::Input slow(std::uint64_t id, std::uint32_t ticks, double speed_factor);
/// Takes back the move that an NPC began in that tick.
v1::Input veto(std::uint64_t id, std::uint64_t tick);

v1::Input projectile(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 from, Vec2 toward,
                     std::optional<double> speed = {}, double radius = 0);
v1::Input projectile_at(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 from,
                        std::uint64_t entity_id, std::optional<double> speed = {},
                        double radius = 0);
v1::Input hazard_circle(std::uint64_t hazard_id, std::uint32_t ticks, Vec2 center, double radius);
v1::Input hazard_rect(std::uint64_t hazard_id, std::uint32_t ticks, Rect cells);
v1::Input remove_hazard(std::uint64_t hazard_id);

}  // namespace prowl::make
