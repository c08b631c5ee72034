#include "sim/world.h"

#include <algorithm>
#include <bit>

#include "sim/perception/perception.h"
#include "sim/state/bodies.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

MotionSettings motion_settings(const WorldSettings& settings) {
  return {settings.seed, settings.tick_rate, settings.continuous, settings.stacking,
          settings.path_budget};
}

bool is_due(const Cue& cue, Tick tick) {
  return tick == cue.at || (tick > cue.at && cue.every > 0 && (tick - cue.at) % cue.every == 0);
}

}  // namespace

Status check_settings(const Grid& grid, const WorldSettings& settings) {
  return check_motion(grid, motion_settings(settings));
}

World::World(std::shared_ptr<const Grid> grid, const WorldSettings& settings,
             std::vector<Place> places)
    : settings_(settings),
      grid_(std::move(grid)),
      entities_(grid_->bounds()),
      motion_(grid_, motion_settings(settings)),
      wake_list_(grid_->bounds()) {
  set_places(std::make_shared<std::vector<Place>>(std::move(places)));
}

void World::set_places(Places places) {
  places_ = std::move(places);
  known_places_ = KnownPlaces(places_);
  wake_list_.note_world_change();
  places_hash_ = MessageHasher().add(*places_).value();
}

const Frame& World::tick(ParallelFor& parallel) {
  sense(parallel);
  decide(parallel);
  move(parallel);
  return publish();
}

Perceiver World::perceiver() {
  return {*grid_,
          motion_,
          motion_.news(),
          cells(),
          entities_,
          tick_,
          grid_->revision() != frame_.revision,
          has_renumbered_};
}

void World::sense(ParallelFor& parallel) {
  play_script();
  run_spawners(tick_ + 1);
  review_orders();
  motion_.begin_tick(++tick_, parallel);
  rooms_.follow(motion_.movers());
  const int slack = motion_.anchor_slack();
  motion_.news().crossed.for_each([&](std::size_t i) {
    entities_.note_crossing(i, cells()[i]);
    wake_list_.note_crossing(*grid_, entities_, i, cells()[i], slack);
  });
  spread_noises();
  spread_calls();
  wake_list_.open(perceiver(), parallel);
}

void World::wake_everybody() {
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    wake_list_.renew(i);
    motion_.renew(i);
  }
}

std::uint64_t World::hash_of_cue(std::size_t index) const {
  return MessageHasher().add(index).add(script_[index]).value();
}

void World::play_script() {
  for (std::size_t i = 0; i < script_.size(); ++i) {
    Cue& cue = script_[i];
    if (!is_due(cue, tick_ + 1)) continue;
    // No game is there to hear of a refusal, so a spawn takes the nearest free cell.
    const auto* spawn = std::get_if<Spawn>(&cue.input);
    static_cast<void>(spawn != nullptr ? handle(*spawn, true) : perform(cue.input));
    auto* hazard = std::get_if<Hazard>(&cue.input);
    if (hazard == nullptr) continue;
    script_hash_ -= hash_of_cue(i);
    hazard->id += std::uint64_t{1} << 32U;
    script_hash_ += hash_of_cue(i);
  }
}

void World::decide(ParallelFor& parallel) {
  const Surroundings around = surroundings(0, &known_targets_);
  Perceiver senses = perceiver();
  senses.around = &around;
  const Agenda& agenda = wake_list_.agenda();
  reads_targets_ ? known_targets_.refresh(entities_, agenda) : known_targets_.clear();
  outboxes_.resize(batches_in(entities_.size()));
  agenda.for_each_batch(parallel, [&](std::size_t batch) {
    Outbox& outbox = outboxes_[batch];
    outbox.plans = Plans(&plans_);
    agenda.for_each_due(
        batch, [&](std::size_t i) { senses.prefetch(i); },
        [&](std::size_t i) { run_mind(i, senses, around, outbox); });
  });
  run_pickers();
  if (reads_targets_) known_targets_.refresh(entities_, agenda);
  wake_list_.close(entities_, cells());
  has_renumbered_ = false;

  const bool has_old_calls = !calls_.empty();
  for (const std::size_t batch : agenda.busy_batches()) collect(outboxes_[batch]);
  if (has_old_calls) drop_repeated_calls();
}

void World::move(ParallelFor& parallel) { motion_.move(entities_.move_request, parallel); }

