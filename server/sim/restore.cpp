// Making a world from a snapshot, which may hold any numbers at all. The checks hold each value to
// what the code that reads it relies on.
#include "base/text.h"
#include "brain/state.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

/// Leaves a `Moment` room for thousands of years more.
constexpr Tick kMaxTick = Tick{1} << 47U;
constexpr double kMaxNumber = Variable::kMaxNumber;
constexpr double kMaxRange = 65'536;
constexpr std::size_t kMaxTextBytes = 4'096;

/// An edit that has been made, and that subscribers will make on their own copies.
Status check_past_edit(const Grid& grid, const AppliedEdit& applied) {
  const GridEdit& edit = applied.edit;
  if (applied.revision > grid.revision()) return invalid("it is newer than the grid");
  PROWL_TRY(check_count(edit.size(), kMaxEditChanges));
  PROWL_TRY(check_terrains(edit.terrains));
  for (const Paint& paint : edit.paints) {
    PROWL_TRY(check_inside(grid.bounds(), paint.area));
    PROWL_TRY(find_terrain(grid.terrains(), paint.terrain));
  }
  for (const Edge& edge : edit.edges) PROWL_TRY(check_edge(grid.bounds(), grid.topology(), edge));
  PROWL_TRY(check_links(grid.bounds(), edit.links));
  for (const std::string& name : edit.remove_links) PROWL_TRY(check_name(name));
  for (const LinkSwitch& link : edit.switch_links) PROWL_TRY(check_name(link.name));
  return {};
}

bool fits(const Decision& decision) {
  const Label* label = decision.label.get();
  return label != nullptr &&
         label->action.size() + label->reason.size() + label->brain.size() <= kMaxTextBytes;
}

bool fits(const Rect& bounds, const TargetMemory& target_memory) {
  return is_usable(bounds, target_memory.last_known,
                   target_memory.has_target || target_memory.has_last_known) &&
         (target_memory.has_target || !target_memory.sees_target);
}

bool fits(const Rect& bounds, const Senses& senses) {
  return bounds.contains(senses.cell) && is_between(senses.health, -kMaxNumber, kMaxNumber) &&
         is_between(senses.target.health, -kMaxNumber, kMaxNumber) &&
         is_usable(bounds, senses.last_known) && is_usable(bounds, senses.move_status);
}

/// Indices must be below `count`.
bool fits(const Rect& bounds, const MoveRequest& request, std::size_t count) {
  const Intent& intent = request.intent;
  const auto is_entity = [&](std::uint32_t index) { return index < count || index == kNobody; };
  return intent.movement <= Movement::dodge && intent.heading <= Heading::northeast &&
         is_between(intent.near, 0, kMaxRange) && is_between(intent.far, 0, kMaxRange) &&
         is_usable(bounds, intent.goal, intent.movement != Movement::idle) &&
         is_between(request.speed, kMinSpeed, kMaxSpeed) && is_entity(request.target) &&
         std::ranges::all_of(request.threats, is_entity);
}

/// A suspended NPC's move request is cleared only as its decision changes, and then nothing
/// renumbers it.
bool is_cleared_if_suspended(const MoveRequest& request, const Decision& decision,
                             const Brain& own) {
  const bool is_dormant = decision.label.get() == &own.dormant;
  if (!is_dormant && decision.label.get() != &own.stunned) return true;
  return request.intent.movement == Movement::idle && request.target == kNobody &&
         (!is_dormant || request.threats == MoveRequest().threats);
}

Error about(EntityId id, const Error& error) {
  return error.at(fmt::format("entity {}", number(id)));
}

}  // namespace

