#include "sim/world.h"

#include <algorithm>
#include <bit>

#include "sim/perception/perception.h"
#include "sim/state/bodies.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

constexpr std::size_t kEntitiesPerTask = 2'048;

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
    : settings_(settings), grid_(std::move(grid)), motion_(grid_, motion_settings(settings)) {
  set_places(std::make_shared<std::vector<Place>>(std::move(places)));
}

void World::set_places(Places places) {
  places_ = std::move(places);
  places_hash_ = MessageHasher().add(*places_).value();
}

const Frame& World::tick(ParallelFor& parallel) {
  sense(parallel);
  decide(parallel);
  move(parallel);
  return publish(parallel);
}

void World::sense(ParallelFor& parallel) {
  play_script();
  motion_.begin_tick(++tick_, parallel);
  index_entities();
  spread_noises();
  for (const AllyCall& call : calls_) spread(call);
  noises_.clear();
  calls_.clear();

  const Perceiver perceiver{*grid_,
                            motion_,
                            cells(),
                            entities_,
                            players_,
                            npcs_,
                            tick_,
                            grid_->revision() != frame_.revision,
                            std::exchange(has_renumbered_, false)};
  for_each_index(parallel, entities_.size(), kEntitiesPerTask,
                 [&](std::size_t i) { perceiver.sense(i); });
}

std::uint64_t World::hash_of_cue(std::size_t index) const {
  return MessageHasher().add(index).add(script_[index]).value();
}

void World::play_script() {
  for (std::size_t i = 0; i < script_.size(); ++i) {
    Cue& cue = script_[i];
    if (!is_due(cue, tick_ + 1)) continue;
    static_cast<void>(perform(cue.input));
    auto* hazard = std::get_if<Hazard>(&cue.input);
    if (hazard == nullptr) continue;
    script_hash_ -= hash_of_cue(i);
    hazard->id += std::uint64_t{1} << 32U;
    script_hash_ += hash_of_cue(i);
  }
}

void World::index_entities() {
  const bool needs_npcs = !noises_.empty() || !calls_.empty() ||
                          std::ranges::any_of(loaded_brains_, [](const auto& named) {
                            return named.second.brain->perception.counts_allies;
                          });
  players_.clear();
  npcs_.clear();
  for (auto& [faction, spatial_index] : hunted_) spatial_index.clear();
  const std::vector<Cell>& cells = motion_.cells();
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_.kind[i] == EntityKind::player) {
      players_.add(cells[i], i);
    } else if (needs_npcs) {
      npcs_.add(cells[i], i);
    }
    const auto hunted = hunted_.find(entities_.faction[i]);
    if (hunted != hunted_.end()) hunted->second.add(cells[i], i);
  }
  players_.sort();
  npcs_.sort();
  for (auto& [faction, spatial_index] : hunted_) spatial_index.sort();
}

// Each outbox takes a fixed range, so that the events are in one order on any number of threads.
template <class Work>
void World::for_each_task(ParallelFor& parallel, Work work) {
  outboxes_.resize((entities_.size() + kEntitiesPerTask - 1) / kEntitiesPerTask);
  for_each_index(parallel, outboxes_.size(), 1, [&](std::size_t task) {
    work(outboxes_[task], task * kEntitiesPerTask,
         std::min(entities_.size(), (task + 1) * kEntitiesPerTask));
  });
}

void World::decide(ParallelFor& parallel) {
  const Surroundings around = surroundings();
  for_each_task(parallel, [&](Outbox& outbox, std::size_t begin, std::size_t end) {
    outbox.plans = Plans(&plans_);
    for (std::size_t i = begin; i < end; ++i) think(i, around, outbox);
  });
  for (Outbox& outbox : outboxes_) collect(outbox);
}

void World::move(ParallelFor& parallel) { motion_.move(entities_.move_request, parallel); }

const Frame& World::publish(ParallelFor& parallel) {
  frame_.tick = tick_;
  frame_.revision = grid_->revision();
  frame_.inputs = accepted_inputs_;
  frame_.continuous = settings_.continuous;
  frame_.grid = nullptr;
  frame_.edits.swap(edits_);
  frame_.left.swap(left_);
  frame_.events.swap(events_);
  edits_.clear();
  left_.clear();
  events_.clear();
  frame_.entered.clear();
  frame_.moves.clear();
  frame_.stopped.clear();
  frame_.decisions.clear();

  motion_.publish(frame_);
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_.dirty[i] == Dirty::none) continue;
    decision_log_.add(entities_.id[i], tick_, entities_.decision[i], entities_.size());
    if (std::exchange(entities_.dirty[i], Dirty::none) == Dirty::entered) {
      frame_.entered.push_back(state_of(i));
    } else {
      frame_.decisions.push_back({entities_.id[i], entities_.decision[i]});
    }
  }

  frame_.hash = hash(parallel);

  if (std::exchange(backlog_, 0) > kMaxBacklog) {
    Frame whole = keyframe();
    whole.events = std::move(frame_.events);
    frame_ = std::move(whole);
  }
  return frame_;
}

std::uint64_t World::hash(ParallelFor& parallel) const {
  StateHasher hasher(entities_.hash(parallel));
  hasher.add(motion_.hash(parallel)).add(tick_).add(grid_).add(frame_.revision).add(settings_);
  hasher.add(places_hash_).add(brains_hash_).add(script_hash_).add(has_renumbered_);
  return scramble(hasher.add(calls_).add(MessageHasher().add(noises_).value()).value());
}

EntityState World::state_of(std::size_t index) const {
  const Cell cell = motion_.cells()[index];
  return {entities_.id[index],
          entities_.kind[index],
          cell,
          entities_.decision[index],
          offset_of(motion_.position(index), cell),
          entities_.body_size[index]};
}

Frame World::keyframe() const {
  Frame frame{tick_, frame_.hash, grid_->revision(), grid_};
  frame.inputs = accepted_inputs_;
  frame.continuous = settings_.continuous;
  frame.entered.reserve(entities_.size());
  for (std::size_t i = 0; i < entities_.size(); ++i) frame.entered.push_back(state_of(i));
  if (!std::ranges::is_sorted(entities_.id)) std::ranges::sort(frame.entered, {}, &EntityState::id);
  return frame;
}

Result<BodyInfo> World::body_info(EntityId id) const {
  const std::size_t i = PROWL_TRY(find_entity(id));
  return BodyInfo{
      entities_.kind[i],      cells()[i],
      motion_.position(i),    entities_.speed[i].value_or(entities_.loaded_brain[i]->brain->speed),
      entities_.body_size[i], motion_.mover(i)};
}

Result<bool> World::is_barred(EntityId id, Cell cell, Vec2 position) const {
  const std::size_t mover = PROWL_TRY(find_entity(id));
  return std::ranges::any_of(motion_.bodies_in_way(mover, cell, position), [&](std::size_t i) {
    const auto& standing = entities_.order[i];
    return (standing != nullptr && standing->order.kind == OrderKind::hold) ||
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
