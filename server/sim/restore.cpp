// Making a world from a snapshot, which may hold any numbers at all. Each description has the
// ranges of its own fields; the checks here tie those to brains and to the map.
#include "base/text.h"
#include "brain/state.h"
#include "sim/orders/order_checks.h"
#include "sim/snapshot.h"
#include "sim/state/state_check.h"

namespace prowl {
namespace {

/// Leaves a `Moment` room for thousands of years more.
constexpr Tick kMaxTick = Tick{1} << 47U;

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

/// A suspended NPC's move request is cleared only as its decision changes, and then nothing
/// renumbers it.
bool is_cleared_if_suspended(const MoveRequest& request, const Decision& decision,
                             const Brain& own) {
  const bool is_dormant = decision.label.get() == &own.dormant;
  if (!is_dormant && decision.label.get() != &own.stunned) return true;
  return request.intent.movement == Movement::idle && request.target == kNobody &&
         (!is_dormant || request.threats == MoveRequest().threats);
}

std::pair<EntityKind, Driver> role_with(std::optional<BuiltIn> brain) {
  if (brain == BuiltIn::object) return {EntityKind::object, Driver::passable};
  if (brain == BuiltIn::scripted_player) return {EntityKind::player, Driver::route};
  if (brain == BuiltIn::reported_player) return {EntityKind::player, Driver::game};
  return {EntityKind::npc, Driver::brain};
}

Error about(EntityId id, const Error& error) {
  return error.at(fmt::format("entity {}", number(id)));
}

}  // namespace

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
  set_places(snapshot.places);
  tick_ = snapshot.tick;
  accepted_inputs_ = snapshot.accepted_inputs;
  has_renumbered_ = snapshot.has_renumbered;
  usual_pick_work_ = snapshot.usual_pick_work;
  frame_.hash = snapshot.hash;
  frame_.revision = snapshot.published_revision;
  PROWL_TRY(set_script(std::move(snapshot.script)).at("script"));
  for (const SavedSpawner& spawner : snapshot.spawners) {
    PROWL_TRY(spawners_.restore(spawner, grid_->bounds()).at("spawners"));
  }

  PROWL_TRY(handle(SetWorldVariables{std::move(snapshot.world_variables)}).at("world variables"));

  std::vector<const LoadedBrain*> loaded_brains;
  loaded_brains.reserve(snapshot.brains.size());
  for (const auto& [brain, which] : snapshot.brains) {
    if (which ? built_ins_.contains(*which) : loaded_brains_.contains(brain->name)) {
      return invalid("brains: {} is there twice", quote(brain->name));
    }
    if (which) {
      built_ins_[*which] = {brain, built_in(*which).hash};
    } else {
      PROWL_TRY(check_one_brain(*brain));
      install_brain(brain);
    }
    loaded_brains.push_back(which ? &built_ins_[*which] : &loaded_brains_[brain->name]);
  }
  PROWL_TRY(restore_entities(snapshot, loaded_brains));
  rooms_.follow(motion_.movers());
  PROWL_TRY(restore_appearances(snapshot));
  return restore_backlog(snapshot);
}

