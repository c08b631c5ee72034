#include "sim/perception/perception.h"

#include <cmath>

#include "grid/distance.h"
#include "grid/sight.h"
#include "sim/perception/look.h"
#include "sim/perception/next_attacker.h"

namespace prowl {
namespace {

bool is_in_cone(const Topology& topology, Vec2 facing, Cell delta, double cosine) {
  const auto dot = [&](Vec2 a, Vec2 b) { return dot_on_lattice(topology, a, b); };
  const Vec2 toward = as_point(delta);
  constexpr double kSlack = 1e-9;  // so that the cone's very edge is inside
  return dot(facing, toward) >=
         (cosine - kSlack) * std::sqrt(dot(facing, facing) * dot(toward, toward));
}

/// NPCs take their turns in different ticks. This is 0 in one of its own.
std::uint32_t ticks_since_turn(const Perception& perception, EntityId id, Tick tick) {
  return perception.every == 1 ? 0 : (tick + (scramble(number(id)) >> 40U)) % perception.every;
}

/// Sets a field, and notes whether that changes it.
template <class T>
void update(T& field, const std::type_identity_t<T>& value, Sensed& sensed) {
  if (field == value) return;
  field = value;
  sensed.is_news = true;
}

}  // namespace

Sighting sight_of(const Grid& grid, const Perception& perception, Footprint from, Vec2 facing,
                  Footprint to, bool is_target) {
  if (perception.sight == 0) {
    return grid.levels().are_on_one(from.anchor, to.anchor) ? Sighting::seen : Sighting::too_far;
  }
  if (steps_apart(grid, from, to) > (is_target ? perception.lose_sight : perception.sight)) {
    return Sighting::too_far;
  }
  if (!is_target && perception.cone_cosine > -1 &&
      !is_in_cone(grid.topology(), facing, between_middles(grid.topology(), from, to),
                  perception.cone_cosine)) {
    return Sighting::outside_cone;
  }
  return are_in_sight(grid, from, to) ? Sighting::seen : Sighting::hidden;
}

void Perceiver::prefetch(std::size_t index) const {
  entities.prefetch(index);
  motion.prefetch_status(index);
}

Sensed Perceiver::sense(std::size_t index, Awaits awaited) const {
  using State = SleepState::State;
  const Brain& brain = *entities.loaded_brain[index]->brain;
  const Perception& perception = entities.perception(index);
  SleepState& sleep = entities.sleep[index];
  Sensed sensed;
  if (perception.dormant_beyond > 0 && !stays_awake(index, perception)) {
    sensed.awaits = Awaits::player;
    update(sleep.state, State::dormant, sensed);
    return sensed;
  }
  if (sleep.state == State::dormant) {
    update(sleep.state, State::awake, sensed);
    sleep.awake_until = std::max(sleep.awake_until, tick + brain.tick_rate);
  }

  Senses& senses = entities.senses[index];
  const TargetMemory& target_memory = entities.target_memory[index];
  const TargetMemory before = target_memory;
  senses.cell = cells[index];
  update_target(index, awaited, sensed);
  sensed.is_news |= target_memory != before;
  if (!target_memory.has_target) {
    sensed.is_news |= entities.threats(index) != nullptr;
    entities.forget_threats(index);
    if (perception.dormant_beyond > 0 && entities.order[index] == nullptr)
      sensed.again_at = std::min(sensed.again_at, std::max(sleep.awake_until, tick) + 1);
  }
  sensed.counts_allies = perception.counts_allies;
  if (perception.counts_allies) update(senses.allies, count_allies(index, perception), sensed);

  Events events = (sleep.state == State::stunned ? senses.events : 0) | sleep.events;
  // While an order overrides its brain, signals wait until that runs again.
  sleep.events = entities.overriding_order(index) != nullptr ? events & ~((2 * kDoneEvent) - 1) : 0;
  events &= ~sleep.events;

  update(senses.events, events, sensed);
  update(senses.health, entities.health[index], sensed);
  update(senses.move_status, motion.status_in_tick(index), sensed);
  update(senses.target, describe_target(index), sensed);
  if (target_memory.has_last_known) {
    sensed.is_news |= senses.last_known != target_memory.last_known;
    senses.last_known = target_memory.last_known;
  } else {
    update(senses.last_known, std::nullopt, sensed);
  }
  return sensed;
}

bool Perceiver::accepts(std::size_t index, std::size_t other) const {
  Random unused;
  const Scope scope =
      Scope{*around, entities.senses[index], entities.memory(index), unused}.of(index);
  scope.it = static_cast<double>(other);
  return scope.allows(entities.loaded_brain[index]->brain->target_filter);
}

bool Perceiver::stays_awake(std::size_t index, const Perception& perception) const {
  if (entities.order[index] != nullptr || entities.target_memory[index].has_target ||
      tick <= entities.sleep[index].awake_until) {
    return true;
  }

  const int range = perception.dormant_beyond;
  return motion.nearby().any_near(
      Bodies::kPlayers, box_around(grid.topology(), {cells[index]}, range + anchor_slack),
      [&](std::uint32_t player) { return are_within(index, player, range); });
}

void Perceiver::update_target(std::size_t index, Awaits awaited, Sensed& sensed) const {
  const Perception& perception = entities.perception(index);
  TargetMemory& target_memory = entities.target_memory[index];
  const auto again_by = [&](Tick when) { sensed.again_at = std::min(sensed.again_at, when); };
  const bool has_lost_threats = has_renumbered && has_stale_threats(index);
  if (has_lost_threats) {
    update(entities.move_request[index].threats, MoveRequest().threats, sensed);
    entities.move_request[index].threats_key = 0;
  }

  if (entities.has_ordered_target(index)) {
    follow_order(index, *entities.order[index]);
    if (target_memory.has_target) again_by(tick + 1);
    return;
  }
  if (target_memory.ignores_targets || !perception.needs_target) {
    target_memory.forget();
    return update(entities.senses[index].enemies, 0, sensed);
  }

  const std::uint32_t since_turn = ticks_since_turn(perception, entities.id[index], tick);
  bool looks = since_turn == 0 || has_lost_threats;
  if (target_memory.has_target) {
    track(index, perception, since_turn == 0);
    // With no target it forgets its attackers, so it first looks for the next of them.
    looks |= !target_memory.has_target && entities.threats(index) != nullptr;
    if (!target_memory.has_last_known && take_next_attacker(*this, index))
      track(index, perception, true);
  }
  if (looks) sensed.is_news |= look(*this, index);

  if (target_memory.has_target && perception.filters_targets) again_by(tick + 1);
  if (target_memory.sees_target) {
    if (!motion.goes_by_cells(index, target_memory.index)) again_by(tick + 1);
  } else if (target_memory.follows_link) {
    again_by(tick + 1);
  } else if (target_memory.has_target) {
    const std::uint32_t unseen = static_cast<std::uint32_t>(tick) - target_memory.known_at;
    again_by(tick + 1 + (perception.remember - std::min(unseen, perception.remember)));
  } else if ((looks || awaited == Awaits::enemy) && !has_enemy_near(index)) {
    sensed.awaits = Awaits::enemy;
    return;
  }
  again_by(tick + perception.every - since_turn);
}

bool Perceiver::has_enemy_near(std::size_t index) const {
  const Rect area = box_around(grid.topology(), entities.by_faction.block_around(cells[index]),
                               range_of(entities.perception(index)) + anchor_slack);
  return std::ranges::any_of(entities.enemies(index), [&](Faction faction) {
    return entities.by_faction.any_near(static_cast<SpatialIndex::Group>(faction), area,
                                        [&](std::uint32_t other) { return other != index; });
  });
}

std::uint32_t Perceiver::key_of_threats(std::size_t index) const {
  std::uint64_t key = 0;
  for (const std::uint32_t other : entities.move_request[index].threats) {
    if (other < entities.size())
      key = scramble(key + number(entities.id[other])) + entities.generation[other];
  }
  return static_cast<std::uint32_t>(key);
}

bool Perceiver::has_stale_threats(std::size_t index) const {
  const MoveRequest& request = entities.move_request[index];
  const auto is_gone = [&](std::uint32_t other) {
    return other != kNobody && other >= entities.size();
  };
  return request.has_threats() && (request.threats_key != key_of_threats(index) ||
                                   std::ranges::any_of(request.threats, is_gone));
}

bool Perceiver::is_edited_between(std::size_t index, std::size_t other) const {
  if (!is_grid_new) return false;
  const int margin = entities.body_size[index] + entities.body_size[other];
  return motion.has_changed(
      box_around(grid.topology(), hull({cells[index]}, {cells[other]}), margin));
}

// Brings the hint up to date, or forgets a target that has left the world.
bool Perceiver::find_target(TargetMemory& target_memory) const {
  const std::size_t hint = target_memory.index;
  if (hint < entities.size() && entities.id[hint] == target_memory.target &&
      entities.generation[hint] == target_memory.generation) {
    return true;
  }
  const auto index = entities.find(target_memory.target, target_memory.generation);
  if (index) {
    target_memory.index = *index;
  } else {
    target_memory.forget();
  }
  return index.has_value();
}

void Perceiver::follow_order(std::size_t index, const StandingOrder& order) const {
  TargetMemory& target_memory = entities.target_memory[index];
  target_memory.target = order.order.target;
  target_memory.generation = order.order.generation;
  if (!find_target(target_memory)) return;
  const Cell cell = cells[target_memory.index];
  target_memory.learn(target_memory.target, target_memory.generation, cell, tick);
  target_memory.sees_target = motion.can_reach(index, target_memory.index) ||
                              (grid.steps_between(cells[index], cell) <= kMaxSight &&
                               are_in_sight(grid, body(index), body(target_memory.index)));
}

// A game may report its player only every few steps, so the target need not have been seen on the
// link's very ends.
void Perceiver::note_link_taken(std::size_t index) const {
  constexpr int kNear = 2;
  TargetMemory& target_memory = entities.target_memory[index];
  const Cell seen_at = target_memory.last_known;
  const Cell now = cells[target_memory.index];
  if (grid.link_steps().empty() || grid.steps_between(seen_at, now) <= 1) return;
  int best = grid.steps_between(seen_at, now);
  grid.for_each_link_end(box_around(grid.topology(), {seen_at}, kNear), [&](Cell end) {
    for (const LinkStep& link : grid.links_from(end)) {
      const int after = grid.steps_between(link.to, now);
      const int steps = grid.steps_between(seen_at, end) + after;
      if (after > kNear || std::pair(steps, link.to) >= std::pair(best, target_memory.last_known))
        continue;
      best = steps;
      target_memory.last_known = link.to;
      target_memory.follows_link = true;
    }
  });
}

// A way round walls can lead past another enemy. So that a chaser does not turn back and forth
// between two, a target that stands still counts as being as near as the NPC has yet come to it.
void Perceiver::track(std::size_t index, const Perception& perception, bool is_turn_to_look) const {
  TargetMemory& target_memory = entities.target_memory[index];
  if (!find_target(target_memory)) return;
  if (has_made_peace(entities, index, target_memory.index) ||
      (perception.filters_targets && !accepts(index, target_memory.index)))
    return target_memory.forget();

  const Cell from = cells[index];
  const Cell to = cells[target_memory.index];
  const bool stands = target_memory.sees_target && target_memory.last_known == to;
  const bool may_differ = target_memory.sees_target
                              ? !stands || news.moved.has(index) ||
                                    news.moved.has(target_memory.index) ||
                                    is_edited_between(index, target_memory.index)
                              : is_turn_to_look;
  if (entities.is_hidden(target_memory.index) &&
      is_hidden_from(entities, perception, target_memory.index, grid.steps_between(from, to))) {
    target_memory.lose_sight(tick - 1);
  } else if (may_differ && sight_of(grid, perception, body(index), {}, body(target_memory.index),
                                    true) == Sighting::seen) {
    target_memory.sees_target = true;
  } else if (may_differ) {
    if (target_memory.sees_target) note_link_taken(index);
    target_memory.lose_sight(tick - 1);
  }

  // Its memory does not begin to fade until it has come out at the far end, or back to the level.
  const bool is_chasing = entities.move_request[index].intent.movement == Movement::chase;
  if (target_memory.follows_link ||
      (!target_memory.sees_target && !grid.levels().are_on_one(from, target_memory.last_known))) {
    target_memory.follows_link = !target_memory.sees_target && is_chasing &&
                                 !motion.status_in_tick(index).stuck &&
                                 grid.steps_between(from, target_memory.last_known) > 1;
    if (target_memory.follows_link) target_memory.known_at = static_cast<std::uint32_t>(tick);
  }
  if (target_memory.sees_target) {
    const int steps = steps_apart(grid, body(index), body(target_memory.index));
    target_memory.closest = stands && is_chasing ? std::min(target_memory.closest, steps) : steps;
    target_memory.last_known = to;
  } else if (static_cast<std::uint32_t>(tick) - target_memory.known_at > perception.remember) {
    target_memory.has_target = false;
  }
}

std::uint16_t Perceiver::count_allies(std::size_t index, const Perception& perception) const {
  const int range = range_of(perception);
  std::uint16_t allies = 0;
  entities.by_faction.any_near(
      static_cast<SpatialIndex::Group>(entities.faction[index]),
      box_around(grid.topology(), {cells[index]}, range + anchor_slack), [&](std::uint32_t other) {
        return are_within(index, other, range) && other != index &&
               entities.kind[other] == EntityKind::npc && ++allies == kMaxNoticed;
      });
  return allies;
}

Senses::Target Perceiver::describe_target(std::size_t index) const {
  const TargetMemory& target_memory = entities.target_memory[index];
  if (!target_memory.has_target) return {};
  Senses::Target target{.exists = true,
                        .visible = target_memory.sees_target,
                        .health = entities.health[target_memory.index]};
  if (!target.visible) {
    target.known_at = target_memory.known_at;
    target.distance = grid.steps_between(cells[index], target_memory.last_known);
    return target;
  }
  target.distance = motion.steps_between(index, target_memory.index);
  target.in_reach = target.distance <= 1 && motion.can_reach(index, target_memory.index);
  return target;
}

}  // namespace prowl
