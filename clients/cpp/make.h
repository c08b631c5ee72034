#pragma once

#include <cstdint>
#include <string>

#include "base/cell.h"
#include "base/vec2.h"
#include "prowl/v1/frame_service.pb.h"
#include "prowl/v1/path.pb.h"
#include "prowl/v1/world_service.pb.h"

/// The messages that a game makes most, each in one expression. Set other fields on the result.
namespace prowl::make {

v1::Cell cell(Cell at);
v1::Rect rect(Rect cells);
v1::File file(std::string name, std::string content);
v1::CreateWorldRequest world(std::string id, v1::File map, v1::Clock clock = v1::CLOCK_REAL_TIME);

v1::Area area(Rect cells);
v1::Area around(std::uint64_t entity_id, std::uint32_t radius);
v1::PathQuery query(Cell start, Cell goal);

v1::Input spawn_npc(std::uint64_t id, std::string brain, Cell at);
v1::Input spawn_player(std::uint64_t id, Cell at);
v1::Input move_player(std::uint64_t id, Cell to);
/// For a continuous world.
v1::Input place_player(std::uint64_t id, Vec2 position);
v1::Input remove(std::uint64_t id);
v1::Input paint(Rect cells, std::string terrain);

}  // namespace prowl::make
