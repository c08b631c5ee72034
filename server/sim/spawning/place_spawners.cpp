#include "sim/spawning/place_spawners.h"

#include "base/duration.h"
#include "base/text.h"
#include "sim/spawning/place_properties.h"

namespace prowl {
namespace {

constexpr std::string_view kSpawnerType = "spawner";

const std::string* count_of_place(const Place& place) {
  for (const std::string_view name : {"count", "max_beings", "amount"}) {
    if (const std::string* value = filled_property(place, name)) return value;
  }
  return nullptr;
}

Result<std::uint32_t> parse_respawn(std::string_view text, int tick_rate) {
  const bool is_in_seconds = parse_number(text, 0, 1e18).ok();
  return parse_ticks_from_zero(std::string(trim(text)) + (is_in_seconds ? "s" : ""), tick_rate);
}

std::string brain_of_place(const Place& place, const std::string& otherwise,
                           std::span<const std::string> brains) {
  if (const std::string* named = filled_property(place, "brain")) return *named;
  const auto namesake = std::ranges::find(brains, lower_case(place.name), lower_case);
  return namesake == brains.end() ? otherwise : *namesake;
}

Status take_place(const Place& place, const Grid& grid, int tick_rate, SpawnerPlan& plan) {
  Spawner& spawner = plan.spawner;
  if (const std::string* count = count_of_place(place)) {
    spawner.count = PROWL_TRY(parse_integer(*count, 1, kMaxNpcsOfSpawner).at("count"));
  }
  if (const std::string* respawn = filled_property(place, "respawn")) {
    spawner.respawn_ticks = PROWL_TRY(parse_respawn(*respawn, tick_rate).at("respawn"));
  }
  if (!spawner.spawn.brain.empty()) PROWL_TRY(check_name(spawner.spawn.brain).at("brain"));
  Spawn& spawn = spawner.spawn;
  PROWL_TRY(take_traits(place, spawn));
  for (const PlaceProperty& property : place.properties) {
    const bool may_be_value =
        !trim(property.value).empty() && property.value.size() <= kMaxNameBytes;
    if (may_be_value && spawn.kind == EntityKind::npc) plan.properties.push_back(property);
  }
  spawn.cell = place.points.front();
  spawn.place = spawn.within_place = "";
  spawn.position.reset();
  spawn.within.reset();
  if (place.kind == PlaceKind::region) plan.area = place.area;
  if (place.kind == PlaceKind::route && spawn.kind == EntityKind::npc) {
    spawn.route = place.points;
    spawn.route_place.clear();
  }
  // That is how The Mana World, and the games that follow it, say "anywhere".
  if (place.kind == PlaceKind::point && grid.levels().own(spawn.cell).cell == Cell()) {
    plan.area = {grid.bounds_at(spawn.cell)};
  }
  return {};
}

}  // namespace

Result<std::vector<SpawnerPlan>> plans_for_places(const Spawner& spawner, const Grid& grid,
                                                  std::span<const Place> places,
                                                  std::span<const std::string> brains,
                                                  int tick_rate) {
  const std::string type = lower_case(spawner.each);
  std::vector<SpawnerPlan> plans;
  std::size_t parts = 0;
  bool has_type = false;
  for (const Place& place : places) {
    if (lower_case(place.type) != type) continue;
    has_type = true;
    SpawnerPlan plan{spawner, static_cast<std::uint32_t>(plans.size() + 1)};
    if (Spawn& spawn = plan.spawner.spawn;
        spawn.kind == EntityKind::npc && !spawns_objects(place)) {
      spawn.brain = brain_of_place(place, spawn.brain, brains);
      if (spawn.brain.empty()) continue;
    }
    PROWL_TRY(take_place(place, grid, tick_rate, plan).at("place " + quote(place.name)));
    parts += 1 + plan.spawner.spawn.route.size() + plan.spawner.spawn.parameters.size() +
             plan.properties.size();
    PROWL_TRY(check_count(parts, kMaxPartsOfAllSpawners).at("the routes and parameters of all"));
    if (!plans.empty()) {
      plan.spawner.first_id = EntityId{number(plans.back().last_id()) + 1};
      if (plan.spawner.first_id <= spawner.first_id) return invalid("first_id: it is too high");
    }
    plans.push_back(std::move(plan));
  }
  if (!plans.empty()) return plans;
  if (!has_type) return invalid("each: no place is of the type {}", quote(spawner.each));
  return invalid("brain: no place of the type {} names one, so give it here", quote(spawner.each));
}

std::optional<Spawner> spawner_of_map(std::span<const Place> places) {
  const bool has_any = std::ranges::any_of(places, [](const Place& place) {
    return lower_case(place.type) == kSpawnerType &&
           (filled_property(place, "brain") != nullptr || spawns_objects(place));
  });
  if (!has_any) return std::nullopt;
  return Spawner{.name = "map", .first_id = kFirstIdOfMap, .each = std::string(kSpawnerType)};
}

std::vector<std::string> warn_of_idle_places(std::span<const Place> places,
                                             std::span<const SpawnerPlan* const> plans) {
  std::map<std::string, std::int64_t> idle;
  for (const Place& place : places) {
    const std::string type = lower_case(place.type);
    if (type.find("spawn") != std::string::npos) ++idle[type];
  }
  std::set<std::string> telling;
  for (const Place& place : places) {
    if (count_of_place(place) != nullptr || find_property(place, "brain") != nullptr) {
      telling.insert(lower_case(place.type));
    }
  }
  for (const SpawnerPlan* plan : plans) {
    if (const auto type = idle.find(lower_case(plan->spawner.each)); type != idle.end())
      --type->second;
  }
  std::vector<std::string> warnings;
  for (const auto& [type, count] : idle) {
    if (count <= 0 || !telling.contains(type)) continue;
    warnings.push_back(fmt::format(
        "places of the type {0} spawn nobody ({1} on the map); to use them, add a spawner with a "
        "brain and `each: {0}`",
        quote(type), count));
  }
  return warnings;
}

}  // namespace prowl
