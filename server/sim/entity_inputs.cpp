// The inputs that say who is in a world, with which brain, and on what ground.
#include "base/text.h"
#include "brain/variables.h"
#include "sim/world.h"

namespace prowl {
namespace {

Result<std::vector<Cell>> route_of(const Spawn& spawn, std::span<const Place> places) {
  if (spawn.route_place.empty()) return spawn.route;
  if (!spawn.route.empty()) return invalid("route_place: give this or `route`, not both");
  return PROWL_TRY(find_place(places, spawn.route_place).at("route"))->points;
}

// Several NPCs may name the same place, and gather round it.
Result<BodySpec> body_of(const Spawn& spawn, Driver driver, std::span<const Place> places) {
  BodySpec body{spawn.id,    driver,       spawn.cell,      spawn.position, false,
                spawn.mover, spawn.radius, spawn.turn_rate, spawn.facing};
  if (!spawn.place.empty()) {
    body.cell = PROWL_TRY(find_place(places, spawn.place))->points.front();
    body.or_nearby = spawn.kind == EntityKind::npc;
  }
  return body;
}

Result<EntityTraits> traits_of(const Spawn& spawn) {
  EntityTraits traits{.hidden = spawn.hidden,
                      .solid = spawn.solid,
                      .slots = spawn.slots.value_or(1),
                      .tags = spawn.tags,
                      .facts = spawn.facts,
                      .look = spawn.look};
  if (!traits.is_blank()) PROWL_TRY(traits.settle());
  return traits;
}

Driver driver_of(const Spawn& spawn, bool has_route) {
  if (spawn.kind == EntityKind::object) return spawn.solid ? Driver::solid : Driver::passable;
  if (spawn.kind == EntityKind::npc) return Driver::brain;
  return has_route ? Driver::route : Driver::game;
}

BuiltIn built_in_for(Driver driver) {
  if (driver == Driver::route) return BuiltIn::scripted_player;
  return driver == Driver::game ? BuiltIn::reported_player : BuiltIn::object;
}

// A script's own spawns and removals may have come out differently too.
bool has_lost_meaning(const Input& input, const Error& error, bool is_scripted) {
  if (std::holds_alternative<Spawn>(input))
    return is_scripted && error.code == Code::already_exists;
  if (error.code == Code::not_found) return is_scripted;
  // A target may stand where the shot starts, and other shots may fly for longer.
  if (const auto* hazard = std::get_if<Hazard>(&input)) {
    const auto* shot = std::get_if<Projectile>(&hazard->shape);
    return (shot != nullptr && shot->aimed_at) || error.code == Code::resource_exhausted;
  }
  return std::holds_alternative<Veto>(input) || std::holds_alternative<FinishAct>(input);
}

}  // namespace

Status World::apply(const Input& input) {
  PROWL_TRY(perform(input));
  ++accepted_inputs_;
  return {};
}

Status World::insist(const Input& input) {
  Status status = std::visit(
      [this](const auto& kind) {
        if constexpr (requires { this->handle(kind, true); }) {
          return this->handle(kind, true);
        } else {
          return this->handle(kind);
        }
      },
      input);
  if (!status && !has_lost_meaning(input, status.error(), !script_.empty())) return status;
  stir_subject(input);
  ++accepted_inputs_;
  return {};
}

Status World::perform(const Input& input) {
  PROWL_TRY(std::visit([this](const auto& kind) { return this->handle(kind); }, input));
  stir_subject(input);
  return {};
}

// Whatever an input has done to the entity that it names, the next tick looks at all of that.
void World::stir_subject(const Input& input) {
  const auto subject_of = [this](const auto& kind) -> std::optional<std::size_t> {
    if constexpr (requires { this->entities_.find(kind.id); }) return entities_.find(kind.id);
    return std::nullopt;
  };
  const std::optional<std::size_t> index = std::visit(subject_of, input);
  if (!index) return;
  wake_list_.stir(*index);
  motion_.wake(*index);
}

Status World::set_script(std::vector<Cue> script) {
  PROWL_TRY(check_count(script.size(), kMaxCues));
  script_ = std::move(script);
  script_hash_ = 0;
  for (std::size_t i = 0; i < script_.size(); ++i) script_hash_ += hash_of_cue(i);
  return {};
}

Status World::check_spawn(const Spawn& spawn) const {
  if (entities_.find(spawn.id)) {
    return failure(Code::already_exists, "id: entity {} already exists", number(spawn.id));
  }
  if (entities_.size() >= settings_.max_entities) {
    return failure(Code::resource_exhausted, "the world is at its limit of {} (max_entities)",
                   settings_.max_entities);
  }
  if (spawn.kind == EntityKind::player && !spawn.brain.empty()) {
    return invalid("brain: a player has none; give it a route, or spawn an NPC");
  }
  if (spawn.kind == EntityKind::player && !spawn.parameters.empty()) {
    return invalid("parameters: a player has no brain to take them");
  }
  const bool is_thing = spawn.kind == EntityKind::object;
  if (is_thing && !(spawn.brain.empty() && spawn.parameters.empty() && spawn.route.empty() &&
                    spawn.route_place.empty())) {
    return invalid("kind: an object has no brain, parameters or route; give it `facts`");
  }
  if (spawn.solid && !is_thing) return invalid("solid: this is only for an object");
  if (spawn.speed) PROWL_TRY(check_range(*spawn.speed, kMinSpeed, kMaxSpeed).at("speed"));
  if (!spawn.faction.empty()) PROWL_TRY(check_name(spawn.faction).at("faction"));
  PROWL_TRY(check_entity_mover(spawn.mover));
  PROWL_TRY(check_range(spawn.health, kHealthRange.min, kHealthRange.max).at("health"));
  PROWL_TRY(check_count(spawn.route.size(), kMaxWaypoints).at("route"));
  for (const Cell cell : spawn.route) PROWL_TRY(check_inside(grid_->bounds(), cell).at("route"));
  return {};
}

Status World::handle(const Spawn& spawn, bool insists) {
  if (spawn.within || !spawn.within_place.empty() || spawn.nearest)
    return spawn_on_free_cell(spawn);
  PROWL_TRY(check_spawn(spawn));
  PROWL_TRY(spawners_.check_kind(spawn.id, spawn.kind));
  std::vector<Cell> route = PROWL_TRY(route_of(spawn, *places_));
  const bool is_npc = spawn.kind == EntityKind::npc;
  const Driver driver = driver_of(spawn, !route.empty());
  EntityTraits traits = PROWL_TRY(traits_of(spawn));
  const LoadedBrain& loaded_brain =
      is_npc ? *PROWL_TRY(find_loaded_brain(spawn.brain)) : built_in(built_in_for(driver));
  const Brain& brain = *loaded_brain.brain;
  std::vector<std::uint32_t> words = brain.first_memory;
  PROWL_TRY(set_variables(brain, Memory(words), spawn.parameters).at("parameters"));
  const BodySpec body = PROWL_TRY(body_of(spawn, driver, *places_));
  PROWL_TRY(motion_.add(body, insists));

  const std::size_t i = entities_.add(spawn.id);
  wake_list_.add(spawn.kind);
  // Each removal adds to the backlog, so an id that comes back before the next tick differs too.
  entities_.generation[i] = static_cast<Generation>(scramble(tick_) + backlog_);
  entities_.kind[i] = spawn.kind;
  entities_.body_size[i] = spawn.mover.size;
  entities_.speed[i] = spawn.speed;
  if (!spawn.faction.empty()) entities_.own_faction[i] = faction_named(spawn.faction);
  entities_.set_brain(i, loaded_brain);
  entities_.health[i] = spawn.health;
  entities_.random[i] = Random(settings_.seed, number(spawn.id));
  entities_.sleep[i].decided_at = tick_;
  const Cell cell = motion_.cells()[i];
  entities_.senses[i] = {.cell = cell, .home = cell, .health = spawn.health};
  entities_.list(i, cell);
  entities_.set_route(i, std::move(route));
  entities_.set_memory(i, words);
  entities_.set_traits(i, std::move(traits), cell);
  tune(i);
  note_traits(i, spawn.faction);
  entities_.dirty[i] = Dirty::entered;
  set_decision(i, brain, brain.undecided, std::nullopt);
  ++spawns_;
  if (!is_npc) ++(spawn.kind == EntityKind::player ? player_count_ : object_count_);
  return {};
}

Status World::handle(const Remove& remove) {
  const std::size_t i = PROWL_TRY(find_entity(remove.id));
  end_order(i);
  halt_actions(i, *entities_.loaded_brain[i]->brain, entities_.memory(i), true);
  claims_.apply(*entities_.loaded_brain[i]->brain, entities_.memory(i), remove.id, false);
  if (entities_.kind[i] == EntityKind::player) --player_count_;
  if (entities_.kind[i] == EntityKind::object) --object_count_;
  motion_.remove(i);
  entities_.remove(i);
  wake_list_.remove(i);
  has_renumbered_ = true;
  hidden_.erase(remove.id);
  updated_.erase(remove.id);
  left_.push_back(remove.id);
  spawners_.note_removal(remove.id, tick_);
  note_backlog(1);
  return {};
}

Status World::handle(const SetBrain& set) {
  const std::size_t i = PROWL_TRY(find_npc(set.id));
  const LoadedBrain* loaded_brain = PROWL_TRY(find_loaded_brain(set.brain));
  if (loaded_brain == entities_.loaded_brain[i]) return {};
  const Brain& old = *entities_.loaded_brain[i]->brain;
  halt_actions(i, old, entities_.memory(i), true);
  change_brain(i, old, *loaded_brain);
  return {};
}

Status World::handle(const SetVariables& set) {
  const std::size_t i = PROWL_TRY(find_npc(set.id));
  const Brain& brain = *entities_.loaded_brain[i]->brain;
  // Rates that a dormant or overridden brain has yet to catch up on belong to the old values.
  Tick& decided_at = entities_.sleep[i].decided_at;
  std::vector<std::uint32_t> words(entities_.words(i).begin(), entities_.words(i).end());
  drift(brain, Memory(words), std::min<Tick>(tick_ - decided_at, UINT32_MAX));
  PROWL_TRY(set_variables(brain, Memory(words), set.values).at("values"));
  claims_.apply(brain, entities_.memory(i), set.id, false);
  std::ranges::copy(words, entities_.memory(i).words().begin());
  claims_.apply(brain, entities_.memory(i), set.id, true);
  decided_at = tick_;
  if (brain.tuned.empty()) return {};
  const int followed = entities_.perception(i).lose_sight;
  tune(i);
  if (entities_.perception(i).lose_sight < followed) entities_.target_memory[i].lose_sight(tick_);
  return {};
}

Status World::handle(const GridEdit& edit, bool insists) {
  auto edited = std::make_shared<const Grid>(PROWL_TRY(grid_->edited(edit)));
  PROWL_TRY(motion_.set_grid(edited, insists));
  const bool has_other_passes = edited->link_table() != grid_->link_table() &&
                                edited->link_table()->passes() != grid_->link_table()->passes();
  grid_ = std::move(edited);
  if (reads_rooms_) rooms_.follow(*grid_, &edit);
  rooms_.follow(motion_.movers());
  for (std::size_t i = 0; has_other_passes && i < entities_.size(); ++i) give_passes(i);
  edits_.push_back({grid_->revision(), edit});
  note_backlog(1 + edit.size());
  return {};
}

Status World::handle(const Malformed& malformed) { return invalid("{}", malformed.message); }

void World::note_backlog(std::size_t items) {
  backlog_ += items;
  if (backlog_ <= kMaxBacklog) return;
  edits_.clear();
  left_.clear();
}

void World::change_brain(std::size_t index, const Brain& old, const LoadedBrain& loaded_brain) {
  const Brain& brain = *loaded_brain.brain;
  claims_.apply(old, entities_.memory(index), entities_.id[index], false);
  std::vector<std::uint32_t> words = brain.first_memory;
  carry_over(old, entities_.memory(index), brain, Memory(words));
  entities_.set_memory(index, words);
  claims_.apply(brain, entities_.memory(index), entities_.id[index], true);
  const Faction faction = entities_.faction[index];
  entities_.set_brain(index, loaded_brain);
  if (old.drifting.empty()) entities_.sleep[index].decided_at = tick_;
  tune(index);
  wake_list_.renew(index);
  motion_.wake(index);
  if (entities_.faction[index] != faction) {
    note_traits(index);
    note_update(index);
    entities_.list(index, cells()[index]);
    wake_list_.note_crossing(*grid_, entities_, index, cells()[index], motion_.anchor_slack());
  }
  // A brain's own events have their numbers from it.
  entities_.sleep[index].events &= kHitEvent | kNoiseEvent | kCallEvent;
  entities_.senses[index].events &= kHitEvent | kNoiseEvent | kCallEvent;

  TargetMemory& target_memory = entities_.target_memory[index];
  target_memory.ignores_targets = false;
  target_memory.lose_sight(tick_);  // the new senses may not reach so far
  if (old.perception.enemies != brain.perception.enemies) entities_.forget_target(index);
  if (StandingOrder* order = entities_.order[index].get()) {
    const bool obeyed = has_obey(old);
    if (!obeyed && !loaded_brain.obeys) return;
    halt_actions(index, *order->brain, Memory(order->memory), true);
    if (obeyed != loaded_brain.obeys && order->order.has_target()) entities_.forget_target(index);
  }

  entities_.drop_move_request(index);
  set_decision(index, brain, brain.undecided, std::nullopt);
}

const LoadedBrain& World::built_in(BuiltIn which) {
  LoadedBrain& loaded_brain = built_ins_[which];
  if (loaded_brain.brain == nullptr) {
    loaded_brain = {built_in_brain(which, settings_.tick_rate),
                    scramble(static_cast<unsigned>(which))};
  }
  return loaded_brain;
}

Result<std::size_t> World::find_entity(EntityId id) const {
  if (const auto index = entities_.find(id)) return *index;
  return failure(Code::not_found, "id: there is no entity {}", number(id));
}

Result<std::size_t> World::find_npc(EntityId id) const {
  const std::size_t index = PROWL_TRY(find_entity(id));
  if (entities_.kind[index] == EntityKind::npc) return index;
  return failure(Code::failed_precondition, "id: {} is {}, and this is only for an NPC", number(id),
                 entities_.kind[index] == EntityKind::player ? "a player" : "an object");
}

Result<std::shared_ptr<const Brain>> World::brain(const std::string& name) const {
  if (name.empty()) return invalid("name: no brain is named");
  return PROWL_TRY(find_loaded_brain(name))->brain;
}

Result<const LoadedBrain*> World::find_loaded_brain(const std::string& name) const {
  if (name.empty()) return invalid("brain: an NPC needs one");
  const auto found = loaded_brains_.find(name);
  if (found != loaded_brains_.end()) return &found->second;
  const std::string stem = lower_case(std::string_view(name).substr(0, name.rfind('.')));
  return failure(
      Code::not_found, "brain: the world has none named {}; {}", quote(name),
      loaded_brains_.contains(stem) ? "did you mean " + quote(stem) + "?" : "load it first");
}

}  // namespace prowl
