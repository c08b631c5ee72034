#include "sim/world.h"

#include <algorithm>
#include <cmath>

#include "sim/roaming.h"
#include "sim/targets.h"

namespace prowl {
namespace {

constexpr std::size_t kEntitiesPerTask = 1'024;

}  // namespace

World::World(std::shared_ptr<const Grid> grid, const WorldSettings& settings,
             std::vector<Place> places)
    : settings_(settings),
      grid_(std::move(grid)),
      places_(std::make_shared<std::vector<Place>>(std::move(places))),
      occupancy_(grid_->bounds()) {}

const Frame& World::tick(ParallelFor& parallel) {
  sense(parallel);
  decide(parallel);
  move();
  return publish();
}

void World::sense(ParallelFor& parallel) {
  ++tick_;
  players_.clear();
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    if (entities_.kind[i] != EntityKind::player) continue;
    players_.push_back({entities_.id[i], entities_.cell[i],
                        static_cast<std::uint32_t>(players_.size()),
                        grid_->region(entities_.cell[i])});
  }
  fields_.resize(players_.size());

  parallel.run(entities_.size(), kEntitiesPerTask, [this](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      std::optional<Target>& target = entities_.target[i];
      if (entities_.intent[i].movement != Movement::chase) target.reset();
      target = entities_.brain[i]->seeks_targets
                   ? choose_target(*grid_, entities_.cell[i], players_, target)
                   : std::nullopt;
    }
  });
}

void World::decide(ParallelFor& parallel) {
  parallel.run(entities_.size(), kEntitiesPerTask, [this](std::size_t begin, std::size_t end) {
    Entities& all = entities_;
    for (std::size_t i = begin; i < end; ++i) {
      const Senses senses{all.target[i].has_value(), all.route[i]};
      const Intent& intent = all.intent[i] =
          prowl::decide(*all.brain[i], senses, all.memory[i], all.random[i]);

      const auto target = intent.has_target() ? std::optional(all.target[i]->id) : std::nullopt;
      if (intent.label == all.decision[i].label.get() && target == all.decision[i].target) continue;
      all.decision[i] = {{all.brain[i], intent.label}, target};
      all.news[i].decided = true;
      all.trip[i].reset();
    }
  });
}

void World::move() {
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    const bool is_ready = entities_.ready_at[i] < moment_of(tick_ + 1);
    if (is_ready && entities_.intent[i].movement != Movement::idle) step(i);
  }
}

void World::step(std::size_t index) {
  Moment& ready_at = entities_.ready_at[index];
  const Moment start = std::max(ready_at, moment_of(tick_));
  const double chance = entities_.intent[index].action->chance;
  if (chance < 1 && entities_.random[index].fraction() >= chance) {
    ready_at = start + duration_of(index, kUnitCost);
  } else if (const auto leg = choose_leg(index)) {
    ready_at = start + duration_of(index, leg->cost);
    // Clients should not slide an entity across the map when it takes a link to a far cell.
    const bool is_jump = !grid_->topology().direction_to(leg->from, leg->to);
    place(index, leg->to,
          is_jump ? 0 : static_cast<std::uint32_t>((ready_at >> kMomentBits) - tick_));
  }
}

std::optional<Leg> World::choose_leg(std::size_t index) {
  Entities& all = entities_;
  const Walker walker{*grid_, occupancy_, all.cell[index], all.trip[index], all.random[index]};
  const Intent& intent = all.intent[index];
  const std::optional<Target>& target = all.target[index];
  switch (intent.movement) {
    case Movement::chase:
      return chase(walker, *intent.action, target->cell, fields_[target->player], pathfinder_);
    case Movement::evade:
      return evade(walker, *intent.action, *target, players_, fields_[target->player]);
    case Movement::wander: return wander(walker, *intent.action, all.home[index], pathfinder_);
    case Movement::patrol:
      return patrol(walker, intent, all.memory[index], settings_.tick_rate, pathfinder_);
    default: return std::nullopt;
  }
}

// At least a tick, since an entity takes at most one step in each.
Moment World::duration_of(std::size_t index, Cost cost) const {
  constexpr double kMaxTicks = 1e9;
  const Action& action = *entities_.intent[index].action;
  const double own = entities_.speed[index].value_or(entities_.brain[index]->speed);
  const double ticks =
      to_steps(cost) * settings_.tick_rate / action.speed.value_or(own * action.speed_factor);
  return static_cast<Moment>(std::ceil(std::clamp(ticks, 1.0, kMaxTicks) * moment_of(1)));
}

void World::place(std::size_t index, Cell cell, std::uint32_t ticks) {
  occupancy_.release(entities_.cell[index]);
  occupancy_.take(cell);
  entities_.cell[index] = cell;
  entities_.news[index].moved = true;
  entities_.news[index].move_ticks = ticks;
}

const Frame& World::publish() {
  frame_.tick = tick_;
  frame_.revision = grid_->revision();
  frame_.grid = nullptr;
  frame_.edits.swap(edits_);
  frame_.left.swap(left_);
  edits_.clear();
  left_.clear();
  frame_.entered.clear();
  frame_.moves.clear();
  frame_.decisions.clear();

  Hasher hasher;
  hasher.add(tick_).add(frame_.revision);
  for (std::size_t i = 0; i < entities_.size(); ++i) {
    hasher.add(hash_of(i));
    const News news = std::exchange(entities_.news[i], {});
    const EntityId id = entities_.id[i];
    if (news.entered) {
      frame_.entered.push_back(entities_.state(i));
      continue;
    }
    if (news.moved) frame_.moves.push_back({id, entities_.cell[i], news.move_ticks});
    if (news.decided) frame_.decisions.push_back({id, entities_.decision[i]});
  }
  frame_.hash = hasher.value();
  if (std::exchange(backlog_, 0) > kMaxBacklog) frame_ = keyframe();
  return frame_;
}

std::uint64_t World::hash_of(std::size_t index) const {
  const auto [x, y] = entities_.cell[index];
  Hasher hasher;
  hasher.add(number(entities_.id[index])).add(x).add(y).add(entities_.ready_at[index]);
  hasher.add(entities_.random[index].state());
  hasher.add(static_cast<std::uint64_t>(entities_.intent[index].movement));
  for (const std::uint32_t slot : entities_.memory[index]) hasher.add(slot);
  return hasher.value();
}

Frame World::keyframe() const {
  Frame frame{tick_, frame_.hash, grid_->revision(), grid_};
  frame.entered.reserve(entities_.size());
  for (std::size_t i = 0; i < entities_.size(); ++i) frame.entered.push_back(entities_.state(i));
  if (!std::ranges::is_sorted(entities_.id)) std::ranges::sort(frame.entered, {}, &EntityState::id);
  return frame;
}

std::vector<std::string> World::brain_names() const {
  std::vector<std::string> names;
  names.reserve(brains_.size());
  for (const auto& [name, brain] : brains_) names.push_back(name);
  return names;
}

}  // namespace prowl