Status check_places(const Rect& bounds, std::span<const Place> places) {
  PROWL_TRY(check_count(places.size(), kMaxPlaces));
  std::size_t parts = 0;
  for (const Place& place : places) {
    PROWL_TRY(check_name(place.name));
    if (!place.type.empty()) PROWL_TRY(check_name(place.type));
    if (place.points.empty() || place.area.empty())
      return invalid("{} is empty", quote(place.name));
    PROWL_TRY(check_count(place.points.size() + place.area.size(), kMaxPlaceParts));
    parts += place.points.size() + place.area.size();
    for (const Cell cell : place.points) PROWL_TRY(check_inside(bounds, cell));
    std::int64_t cells = 0;
    for (const Rect& area : place.area) {
      PROWL_TRY(check_inside(bounds, area));
      cells += area.area();
    }
    if (cells > bounds.area() + std::ssize(place.points)) {
      return invalid("{} overlaps itself", quote(place.name));
    }
  }
  return check_count(parts, kMaxPartsOfAllPlaces);
}

Result<World> World::restore(Snapshot snapshot, std::size_t max_entities) {
  if (snapshot.entities.size() > max_entities) {
    return failure(Code::resource_exhausted, "{} entities are past the limit of {} (max_entities)",
                   snapshot.entities.size(), max_entities);
  }
  const auto damaged = [](const Error& error) {
    return failure(Code::data_loss, "the snapshot is damaged: {}", error.message);
  };
  if (snapshot.grid == nullptr || snapshot.places == nullptr)
    return damaged(invalid("it has no map"));
  snapshot.settings.max_entities = max_entities;
  if (const Status status = check_settings(*snapshot.grid, snapshot.settings); !status) {
    return damaged(status.error());
  }
  World world(snapshot.grid, snapshot.settings);
  if (const Status status = world.restore_from(snapshot); !status) return damaged(status.error());
  return world;
}

Status World::restore_from(Snapshot& snapshot) {
  if (snapshot.tick > kMaxTick) return invalid("tick: {} is past {}", snapshot.tick, kMaxTick);
  PROWL_TRY(check_places(grid_->bounds(), *snapshot.places).at("places"));
  places_ = snapshot.places;
  tick_ = snapshot.tick;
  accepted_inputs_ = snapshot.accepted_inputs;
  has_renumbered_ = snapshot.has_renumbered;
  frame_.hash = snapshot.hash;
  frame_.revision = snapshot.published_revision;
  PROWL_TRY(set_script(std::move(snapshot.script)).at("script"));

  std::vector<const LoadedBrain*> loaded_brains;
  loaded_brains.reserve(snapshot.brains.size());
  for (const auto& [brain, which] : snapshot.brains) {
    if (which ? built_ins_.contains(*which) : loaded_brains_.contains(brain->name)) {
      return invalid("brains: {} is there twice", quote(brain->name));
    }
    if (!which) PROWL_TRY(load_brain(brain));
    loaded_brains.push_back(which ? &(built_ins_[*which] = {brain}) : &loaded_brains_[brain->name]);
  }
  PROWL_TRY(restore_entities(snapshot, loaded_brains));
  return restore_backlog(snapshot);
}

