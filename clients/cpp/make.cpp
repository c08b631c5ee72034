#include "cpp/make.h"

#include <utility>

namespace prowl::make {
namespace {

v1::Input spawn(std::uint64_t id, v1::EntityKind kind, Cell at) {
  v1::Input input;
  input.mutable_spawn()->set_id(id);
  input.mutable_spawn()->set_kind(kind);
  *input.mutable_spawn()->mutable_cell() = cell(at);
  return input;
}

}  // namespace

v1::Cell cell(Cell at) {
  v1::Cell message;
  message.set_x(at.x);
  message.set_y(at.y);
  return message;
}

v1::Rect rect(Rect cells) {
  v1::Rect message;
  message.set_x(cells.origin.x);
  message.set_y(cells.origin.y);
  message.set_width(cells.width);
  message.set_height(cells.height);
  return message;
}

v1::File file(std::string name, std::string content) {
  v1::File message;
  message.set_name(std::move(name));
  message.set_data(std::move(content));
  return message;
}

v1::CreateWorldRequest world(std::string id, v1::File map, v1::Clock clock) {
  v1::CreateWorldRequest request;
  request.set_world_id(std::move(id));
  *request.mutable_map_files()->add_files() = std::move(map);
  request.set_clock(clock);
  return request;
}

v1::Area area(Rect cells) {
  v1::Area message;
  *message.mutable_rect() = rect(cells);
  return message;
}

v1::Area around(std::uint64_t entity_id, std::uint32_t radius) {
  v1::Area message;
  message.mutable_around()->set_entity_id(entity_id);
  message.mutable_around()->set_radius(radius);
  return message;
}

v1::PathQuery query(Cell start, Cell goal) {
  v1::PathQuery message;
  *message.mutable_start() = cell(start);
  *message.add_goals()->mutable_cell() = cell(goal);
  return message;
}

v1::Input spawn_npc(std::uint64_t id, std::string brain, Cell at) {
  v1::Input input = spawn(id, v1::ENTITY_KIND_NPC, at);
  input.mutable_spawn()->set_brain(std::move(brain));
  return input;
}

v1::Input spawn_player(std::uint64_t id, Cell at) { return spawn(id, v1::ENTITY_KIND_PLAYER, at); }

v1::Input move_player(std::uint64_t id, Cell to) {
  v1::Input input;
  input.mutable_move_player()->set_id(id);
  *input.mutable_move_player()->mutable_cell() = cell(to);
  return input;
}

v1::Input place_player(std::uint64_t id, Vec2 position) {
  v1::Input input;
  v1::MovePlayer& move = *input.mutable_move_player();
  move.set_id(id);
  move.mutable_position()->set_x(position.x);
  move.mutable_position()->set_y(position.y);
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

}  // namespace prowl::make