Status World::restore_entities(Snapshot& snapshot,
                               std::span<const LoadedBrain* const> loaded_brains) {
  const bool may_start_afresh = snapshot.simulation_version != kSimulationVersion;
  const std::size_t count = snapshot.entities.size();
  if (snapshot.motion.bodies.size() != count)
    return invalid("entities and bodies differ in number");
  const std::vector<std::uint32_t> brains = std::move(snapshot.entities.brain);
  if (const auto twice =
          entities_.restore(std::move(static_cast<EntityColumns&>(snapshot.entities)))) {
    return about(*twice, invalid("it is there twice"));
  }

  std::span<const std::uint32_t> memory = snapshot.memory;
  for (std::size_t i = 0; i < count; ++i) {
    if (brains[i] >= loaded_brains.size())
      return about(entities_.id[i], invalid("it has no brain"));
    const auto which = snapshot.brains[brains[i]].built_in;
    const auto [kind, driver] = role_with(which);
    const std::size_t words = loaded_brains[brains[i]]->brain->first_memory.size();
    if (which.has_value() == (kind == EntityKind::npc) || words > memory.size()) {
      return about(entities_.id[i], invalid("its brain does not suit it"));
    }
    entities_.kind[i] = kind;
    entities_.set_brain(i, *loaded_brains[brains[i]]);
    entities_.set_memory(i, memory.first(words));
    memory = memory.subspan(words);
    player_count_ += kind == EntityKind::player ? 1 : 0;
    object_count_ += kind == EntityKind::object ? 1 : 0;
    snapshot.motion.drivers.push_back(driver);
  }
  for (const auto& [i, traits] : snapshot.traits) {
    if (i >= count || (traits.solid && entities_.kind[i] != EntityKind::object))
      return invalid("traits: they do not suit their entity");
    if (entities_.kind[i] == EntityKind::object)
      snapshot.motion.drivers[i] = traits.solid ? Driver::solid : Driver::passable;
  }
  snapshot.motion.ids = entities_.id;
  PROWL_TRY(motion_.restore(std::move(snapshot.motion), tick_, may_start_afresh));

  for (auto& [i, route] : snapshot.routes) {
    if (i >= count || !entities_.senses[i].route.empty())
      return invalid("a route has no entity of its own");
    PROWL_TRY(check_count(route.size(), kMaxWaypoints).at("route"));
    for (const Cell cell : route) PROWL_TRY(check_inside(grid_->bounds(), cell).at("route"));
    entities_.set_route(i, std::move(route));
  }
  PROWL_TRY(restore_orders(snapshot, may_start_afresh));
  StateCheck check(grid_->bounds(), tick_, has_renumbered_ ? kNobody : count);
  PROWL_TRY(restore_combat(snapshot, check));
  PROWL_TRY(restore_traits(snapshot.traits).at("traits"));
  for (std::size_t i = 0; i < count; ++i) {
    wake_list_.add(entities_.kind[i]);
    entities_.list(i, cells()[i]);
    entities_.body_size[i] = static_cast<std::uint8_t>(motion_.mover(i).size);
    const Status status = review_entity(i, check, may_start_afresh);
    if (!status) return about(entities_.id[i], status.error());
    tune(i);
    claims_.apply(*entities_.loaded_brain[i]->brain, entities_.memory(i), entities_.id[i], true);
  }
  return {};
}

Status World::restore_traits(std::vector<SavedTraits>& saved) {
  for (auto& [i, traits] : saved) {
    PROWL_TRY(traits.settle());
    entities_.set_traits(i, std::move(traits), cells()[i]);
  }
  return {};
}

Status World::restore_combat(const Snapshot& snapshot, StateCheck& check) {
  for (const auto& [i, combat] : snapshot.combat) {
    if (i >= entities_.size() || !check.of(combat)) return invalid("a fight makes no sense");
    entities_.in_combat(i) = combat;
  }
  for (const auto& [i, entry] : snapshot.threat_table) {
    if (i >= entities_.size() || !check.of(entry)) return invalid("a threat makes no sense");
    entities_.in_combat(i).threats.add(entry);
  }
  return {};
}

Status World::restore_orders(Snapshot& snapshot, bool may_start_afresh) {
  std::vector<const Order*> of_squads;
  for (const auto& [i, saved] : snapshot.orders) {
    PROWL_TRY(restore_order(i, saved, may_start_afresh).at("order"));
    if (saved.order.squad != 0) of_squads.push_back(&saved.order);
    if (saved.gives_way()) orders_over_.insert(saved.order.id);
  }
  return squads_.restore(std::move(snapshot.squads), of_squads, grid_->bounds()).at("squads");
}

