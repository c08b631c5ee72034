// Spawns that leave the choice of a cell to the world, and spawners.
#include "base/text.h"
#include "brain/variables.h"
#include "sim/motion/free_cells.h"
#include "sim/spawning/place_properties.h"
#include "sim/spawning/place_spawners.h"
#include "sim/spawning/spawn_area.h"
#include "sim/state/bodies.h"
#include "sim/world.h"

namespace prowl {
namespace {

bool has_passable_object(const Motion& motion, Cell cell, std::int64_t& work) {
  return motion.nearby().any_near(Bodies::kPassableObjects, Rect{cell}, [&](std::uint32_t other) {
    ++work;
    return motion.cells()[other] == cell;
  });
}

Status check_parameters(const Brain& brain, std::span<const NamedValue> parameters) {
  std::vector<std::uint32_t> words = brain.first_memory;
  return set_variables(brain, Memory(words), parameters);
}

}  // namespace

Status World::spawn_on_free_cell(Spawn spawn, std::span<const Rect> area, std::int64_t& work) {
  PROWL_TRY(check_spawn(spawn));
  const MoverGrid ground = PROWL_TRY(MoverGrid::create(*grid_, spawn.mover).at("mover"));
  HasRoom has_room = motion_.room_for(ground);
  if (spawn.kind == EntityKind::object) {
    has_room = [&, is_free = std::move(has_room)](Cell cell) {
      return is_free(cell) && !has_passable_object(motion_, cell, work);
    };
  }
  std::optional<Cell> cell;
  if (area.empty()) {
    const Cell wanted = PROWL_TRY(cell_of_spawn(spawn, *grid_, *places_));
    cell = nearest_free_cell(ground, has_room, wanted, work);
    if (!cell) {
      return failure(Code::failed_precondition, "no cell within {} steps of {} is free",
                     kMaxStepsToFreeCell, grid_->levels().own(wanted));
    }
    if (cell != wanted || !spawn.place.empty()) spawn.position.reset();
  } else {
    Random random(settings_.seed + scramble(tick_), number(spawn.id));
    cell = draw_free_cell(ground, has_room, area, random, work);
    if (!cell) return failure(Code::failed_precondition, "within: no free cell was found there");
    spawn.position.reset();
  }
  spawn.cell = *cell;
  spawn.place = spawn.within_place = "";
  spawn.within.reset();
  spawn.nearest = false;
  return handle(spawn);
}

Status World::spawn_on_free_cell(const Spawn& spawn) {
  std::int64_t work = 0;
  return spawn_on_free_cell(spawn, PROWL_TRY(area_of_spawn(spawn, *grid_, *places_)), work);
}

// What it cannot tell now, the first spawn does.
Status World::check_pattern(const Spawner& spawner) const {
  Spawn spawn = spawner.spawn;
  if (spawn.id != EntityId{}) return invalid("id: leave it out, and give the spawner `first_id`");
  if (spawn.kind == EntityKind::player) return invalid("kind: a spawner makes no players");
  spawn.id = EntityId{UINT64_MAX};
  while (entities_.find(spawn.id)) spawn.id = EntityId{number(spawn.id) - 1};
  PROWL_TRY(check_spawn(spawn));
  PROWL_TRY(MoverGrid::create(*grid_, spawn.mover).at("mover"));
  if (!spawn.route_place.empty()) PROWL_TRY(find_place(*places_, spawn.route_place).at("route"));
  if (spawner.each.empty() && PROWL_TRY(area_of_spawn(spawn, *grid_, *places_)).empty()) {
    PROWL_TRY(cell_of_spawn(spawn, *grid_, *places_));
  }
  if (spawn.kind != EntityKind::npc || (spawn.brain.empty() && !spawner.each.empty())) return {};
  const Brain& brain = *PROWL_TRY(find_loaded_brain(spawn.brain))->brain;
  return check_parameters(brain, spawn.parameters).at("parameters");
}

// Its brain may be loaded later, or be replaced by one with other parameters.
Result<Spawn> World::spawn_of_plan(const SpawnerPlan& plan) const {
  const auto loaded = loaded_brains_.find(plan.spawner.spawn.brain);
  if (plan.properties.empty() || loaded == loaded_brains_.end()) return plan.spawner.spawn.whole();
  Spawn spawn = PROWL_TRY(spawn_with_parameters(plan, *loaded->second.brain));
  PROWL_TRY(check_parameters(*loaded->second.brain, spawn.parameters));
  return spawn;
}

Status World::handle(const Spawner& spawner) {
  PROWL_TRY(check_pattern(spawner).at("spawn"));
  std::vector<SpawnerPlan> plans = {{spawner}};
  if (!spawner.each.empty()) {
    plans =
        PROWL_TRY(plans_for_places(spawner, *grid_, *places_, brain_names(), settings_.tick_rate));
  }
  std::size_t count = 0;
  for (const SpawnerPlan& plan : plans) {
    PROWL_TRY(spawn_of_plan(plan).at(quote(plan.full_name())));
    count += plan.spawner.count;
  }
  if (count > settings_.max_entities) {
    return failure(Code::resource_exhausted, "count: {} are past the limit of {} (max_entities)",
                   count, settings_.max_entities);
  }
  for (const SpawnerPlan& plan : plans) {
    for (std::uint32_t i = 0; i < plan.spawner.count; ++i) {
      const EntityId id{number(plan.spawner.first_id) + i};
      const auto index = entities_.find(id);
      if (!index || entities_.kind[*index] == plan.spawner.spawn.kind) continue;
      return failure(
          Code::already_exists,
          "first_id: the spawner {} would have the id {}, which an entity of another kind has",
          quote(plan.full_name()), number(id));
    }
  }
  return spawners_.put(std::move(plans), tick_,
                       [this](EntityId id) { return entities_.find(id).has_value(); });
}

Status World::handle(const RemoveSpawner& remove) {
  for (const SpawnerPlan& plan : PROWL_TRY(spawners_.remove(remove.name))) {
    for (std::uint32_t i = 0; remove.with_npcs && i < plan.spawner.count; ++i) {
      const EntityId id{number(plan.spawner.first_id) + i};
      if (entities_.find(id)) PROWL_TRY(handle(Remove{id}));
    }
  }
  return {};
}

Result<std::vector<std::string>> World::start_spawners(std::span<const Spawner> stated) {
  std::vector<std::string> warnings;
  const std::optional<Spawner> own = spawner_of_map(*places_);
  const bool is_stated = own && std::ranges::any_of(stated, [&](const Spawner& spawner) {
                           return lower_case(spawner.each) == own->each;
                         });
  if (const Status status = own && !is_stated ? handle(*own) : Status(); !status) {
    warnings.push_back("the map's spawners are left out: " + status.error().message);
  }
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < stated.size(); ++i) {
    if (!names.insert(stated[i].name).second) {
      return invalid("spawners: two are named {}", quote(stated[i].name));
    }
    PROWL_TRY(apply(stated[i]).at(fmt::format("spawners[{}]", i)));
  }
  if (loaded_brains_.empty()) return warnings;  // as for a world that only answers queries

