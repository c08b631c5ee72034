#include "rpc/codec/wire_worlds.h"

#include "base/text.h"
#include "maps/size_check.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_messages.h"
#include "sim/spawning/spawn_area.h"

namespace prowl {
namespace {

Result<Map> decode_map(const v1::CreateWorldRequest& message, const SizeCheck& check) {
  if (message.has_map_files())
    return load_map(PROWL_TRY(decode_source(message.map_files())), check);
  if (!message.has_grid()) return invalid("map: give `map_files` or `grid`");
  PROWL_TRY(check(std::ssize(message.grid().cells())));
  Map map;
  map.grid = PROWL_TRY(decode_grid(message.grid()).at("grid"));
  if (map.grid.levels.are_several()) PROWL_TRY(check(map.grid.bounds.area()));
  return map;
}

}  // namespace

void encode(const WorldInfo& info, v1::World& message) {
  message.set_id(info.id);
  if (info.fault) encode(*info.fault, *message.mutable_fault());
  if (info.epoch.empty()) return;  // it could not be restored
  message.set_epoch(info.epoch);
  message.set_tick(info.tick);
  message.set_clock(encode_enum<v1::Clock>(info.clock));
  message.set_tick_rate(info.settings.tick_rate);
  message.set_paused(info.paused);
  message.set_time_scale(info.time_scale);
  message.set_seed(info.settings.seed);
  message.set_late_ticks(info.late_ticks);
  const Levels& levels = info.levels;
  encode(LevelRect{levels.are_several() ? levels.all().front().bounds : info.bounds},
         *message.mutable_bounds());
  encode(levels, *message.mutable_levels());
  message.set_level_count(std::max<std::size_t>(levels.all().size(), 1));
  encode(info.topology, info.diagonals, *message.mutable_geometry());
  message.set_revision(info.revision);
  message.set_blocked_cells(info.blocked_cells - levels.gap_cells());
  message.set_regions(info.regions);
  message.set_places(info.places);
  message.set_npcs(info.npcs);
  message.set_players(info.players);
  message.set_objects(info.objects);
  message.set_continuous(info.settings.continuous);
  message.set_stacking(info.settings.stacking);
  message.set_path_budget(info.settings.path_budget);
  message.set_cues(info.cues);
  message.set_spawners(info.spawners.count);
  message.set_overdue_spawns(info.spawners.overdue);
  message.set_spawner_problem(info.spawners.problem);
  if (info.brains != nullptr) {
    for (const auto& [name, file] : *info.brains) message.add_brains(name);
  }
}

void encode(const SpawnerState& state, const Grid& grid, std::span<const Place> places,
            v1::SpawnerState& message) {
  std::vector<Rect> area = area_of_spawner(state.plan, grid, places);
  area.resize(std::min(area.size(), kMaxPlaceParts));
  for (const Rect& part : area) encode(part, grid.levels(), *message.add_area());
  Spawner alone = state.plan.spawner;
  if (!alone.each.empty()) message.set_made_by(alone.name);
  alone.name = state.plan.full_name();
  alone.each.clear();
  if (state.plan.area.size() == 1) alone.spawn.within = area.front();
  encode_message(alone, grid.levels(), *message.mutable_spawner());
  if (state.plan.area.size() > 1) message.mutable_spawner()->mutable_spawn()->clear_at();
  message.set_alive(state.alive);
  message.set_next_spawn_tick(state.next_try);
  message.set_overdue(state.overdue);
  message.set_problem(state.problem);
}

Result<WorldSpec> decode_world(const v1::CreateWorldRequest& message, Runtime& runtime,
                               Reservation& room) {
  Capacity& capacity = runtime.capacity();
  // A world that exists may have been made by this very request.
  if (!runtime.describe(message.world_id()))
    PROWL_TRY(capacity.check_vacancy(runtime.world_count()));
  std::size_t entities = message.spawns_size();
  for (const v1::Spawner& spawner : message.spawners()) {
    entities += std::min(std::max(spawner.count(), 1U), kMaxNpcsOfSpawner);
  }
  const auto admit = [&, bytes = message.ByteSizeLong()](std::int64_t cells) -> Status {
    room.reset();
    room = PROWL_TRY(capacity.admit_world(cells, entities, bytes));
    return {};
  };
  PROWL_TRY(admit(0));

  WorldSpec spec;
  spec.id = message.world_id();
  spec.clock = PROWL_TRY(decode_enum<Clock>(message.clock(), "clock")).value_or(spec.clock);
  spec.paused = message.paused();
  spec.seed = message.seed();
  if (message.has_tick_rate()) spec.tick_rate = message.tick_rate();
  spec.continuous = message.continuous();
  if (message.has_stacking()) spec.stacking = message.stacking();
  if (message.has_path_budget()) spec.path_budget = message.path_budget();
  spec.brains = decode(message.brains());
  PROWL_TRY(check_count(message.script_size(), kMaxCues).at("script"));
  PROWL_TRY(check_count(message.places_size(), kMaxPlaces).at("places"));
  PROWL_TRY(check_count(message.spawners_size(), kMaxSpawners).at("spawners"));
  spec.map = PROWL_TRY(decode_map(message, admit));
  const Levels& levels = spec.map.grid.levels;
  PROWL_TRY(decode_messages(message.places(), "places", levels, spec.places));
  for (const v1::Spawn& each : message.spawns()) {
    const Result<Spawn> spawn = decode_message<Spawn>(each, levels);
    if (!spawn) return spawn.error().at(fmt::format("spawns[{}]", spec.spawns.size()));
    spec.spawns.push_back(*spawn);
  }
  PROWL_TRY(decode_messages(message.spawners(), "spawners", levels, spec.spawners));
  PROWL_TRY(decode_messages(message.script(), "script", levels, spec.script));
  return spec;
}

}  // namespace prowl