// Its target may have left.
Status World::restore_order(std::size_t index, const StandingOrder& saved, bool may_start_afresh) {
  const Order& order = saved.order;
  const auto is_for_another = [&](const Order& next) { return next.id != order.id; };
  if (order.kind == OrderKind::release || PROWL_TRY(find_npc(order.id)) != index ||
      entities_.order[index] != nullptr || std::ranges::any_of(saved.queue, is_for_another)) {
    return invalid("it makes no sense");
  }
  PROWL_TRY(check_own_copy(order, grid_->bounds()));
  PROWL_TRY(check_count(saved.queue.size(), kMaxQueuedOrders).at("queue"));
  for (const Order& next : saved.queue)
    PROWL_TRY(check_own_copy(next, grid_->bounds()).at("queue"));
  PROWL_TRY(check_range(saved.state.speed, kMinSpeed, kMaxSpeed).at("speed"));
  if (order.squad != 0) PROWL_TRY(check_inside(grid_->bounds(), saved.state.goal).at("goal"));
  StandingOrder standing = prepare(order);
  standing.is_reported = saved.is_reported;
  standing.state = saved.state;
  standing.queue = saved.queue;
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

Status World::review_entity(std::size_t index, StateCheck& check, bool may_start_afresh) {
  const Brain& own = *entities_.loaded_brain[index]->brain;
  const StandingOrder* order = entities_.overriding_order(index);
  const Brain& acting = order == nullptr ? own : *order->brain;
  Senses& senses = entities_.senses[index];
  MoveRequest& request = entities_.move_request[index];
  const auto forget_last_tick = [&] {
    request = {};
    senses = {.home = senses.home, .health = entities_.health[index], .route = senses.route};
  };

  if (may_start_afresh && senses.target.exists && !senses.target.visible)
    senses.target.known_at = entities_.target_memory[index].known_at;
  const RowOf<const EntityColumns> row{entities_, index};
  if (may_start_afresh && !check.of(row)) {
    entities_.target_memory[index] = {};
    entities_.sleep[index] = {.decided_at = tick_};
    forget_last_tick();
  }
  PROWL_TRY(check.of(row));

  if (!is_sound(own, entities_.memory(index), senses.route.size())) {
    if (!may_start_afresh) return invalid("its brain's memory makes no sense");
    restart(own, entities_.memory(index));
  }

  const bool has_mover = senses.moved_by >= kRootNode && senses.moved_by < acting.nodes.size() &&
                         is_action(acting.nodes[senses.moved_by].kind);
  const bool is_idle = request.intent.movement == Movement::idle;
  if ((!has_mover && (!is_idle || senses.moved_by != 0)) ||
      !is_cleared_if_suspended(request, entities_.decision[index], own)) {
    if (!may_start_afresh) return invalid("no action of its brain asks for its move");
    forget_last_tick();
  } else if (!is_idle) {
    request.intent.gait = &acting.nodes[senses.moved_by].as<Action>().gait;
  }
  return {};
}

Status World::restore_backlog(Snapshot& snapshot) {
  const Rect& bounds = grid_->bounds();
  for (const Noise& noise : snapshot.noises) PROWL_TRY(handle(noise).at("noise"));
  StateCheck check(bounds, tick_, entities_.size());
  const std::size_t dropped =
      std::erase_if(snapshot.calls, [&](const AllyCall& call) { return !check.of(call); });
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
      !std::ranges::all_of(entries, [&](const auto& entry) { return check.of(entry).ok(); })) {
    return invalid("the log of decisions makes no sense");
  }
  calls_ = std::move(snapshot.calls);
  edits_ = std::move(snapshot.edits);
  left_ = std::move(snapshot.left);
  events_ = std::move(snapshot.events);
  backlog_ = std::min<std::uint64_t>(snapshot.backlog, INT64_MAX);
  decision_log_ = std::move(snapshot.decision_log);
  if (snapshot.simulation_version == kSimulationVersion)
    outboxes_.emplace_back().run_starts = std::move(snapshot.run_starts);
  return {};
}

}  // namespace prowl