  const std::vector<const SpawnerPlan*> plans = spawners_.plans();
  std::set<std::string> absent;
  for (const SpawnerPlan* plan : plans) {
    const std::string& brain = plan->spawner.spawn.brain;
    if (brain.empty() || loaded_brains_.contains(brain) || !absent.insert(brain).second) continue;
    warnings.push_back(fmt::format("the spawner {} waits for the brain {} to be loaded",
                                   quote(plan->full_name()), quote(brain)));
  }
  std::ranges::move(warn_of_idle_places(*places_, plans), std::back_inserter(warnings));
  return warnings;
}

SpawnerPage World::list_spawners(EntityId first, std::size_t most) const {
  SpawnerPage page =
      spawners_.list(first, most, [this](EntityId id) { return entities_.find(id).has_value(); });
  for (SpawnerState& state : page.states) {
    if (Result<Spawn> spawn = spawn_of_plan(state.plan))
      state.plan.spawner.spawn.whole() = *std::move(spawn);
  }
  return page;
}

void World::run_spawners(Tick tick) {
  if (!spawners_.has_due(tick)) return;
  const SpawnerPlan* resolved = nullptr;
  Result<std::vector<Rect>> area = std::vector<Rect>();
  const auto make = [&](const SpawnerPlan& plan, EntityId id, std::int64_t& work) -> Status {
    Spawn spawn = PROWL_TRY(spawn_of_plan(plan));
    spawn.id = id;
    if (!plan.area.empty()) return spawn_on_free_cell(std::move(spawn), plan.area, work);
    if (std::exchange(resolved, &plan) != &plan) {
      area = area_of_spawn(spawn, *grid_, *places_);
      if (!spawn.within_place.empty()) work += std::ssize(*places_);
    }
    if (!area) return area.error();
    return spawn_on_free_cell(std::move(spawn), *area, work);
  };
  spawners_.run(
      tick, settings_.tick_rate, [this](EntityId id) { return entities_.find(id).has_value(); },
      make);
}

}  // namespace prowl
