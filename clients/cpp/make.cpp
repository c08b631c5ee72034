#include "cpp/make.h"

#include <utility>

namespace prowl::make {
namespace {

v1::PathQuery query_from(Cell start) {
  v1::PathQuery message;
  *message.mutable_start() = cell(start);
  message.add_goals();
  return message;
}

}  // namespace

v1::Cell cell(Cell at, int z) {
  v1::Cell message;
  message.set_x(at.x);
  message.set_y(at.y);
  message.set_z(z);
  return message;
}

v1::Point point(Vec2 at, int z) {
  v1::Point message;
  message.set_x(at.x);
  message.set_y(at.y);
  message.set_z(z);
  return message;
}

v1::Rect rect(Rect cells, int z) {
  v1::Rect message;
  message.set_x(cells.origin.x);
  message.set_y(cells.origin.y);
  message.set_width(cells.width);
  message.set_height(cells.height);
  message.set_z(z);
  return message;
}

void set_level(int z, google::protobuf::Message& message) {
  using Field = google::protobuf::FieldDescriptor;
  const auto& access = *message.GetReflection();
  const auto& type = *message.GetDescriptor();
  if (const Field* level = type.FindFieldByName("z")) {
    if (!level->is_repeated()) return access.SetInt32(&message, level, z);
    access.ClearField(&message, level);
    const int count = access.FieldSize(message, type.FindFieldByName("x"));
    for (int i = 0; i < count; ++i) access.AddInt32(&message, level, z);
  }
  std::vector<const Field*> fields;
  access.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field->type() != Field::TYPE_MESSAGE) continue;
    if (!field->is_repeated()) set_level(z, *access.MutableMessage(&message, field));
    for (int i = 0; field->is_repeated() && i < access.FieldSize(message, field); ++i) {
      set_level(z, *access.MutableRepeatedMessage(&message, field, i));
    }
  }
}

v1::File file(std::string name, std::string content) {
  v1::File message;
  message.set_name(std::move(name));
  message.set_data(std::move(content));
  return message;
}

v1::CreateWorldRequest world(std::string id, v1::File map, v1::Clock clock) {
  v1::MapFiles files;
  *files.add_files() = std::move(map);
  return world(std::move(id), std::move(files), clock);
}

v1::CreateWorldRequest world(std::string id, v1::MapFiles map, v1::Clock clock) {
  v1::CreateWorldRequest request;
  request.set_world_id(std::move(id));
  *request.mutable_map_files() = std::move(map);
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
  v1::PathQuery message = query_from(start);
  *message.mutable_goals(0)->mutable_cell() = cell(goal);
  return message;
}

v1::PathQuery query(Cell start, int start_z, Cell goal, int goal_z) {
  v1::PathQuery message = on_level(goal_z, query(start, goal));
  message.mutable_start()->set_z(start_z);
  return message;
}

v1::PathQuery query_to_rect(Cell start, Rect goal) {
  v1::PathQuery message = query_from(start);
  *message.mutable_goals(0)->mutable_rect() = rect(goal);
  return message;
}

v1::PathQuery query_to_place(Cell start, std::string place) {
  v1::PathQuery message = query_from(start);
  message.mutable_goals(0)->set_place(std::move(place));
  return message;
}

v1::PathQuery query_to_entity(Cell start, std::uint64_t entity_id) {
  v1::PathQuery message = query_from(start);
  message.mutable_goals(0)->set_entity_id(entity_id);
  return message;
}

v1::Value flag_value(bool flag) {
  v1::Value message;
  message.set_flag(flag);
  return message;
}

v1::Value number_value(double number) {
  v1::Value message;
  message.set_number(number);
  return message;
}

v1::Value text_value(std::string text) {
  v1::Value message;
  message.set_text(std::move(text));
  return message;
}

v1::Value cell_value(Cell at) {
  v1::Value message;
  *message.mutable_cell() = cell(at);
  return message;
}

v1::Value entity_value(std::uint64_t id) { return text_value(std::to_string(id)); }

}  // namespace prowl::make
