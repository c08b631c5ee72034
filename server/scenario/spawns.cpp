#include "scenario/spawns.h"

#include <set>

#include "grid/distance.h"
#include "grid/rects.h"
#include "scenario/cells.h"

namespace prowl {
namespace {

constexpr int kMaxTries = 1'000;
constexpr int kRoamStops = 6;
constexpr std::size_t kMaxGroupWaypoints = 1'000'000;
constexpr double kMaxAmount = 1e15;

/// The grid's spelling of a terrain. Case counts only if some terrain is spelled exactly so.
std::string terrain_named(const Node& entry, const Grid& grid) {
  std::string name = entry.written_key();
  for (const Terrain& terrain : grid.terrains()) {
    if (terrain.name == entry.written_key()) return terrain.name;
    if (lower_case(terrain.name) == entry.key()) name = terrain.name;
  }
  return name;
}

Result<Mover> read_mover(const Node& node, const Grid& grid) {
  Mover mover;
  PROWL_TRY(node.read_into(mover.size, "size", parse_integer, 1, kMaxMoverSize));
  const Node* terrains = node.find("terrains");
  if (terrains == nullptr) return mover;
  if (!terrains->is_map())
    return terrains->error("expected costs by terrain, as in {water: 1, floor: blocked}");
  for (const Node& entry : terrains->entries()) {
    MoverTerrain terrain{terrain_named(entry, grid)};
    terrain.blocks_movement = lower_case(PROWL_TRY(entry.text())) == "blocked";
    if (!terrain.blocks_movement)
      terrain.cost = PROWL_TRY(entry.read(parse_number, kMinTerrainCost, kMaxTerrainCost));
    mover.terrains.push_back(std::move(terrain));
  }
  return mover;
}

/// What brains and clients read of it.
Status read_marks(const Node& node, Spawn& spawn) {
  if (const Node* tags = node.find("tags")) {
    for (const Node& tag : tags->is_scalar() ? std::span(tags, 1) : PROWL_TRY(tags->items()))
      spawn.tags.push_back(PROWL_TRY(tag.name()));
  }
  if (const Node* facts = node.find("facts")) spawn.facts = PROWL_TRY(read_facts(*facts));
  if (const Node* look = node.find("look")) spawn.look = PROWL_TRY(look->text());
  PROWL_TRY(node.read_into(spawn.hidden, "hidden", parse_boolean));
  PROWL_TRY(node.read_into(spawn.slots, "slots", parse_integer, 0, kMaxSlots));
  return node.read_into(spawn.solid, "solid", parse_boolean);
}

/// Two opposite corners, or a place.
Result<std::vector<Rect>> read_area(const Node* node, const World& world) {
  const Grid& grid = *world.grid();
  if (node == nullptr && !grid.levels().are_several()) return std::vector{grid.bounds()};
  if (node == nullptr) {
    std::vector<Rect> all;
    for (const PlacedLevel& level : grid.levels().all()) all.push_back(level.area());
    return all;
  }
  if (node->is_scalar()) return read_named_area(*node, world);
  const Rect area = PROWL_TRY(read_corners(*node, world));
  for (const Cell cell : {area.origin, area.last()})
    PROWL_TRY(check_inside(grid.bounds(), cell).at(node->place()));
  return std::vector{area};
}

Cell random_cell(std::span<const Rect> area, Random& random) {
  std::int64_t cells = 0;
  for (const Rect& part : area) cells += part.area();
  auto drawn = static_cast<std::int64_t>(random.below(cells));
  for (; drawn >= area.front().area(); area = area.subspan(1)) drawn -= area.front().area();
  const Rect& part = area.front();
  return part.origin +
         Cell{static_cast<int>(drawn % part.width), static_cast<int>(drawn / part.width)};
}

/// Block by block, as a game would spawn them, so that neighbours are near in memory too.
std::vector<Cell> scatter(std::span<const Rect> area, std::int64_t count, Random& random) {
  std::vector<Cell> cells(count);
  for (Cell& cell : cells) cell = random_cell(area, random);
  std::ranges::sort(cells, {},
                    [](Cell cell) { return std::pair(chunk_of({cell.y, cell.x}), cell); });
  return cells;
}

std::vector<Cell> random_route(const Grid& grid, Cell start, int range, Random& random) {
  const std::array area = {
      *overlap(box_around(grid.topology(), Rect{start}, range), grid.bounds_at(start))};
  std::vector<Cell> route;
  for (int tries = 0; tries < kMaxTries && route.size() < kRoamStops; ++tries) {
    const Cell cell = random_cell(area, random);
    if (grid.is_open(cell) && grid.region(cell) == grid.region(start)) route.push_back(cell);
  }
  return route;
}

}  // namespace

Result<std::vector<NamedValue>> read_values(const Node& node, const Levels& levels) {
  if (!node.is_map()) return node.error("expected values by name, as in {leash: 8}");
  std::vector<NamedValue> values;
  for (const Node& entry : node.entries()) {
    NamedValue& added = values.emplace_back(NamedValue{entry.written_key()});
    if (entry.is_list()) {
      added.value = PROWL_TRY(entry.cell(levels));
    } else {
      added.value = PROWL_TRY(entry.text());
    }
  }
  return values;
}

Result<std::vector<Fact>> read_facts(const Node& node) {
  if (!node.is_map()) return node.error("expected numbers by name, as in {wood: 5}");
  std::vector<Fact> facts;
  for (const Node& entry : node.entries()) {
    const double value = PROWL_TRY(entry.read(parse_number, -kMaxAmount, kMaxAmount));
    facts.push_back({entry.written_key(), value});
  }
  return facts;
}

Result<Spawn> read_pattern(const Node& node, EntityKind kind, const World& world,
                           std::vector<std::string_view> other_keys) {
  const Grid& grid = *world.grid();
  std::vector<std::string_view> keys = std::move(other_keys);
  keys.insert(keys.end(), {"speed", "route", "faction", "health", "facing", "size", "terrains",
                           "radius", "turn_rate", "tags", "facts", "look", "hidden", "slots"});
  if (kind == EntityKind::object) keys.emplace_back("solid");
  if (kind == EntityKind::npc) keys.insert(keys.begin() + 1, {"brain", "parameters"});
  PROWL_TRY(node.allow_keys(keys));
  Spawn spawn;
  spawn.kind = kind;
  if (kind == EntityKind::npc && (node.find("brain") != nullptr || node.find("each") == nullptr))
    spawn.brain = PROWL_TRY(PROWL_TRY(node.require("brain"))->name());
  PROWL_TRY(node.read_into(spawn.speed, "speed", parse_number, kMinSpeed, kMaxSpeed));
  const Node* route = node.find("route");
  if (route != nullptr && route->is_scalar()) {
    spawn.route_place = PROWL_TRY(route->name());
  } else if (route != nullptr) {
    spawn.route = PROWL_TRY(read_cells(*route, world));
  }
  if (const Node* values = node.find("parameters"))
    spawn.parameters = PROWL_TRY(read_values(*values, grid.levels()));
  if (const Node* faction = node.find("faction")) spawn.faction = PROWL_TRY(faction->name());
  PROWL_TRY(node.read_into(spawn.health, "health", parse_number, -kMaxAmount, kMaxAmount));
  PROWL_TRY(node.read_into(spawn.facing, "facing", parse_enum<Heading>, kHeadingNames));
  PROWL_TRY(node.read_into(spawn.radius, "radius", parse_number, 0, kMaxAmount));
  PROWL_TRY(node.read_into(spawn.turn_rate, "turn_rate", parse_number, 0, kMaxAmount));
  spawn.mover = PROWL_TRY(read_mover(node, grid));
  PROWL_TRY(read_marks(node, spawn));
  return spawn;
}

Status read_spawns(const Node& node, EntityKind kind, World& world, SpawnList& spawns,
                   bool or_nearby) {
  const Grid& grid = *world.grid();
  Spawn spawn = PROWL_TRY(
      read_pattern(node, kind, world, {"id", "at", "nearest", "count", "within", "roam"}));
  spawn.id = static_cast<EntityId>(PROWL_TRY(PROWL_TRY(node.require("id"))->read(parse_unsigned)));
  PROWL_TRY(node.read_into(spawn.nearest, "nearest", parse_boolean));
  std::int64_t count = 1;
  int roam = 0;
  PROWL_TRY(node.read_into(count, "count", parse_integer, 1, world.settings().max_entities));
  PROWL_TRY(
      node.read_into(roam, "roam", parse_integer, 1, grid.bounds().width + grid.bounds().height));
  if (roam > 0 && node.find("route") != nullptr)
    return node.error("give `route` or `roam`, not both");
  const bool is_scattered = node.find("within") != nullptr ||
                            (node.find("count") != nullptr && node.find("at") == nullptr);
  const std::vector<Rect> area = PROWL_TRY(read_area(node.find("within"), world));
  if (!is_scattered) {
    const Node& at = *PROWL_TRY(node.require("at"));
    if (at.is_scalar()) {
      spawn.place = PROWL_TRY(at.name());
    } else {
      spawn.cell = PROWL_TRY(at.cell(grid.levels()));
    }
    if (at.is_scalar() && roam > 0)
      return at.error("`roam` needs a cell to start from, or `within`");
  } else if (node.find("at") != nullptr) {
    return node.error("give `at` or `within`, not both");
  }

  PROWL_TRY(check_count(count * spawn.route.size(), kMaxGroupWaypoints)
                .at(node.place() + ": waypoints in all"));

  Random random(world.settings().seed, ~number(spawn.id));
  const std::vector<Cell> starts =
      is_scattered ? scatter(area, count, random) : std::vector<Cell>();
  std::set<Cell> used;
  for (int tries = 1; count > 0; ++tries) {
    if (is_scattered)
      spawn.cell = tries == 1 ? starts[starts.size() - count] : random_cell(area, random);
    if (roam > 0 && grid.bounds().contains(spawn.cell))
      spawn.route = random_route(grid, spawn.cell, roam, random);
    // The world lets an object stand anywhere, but scattered ones each get an open cell.
    const bool is_astray = is_scattered && kind == EntityKind::object &&
                           (!grid.is_open(spawn.cell) || !used.insert(spawn.cell).second);
    Status status = failure(Code::failed_precondition, "the cell is taken");
    if (!is_astray) status = or_nearby && !is_scattered ? world.insist(spawn) : world.apply(spawn);
    if (status) {
      spawns.push_back(spawn);
      spawn.id = EntityId{number(spawn.id) + 1};
      --count;
      tries = 0;
    } else if (!is_scattered || status.error().code != Code::failed_precondition) {
      return status.error().at(node.place());
    } else if (tries == kMaxTries) {
      return node.error(fmt::format("there is no room for the last {} of them", count));
    }
  }
  return {};
}

}  // namespace prowl
