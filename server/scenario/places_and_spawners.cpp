#include "scenario/places_and_spawners.h"

#include "base/duration.h"
#include "scenario/cells.h"
#include "scenario/spawns.h"

namespace prowl {
namespace {

int count_given(const Node& node, std::initializer_list<std::string_view> keys) {
  return static_cast<int>(
      std::ranges::count_if(keys, [&](std::string_view key) { return node.find(key) != nullptr; }));
}

Status read_where(const Node& node, const World& world, Spawner& spawner) {
  const Grid& grid = *world.grid();
  Spawn& spawn = spawner.spawn;
  if (count_given(node, {"within", "at", "each"}) > 1) {
    return node.error("give only one of `within`, `at` and `each`");
  }
  const Node* within = node.find("within");
  const Node* at = node.find("at");
  if (const Node* each = node.find("each")) {
    spawner.each = PROWL_TRY(each->name());
  } else if (within != nullptr && within->is_scalar()) {
    spawn.within_place = PROWL_TRY(within->text());
    PROWL_TRY(find_places(*world.places(), spawn.within_place).at(within->place()));
  } else if (within != nullptr) {
    spawn.within = PROWL_TRY(read_corners(*within, world));
  } else if (at != nullptr && at->is_scalar()) {
    spawn.place = PROWL_TRY(at->text());
    PROWL_TRY(find_place(*world.places(), spawn.place).at(at->place()));
  } else if (at != nullptr) {
    spawn.cell = PROWL_TRY(at->cell(grid.levels()));
  } else {
    spawn.within = grid.levels().are_several() ? grid.levels().all().front().area() : grid.bounds();
  }
  return {};
}

}  // namespace

Result<Place> read_place(const Node& node, const World& world) {
  PROWL_TRY(node.allow_keys({"name", "type", "at", "within", "route", "properties"}));
  Place place;
  place.name = PROWL_TRY(PROWL_TRY(node.require("name"))->name());
  if (const Node* type = node.find("type")) place.type = PROWL_TRY(type->name());
  if (count_given(node, {"at", "within", "route"}) != 1) {
    return node.error("give exactly one of `at`, `within` and `route`");
  }
  if (const Node* at = node.find("at")) {
    place.points.push_back(PROWL_TRY(read_cell(*at, world)));
  } else if (const Node* within = node.find("within")) {
    place.kind = PlaceKind::region;
    place.area.push_back(PROWL_TRY(read_corners(*within, world)));
  } else {
    place.kind = PlaceKind::route;
    place.points = PROWL_TRY(read_cells(*node.find("route"), world));
  }
  const Node* properties = node.find("properties");
  if (properties == nullptr) return place;
  if (!properties->is_map())
    return properties->error("expected values by name, as in {smell: cheese}");
  for (const Node& entry : properties->entries()) {
    std::string value = PROWL_TRY(entry.text());
    place.properties.push_back({entry.written_key(), std::move(value)});
  }
  return place;
}

Result<Spawner> read_spawner(const Node& node, const World& world) {
  constexpr std::array<std::string_view, 2> kKinds = {"npc", "object"};
  std::size_t kind = 0;
  PROWL_TRY(node.read_into(kind, "kind", parse_choice, kKinds));
  Spawner spawner;
  spawner.spawn.whole() = PROWL_TRY(
      read_pattern(node, kind == 0 ? EntityKind::npc : EntityKind::object, world,
                   {"name", "first_id", "count", "respawn", "within", "at", "each", "kind"}));
  spawner.name = PROWL_TRY(PROWL_TRY(node.require("name"))->name());
  spawner.first_id = EntityId{PROWL_TRY(PROWL_TRY(node.require("first_id"))->read(parse_unsigned))};
  PROWL_TRY(node.read_into(spawner.count, "count", parse_integer, 1, kMaxNpcsOfSpawner));
  PROWL_TRY(node.read_into(spawner.respawn_ticks, "respawn", parse_ticks_from_zero,
                           world.settings().tick_rate));
  PROWL_TRY(read_where(node, world, spawner));
  if (!spawner.spawn.brain.empty()) PROWL_TRY(world.brain(spawner.spawn.brain).at(node.place()));
  return spawner;
}

}  // namespace prowl