Status World::restore_entities(Snapshot& snapshot,
                               std::span<const LoadedBrain* const> loaded_brains) {
  const bool may_start_afresh = snapshot.simulation_version != kSimulationVersion;
  const std::size_t count = snapshot.entities.size();
  if (snapshot.motion.bodies.size() != count)
    return invalid("entities and bodies differ in number");
  std::span<const std::uint32_t> memory = snapshot.memory;
  for (std::size_t i = 0; i < count; ++i) {
    SavedEntity& saved = snapshot.entities[i];
    if (saved.brain >= loaded_brains.size()) return about(saved.id, invalid("it has no brain"));
    const auto which = snapshot.brains[saved.brain].built_in;
    const std::size_t words = loaded_brains[saved.brain]->brain->first_memory.size();
    if ((which && *which < BuiltIn::scripted_player) || words > memory.size()) {
      return about(saved.id, invalid("its brain does not suit it"));
    }
    const Status status = restore_entity(saved, *loaded_brains[saved.brain], which.has_value());
    if (!status) return about(saved.id, status.error());
    entities_.set_memory(i, memory.first(words));
    memory = memory.subspan(words);
    SavedBody& body = snapshot.motion.bodies[i];
    body.id = saved.id;
    body.driver = which == BuiltIn::scripted_player ? Driver::route : Driver::game;
    if (!which) body.driver = Driver::brain;
  }
  PROWL_TRY(motion_.restore(std::move(snapshot.motion), tick_, may_start_afresh));

  for (auto& [i, route] : snapshot.routes) {
    if (i >= count || !entities_.route[i].empty())
      return invalid("a route has no entity of its own");
    PROWL_TRY(check_count(route.size(), kMaxWaypoints).at("route"));
    for (const Cell cell : route) PROWL_TRY(check_inside(grid_->bounds(), cell).at("route"));
    entities_.senses[i].route = entities_.route[i] = std::move(route);
  }
  for (const auto& [i, order] : snapshot.orders) {
    PROWL_TRY(restore_order(i, order, may_start_afresh).at("order"));
  }
  for (const auto& [i, entry] : snapshot.threat_table) {
    if (i >= count || !(entry.threat >= 0)) return invalid("a grudge makes no sense");
    if (entities_.threat_table[i] == nullptr)
      entities_.threat_table[i] = std::make_unique<ThreatTable>();
    entities_.threat_table[i]->add(entry.attacker, entry.threat);
  }
  for (std::size_t i = 0; i < count; ++i) {
    entities_.body_size[i] = static_cast<std::uint8_t>(motion_.mover(i).size);
    const Status status = review_mind(i, may_start_afresh);
    if (!status) return about(entities_.id[i], status.error());
  }
  return {};
}

Status World::restore_entity(SavedEntity& saved, const LoadedBrain& loaded_brain, bool is_player) {
  if (entities_.find(saved.id)) return invalid("it is there twice");
  if (saved.speed) PROWL_TRY(check_range(*saved.speed, kMinSpeed, kMaxSpeed).at("speed"));
  PROWL_TRY(check_range(saved.health, -kMaxNumber, kMaxNumber).at("health"));
  PROWL_TRY(check_inside(grid_->bounds(), saved.senses.home).at("home"));
  if (!fits(saved.decision) || saved.dirty > Dirty::entered) {
    return invalid("its decision makes no sense");
  }
  const std::size_t i = entities_.add(saved.id);
  entities_.kind[i] = is_player ? EntityKind::player : EntityKind::npc;
  entities_.speed[i] = saved.speed;
  entities_.loaded_brain[i] = &loaded_brain;
  entities_.has_own_faction[i] = saved.own_faction.has_value();
  entities_.faction[i] = saved.own_faction.value_or(
      faction_named(is_player ? kPlayerFaction : loaded_brain.brain->faction));
  entities_.health[i] = saved.health;
  entities_.random[i] = saved.random;
  entities_.target_memory[i] = saved.target_memory;
  entities_.sleep[i] = saved.sleep;
  entities_.decision[i] = std::move(saved.decision);
  entities_.dirty[i] = saved.dirty;
  entities_.senses[i] = saved.senses;
  entities_.move_request[i] = saved.move_request;
  if (is_player) ++player_count_;
  return {};
}

// Its target may have left.
Status World::restore_order(std::size_t index, const StandingOrder& saved, bool may_start_afresh) {
  const Order& order = saved.order;
  if (order.kind >= OrderKind::release || PROWL_TRY(find_npc(order.id)) != index ||
      (saved.has_target() && order.target == order.id)) {
    return invalid("it makes no sense");
  }
  StandingOrder standing = PROWL_TRY(prepare(order));
  standing.is_reported = saved.is_reported;
  std::vector<std::uint32_t> words = saved.memory;
  const Brain& brain = *standing.brain;
  const auto is_as_ordered = [&](const Variable& variable) {
    const Slot<std::uint64_t> bits{variable.slot.word};
    return Memory(words).get(bits) == Memory(standing.memory).get(bits);
  };
  if (saved.brain == &brain && words.size() == standing.memory.size() &&
      is_sound(brain, Memory(words), 0) && std::ranges::all_of(brain.variables, is_as_ordered)) {
    standing.memory = std::move(words);
  } else if (!may_start_afresh) {
    return invalid("how far it has got makes no sense");
  }
  entities_.order[index] = std::make_unique<StandingOrder>(std::move(standing));
  return {};
}

