#include "sim/world.h"

#include <algorithm>

#include "sim/perception/perception.h"
#include "sim/state/bodies.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

MotionSettings motion_settings(const WorldSettings& settings) {
  return {settings.seed, settings.tick_rate, settings.continuous, settings.stacking,
          settings.path_budget};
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

}  // namespace prowl