const Frame& World::publish() {
  frame_.tick = tick_;
  frame_.revision = grid_->revision();
  frame_.inputs = accepted_inputs_;
  frame_.places_version = places_version();
  frame_.continuous = settings_.continuous;
  frame_.grid = nullptr;
  frame_.edits.swap(edits_);
  frame_.left.swap(left_);
  frame_.events.swap(events_);
  edits_.clear();
  left_.clear();
  events_.clear();
  frame_.entered = std::vector<EntityState>();  // the last may have room for everybody
  frame_.entered.reserve(std::min(std::exchange(spawns_, 0), entities_.size()));
  frame_.moves.clear();
  frame_.stopped.clear();
  frame_.decisions.clear();

  motion_.publish(frame_);
  for (const std::size_t batch : wake_list_.agenda().busy_batches()) {
    for (const auto& [i, dirty] : outboxes_[batch].dirty) {
      const EntityId id = entities_.id[i];
      const Decision& decision = entities_.decision[i];
      decision_log_.add({id, entities_.generation[i], {tick_, decision}}, entities_.size());
      dirty == Dirty::entered ? frame_.entered.push_back(state_of(i))
                              : frame_.decisions.push_back({id, decision});
    }
    outboxes_[batch].dirty.clear();
  }
  drop_events_of_queues();
  publish_links_taken();
  publish_appearances();
  frame_.hash = hash_with(entities_.running_hash.value(), motion_.running_hash());

  if (std::exchange(backlog_, 0) > kMaxBacklog) {
    Frame whole = keyframe();
    whole.events = std::move(frame_.events);
    frame_ = std::move(whole);
  }
  return frame_;
}

std::uint64_t World::hash(ParallelFor& parallel) const {
  const auto hash_of = [this](std::size_t index) { return entities_.hash_of(index); };
  return hash_with(RunningHash::from_scratch(parallel, entities_.size(), hash_of),
                   motion_.hash(parallel));
}

std::uint64_t World::hash_with(std::uint64_t of_entities, std::uint64_t of_motion) const {
  StateHasher hasher(of_entities);
  hasher.add(of_motion).add(tick_).add(grid_).add(frame_.revision).add(settings_);
  hasher.add(places_hash_)
      .add(brains_hash_)
      .add(script_hash_ + variables_hash_)
      .add(squads_.hash())
      .add(has_renumbered_);
  if (usual_pick_work_ > 0) hasher.add(usual_pick_work_);
  if (!spawners_.empty()) hasher.add(spawners_.hash());
  return scramble(hasher.add(calls_).add(MessageHasher().add(noises_).value()).value());
}

Frame World::keyframe() const {
  Frame frame{tick_, frame_.hash, grid_->revision(), grid_};
  frame.inputs = accepted_inputs_;
  frame.places_version = places_version();
  frame.continuous = settings_.continuous;
  frame.entered.reserve(entities_.size());
  for (std::size_t i = 0; i < entities_.size(); ++i) frame.entered.push_back(state_of(i));
  if (!std::ranges::is_sorted(entities_.id)) std::ranges::sort(frame.entered, {}, &EntityState::id);
  return frame;
}

Result<BodyInfo> World::body_info(EntityId id) const {
  const std::size_t i = PROWL_TRY(find_entity(id));
  const bool is_player = entities_.kind[i] == EntityKind::player;
  return BodyInfo{entities_.kind[i],      cells()[i],
                  motion_.position(i),    entities_.speed_of(i),
                  entities_.body_size[i], is_player ? mover_with_passes(i) : motion_.mover(i)};
}

Result<bool> World::is_barred(EntityId id, Cell cell, Vec2 position) const {
  const std::size_t mover = PROWL_TRY(find_entity(id));
  return std::ranges::any_of(motion_.bodies_in_way(mover, cell, position), [&](std::size_t i) {
    if (entities_.is_hidden(i)) return false;
    const StandingOrder* standing = entities_.overriding_order(i);
    return entities_.kind[i] == EntityKind::object ||
           (standing != nullptr && standing->order.kind == OrderKind::hold) ||
           (entities_.kind[i] == EntityKind::npc && entities_.move_request[i].intent.stands_firm);
  });
}

std::vector<std::string> World::brain_names() const {
  std::vector<std::string> names;
  names.reserve(loaded_brains_.size());
  for (const auto& [name, loaded_brain] : loaded_brains_) names.push_back(name);
  return names;
}

std::size_t World::npcs_with_a_target() const {
  return std::ranges::count_if(entities_.target_memory, &TargetMemory::has_target);
}

}  // namespace prowl