Status World::review_mind(std::size_t index, bool may_start_afresh) {
  const Rect& bounds = grid_->bounds();
  const Brain& own = *entities_.loaded_brain[index]->brain;
  const Brain& acting = entities_.order[index] == nullptr ? own : *entities_.order[index]->brain;
  Senses& senses = entities_.senses[index];
  MoveRequest& request = entities_.move_request[index];
  SleepState& sleep = entities_.sleep[index];

  bool is_whole = true;
  const auto must_restart = [&](bool is_fit) {
    is_whole &= is_fit;
    return !is_fit;
  };
  if (must_restart(is_sound(own, entities_.memory(index), senses.route.size()))) {
    restart(own, entities_.memory(index));
  }
  if (must_restart(fits(bounds, entities_.target_memory[index])))
    entities_.target_memory[index] = {};
  if (must_restart(sleep.state <= SleepState::State::stunned && sleep.decided_at <= tick_)) {
    sleep = {.decided_at = tick_};
  }
  const bool has_mover = senses.moved_by >= kRootNode && senses.moved_by < acting.nodes.size() &&
                         is_action(acting.nodes[senses.moved_by].kind);
  const bool is_idle = request.intent.movement == Movement::idle;
  if (must_restart((has_mover || (is_idle && senses.moved_by == 0)) && fits(bounds, senses) &&
                   fits(bounds, request, has_renumbered_ ? kNobody : entities_.size()) &&
                   is_cleared_if_suspended(request, entities_.decision[index], own))) {
    request = {};
    senses = {.cell = cells()[index],
              .home = senses.home,
              .health = entities_.health[index],
              .route = senses.route};
  } else if (!is_idle) {
    request.intent.gait = &acting.nodes[senses.moved_by].as<Action>().gait;
  }
  if (is_whole || may_start_afresh) return {};
  return invalid("the state of its mind makes no sense");
}

Status World::restore_backlog(Snapshot& snapshot) {
  const Rect& bounds = grid_->bounds();
  for (const Noise& noise : snapshot.noises) PROWL_TRY(handle(noise).at("noise"));
  PROWL_TRY(check_count(snapshot.calls.size(), kMaxCalls).at("calls"));
  const std::size_t dropped = std::erase_if(snapshot.calls, [&](const AllyCall& call) {
    return !bounds.contains(call.cell) || !is_between(call.radius, 0, kMaxSight) ||
           !fits(bounds, call.about);
  });
  if (dropped > 0 && snapshot.simulation_version == kSimulationVersion) {
    return invalid("a call for allies makes no sense");
  }
  std::size_t items = snapshot.left.size();
  for (const AppliedEdit& edit : snapshot.edits) {
    PROWL_TRY(check_past_edit(*grid_, edit).at("edit"));
    items += 1 + edit.edit.size();
  }
  PROWL_TRY(
      check_count(items, std::min<std::uint64_t>(snapshot.backlog, kMaxBacklog)).at("backlog"));
  for (const Event& event : snapshot.events) {
    PROWL_TRY(check_inside(bounds, event.cell).at("event"));
    PROWL_TRY(check_count(event.name.size(), kMaxTextBytes).at("event"));
  }
  const auto& entries = snapshot.decision_log.entries();
  if (entries.size() > DecisionLog::kMaxEntries || snapshot.decision_log.next() > entries.size() ||
      !std::ranges::all_of(entries,
                           [](const auto& entry) { return fits(entry.change.decision); })) {
    return invalid("the journal makes no sense");
  }
  calls_ = std::move(snapshot.calls);
  edits_ = std::move(snapshot.edits);
  left_ = std::move(snapshot.left);
  events_ = std::move(snapshot.events);
  backlog_ = std::min<std::uint64_t>(snapshot.backlog, kMaxBacklog + 1);
  decision_log_ = std::move(snapshot.decision_log);
  return {};
}

}  // namespace prowl
