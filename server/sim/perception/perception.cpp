#include "sim/perception/perception.h"

#include <cmath>
#include <tuple>

#include "grid/distance.h"
#include "grid/sight.h"

namespace prowl {
namespace {

constexpr int kWholeMap = 16'384;

bool is_in_cone(const Topology& topology, Vec2 facing, Cell delta, double cosine) {
  const double skew = topology.shape() == Shape::hex ? 0.5 : 0;  // its axes are 60 degrees apart
  const auto dot = [skew](Vec2 a, Vec2 b) {
    return (a.x * b.x) + (a.y * b.y) + (skew * ((a.x * b.y) + (a.y * b.x)));
  };
  const Vec2 toward{static_cast<double>(delta.x), static_cast<double>(delta.y)};
  constexpr double kSlack = 1e-9;  // so that the cone's very edge is inside
  return dot(facing, toward) >=
         (cosine - kSlack) * std::sqrt(dot(facing, facing) * dot(toward, toward));
}

/// How good a target is. The least is best.
struct Rank {
  double calm = 0;  ///< The less, the more it has hurt this NPC.
  bool is_unseen = false;
  double health = 0;
  bool is_cut_off = false;
  int steps = 0;
  bool is_new = true;
  EntityId id{};

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

double calm_toward(EntityId id, Preference preference, const ThreatTable* threat_table) {
  if (threat_table == nullptr) return 0;
  if (preference == Preference::most_threat) return -threat_table->threat_of(id);
  return preference == Preference::last_attacker && threat_table->all().back().attacker == id ? -1
                                                                                              : 0;
}

/// NPCs take their turns in different ticks.
bool is_turn_to_look(const Perception& perception, EntityId id, Tick tick) {
  return perception.every == 1 || (tick + scramble(number(id))) % perception.every == 0;
}

/// Of its own faction, which it does not hunt. A target can become one by changing its brain.
bool is_friend(const Entities& entities, std::size_t index, std::size_t other) {
  const Faction own = entities.faction[index];
  if (entities.faction[other] != own) return false;
  return std::ranges::count(entities.loaded_brain[index]->brain->perception.enemies, own,
                            faction_named) == 0;
}

/// The nearest few enemies in view.
class Nearest {
 public:
  bool has_room_for(int steps) const { return steps < found_.back().first; }
  void add(int steps, std::uint32_t index) {
    if (!has_room_for(steps)) return;
    found_.back() = {steps, index};
    std::ranges::sort(found_);
  }
  void list_all_but(std::uint32_t target, std::array<std::uint32_t, 3>& threats) const {
    std::size_t count = 0;
    for (const auto& [steps, index] : found_) {
      if (index != target && count < threats.size()) threats[count++] = index;
    }
  }

 private:
  static constexpr std::pair<int, std::uint32_t> kNone = {INT32_MAX, kNobody};
  std::array<std::pair<int, std::uint32_t>, 4> found_ = {kNone, kNone, kNone, kNone};
};

}  // namespace

Sighting sight_of(const Grid& grid, const Perception& perception, Cell from, Vec2 facing, Cell to,
                  bool is_target) {
  if (perception.sight == 0) return Sighting::seen;
  if (grid.steps_between(from, to) > (is_target ? perception.lose_sight : perception.sight)) {
    return Sighting::too_far;
  }
  if (!is_target && perception.cone_cosine > -1 &&
      !is_in_cone(grid.topology(), facing, grid.topology().delta(from, to),
                  perception.cone_cosine)) {
    return Sighting::outside_cone;
  }
  return line_of_sight(grid, from, to) ? Sighting::seen : Sighting::hidden;
}

Rect area_to_search(const Grid& grid, const SpatialIndex& spatial_index, Cell center, int range) {
  const auto around = [&](int steps) { return box_around(grid.topology(), Rect{center}, steps); };
  const Rect whole = around(range);
  if (spatial_index.count(whole) <= kCrowdLimit) return whole;
  for (int too_near = 0; too_near + 1 < range;) {
    const int middle = (too_near + range) / 2;
    (spatial_index.count(around(middle)) >= kCrowdLimit / 4 ? range : too_near) = middle;
  }
  return around(range);
}

void Perceiver::sense(std::size_t index) const {
  using State = SleepState::State;
  const LoadedBrain& loaded_brain = *entities.loaded_brain[index];
  const Perception& perception = loaded_brain.brain->perception;
  SleepState& sleep = entities.sleep[index];
  if (perception.dormant_beyond > 0 && stays_dormant(index, perception)) {
    sleep.state = State::dormant;
    return;
  }
  if (sleep.state == State::dormant) {
    sleep.state = State::awake;
    sleep.awake_until = std::max(sleep.awake_until, tick + loaded_brain.brain->tick_rate);
  }

  Senses& senses = entities.senses[index];
  TargetMemory& target_memory = entities.target_memory[index];
  const StandingOrder* order = entities.order[index].get();
  if (has_renumbered) entities.move_request[index].threats.fill(kNobody);
  if (order != nullptr && order->has_target()) {
    follow_order(index, *order);
  } else if (target_memory.ignores_targets || !perception.needs_target) {
    target_memory.forget();
    senses.enemies = 0;
  } else {
    if (target_memory.has_target) track(index, perception);
    if (is_turn_to_look(perception, entities.id[index], tick)) look(index, loaded_brain);
  }
  if (!target_memory.has_target) entities.threat_table[index].reset();
  if (perception.counts_allies) count_allies(index, perception);

  senses.cell = cells[index];
  senses.health = entities.health[index];
  senses.move_status = motion.move_status(index);
  if (sleep.state != State::stunned) senses.events = 0;
  senses.events |= std::exchange(sleep.events, 0);
  if (order != nullptr) {
    // Signals are for its own brain, so they wait until that runs again.
    sleep.events = senses.events & ~((2 * kDoneEvent) - 1);
    senses.events &= ~sleep.events;
  }
  describe_target(index);
}

bool Perceiver::stays_dormant(std::size_t index, const Perception& perception) const {
  if (entities.target_memory[index].has_target || entities.order[index] != nullptr ||
      tick <= entities.sleep[index].awake_until) {
    return false;
  }
  const Cell cell = cells[index];
  const Rect area = box_around(grid.topology(), Rect{cell}, perception.dormant_beyond);
  bool is_alone = true;
  if (players.count(area) == 0) return is_alone;
  players.for_each(area, [&](const SpatialIndex::Entry& player) {
    return is_alone = grid.steps_between(cell, player.cell) > perception.dormant_beyond;
  });
  return is_alone;
}

// Brings the hint up to date, or forgets a target that has left the world.
bool Perceiver::find_target(TargetMemory& target_memory) const {
  if (target_memory.index < entities.size() &&
      entities.id[target_memory.index] == target_memory.target)
    return true;
  const auto index = entities.find(target_memory.target);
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
  if (!find_target(target_memory)) return;
  const Cell cell = cells[target_memory.index];
  target_memory.learn(order.order.target, cell, tick);
  target_memory.sees_target = motion.can_reach(index, target_memory.index) ||
                              (grid.steps_between(cells[index], cell) <= kMaxSight &&
                               line_of_sight(grid, cells[index], cell));
}

// A way round walls can lead past another enemy. So that a chaser does not turn back and forth
// between two, a target that stands still counts as being as near as the NPC has yet come to it.
void Perceiver::track(std::size_t index, const Perception& perception) const {
  TargetMemory& target_memory = entities.target_memory[index];
  if (!find_target(target_memory)) return;
  if (is_friend(entities, index, target_memory.index)) return target_memory.forget();
  const Cell from = cells[index];
  const Cell to = cells[target_memory.index];
  const bool stands = target_memory.sees_target && target_memory.last_known == to;
  const bool may_differ =
      target_memory.sees_target
          ? !stands || from != entities.senses[index].cell ||
                (is_grid_new && motion.has_changed(grown(hull({from}, {to}), 2)))
          : is_turn_to_look(perception, entities.id[index], tick);
  if (may_differ) {
    target_memory.sees_target = sight_of(grid, perception, from, {}, to, true) == Sighting::seen;
  }
  if (target_memory.sees_target) {
    const bool is_chasing = entities.move_request[index].intent.movement == Movement::chase;
    const int steps = grid.steps_between(from, to);
    target_memory.closest = stands && is_chasing ? std::min(target_memory.closest, steps) : steps;
    target_memory.last_known = to;
    target_memory.known_at = static_cast<std::uint32_t>(tick);
  } else if (static_cast<std::uint32_t>(tick) - target_memory.known_at > perception.remember) {
    target_memory.has_target = false;
  }
}

// Lines of sight are the dear part, so it tests only those of enemies that would change something.
void Perceiver::look(std::size_t index, const LoadedBrain& loaded_brain) const {
  const Perception& perception = loaded_brain.brain->perception;
  const ThreatTable* threat_table = entities.threat_table[index].get();
  TargetMemory& target_memory = entities.target_memory[index];
  const Cell from = cells[index];
  const auto rank_of = [&](std::uint32_t other, Cell cell, int steps) {
    const EntityId id = entities.id[other];
    return Rank{.calm = calm_toward(id, perception.preference, threat_table),
                .health = perception.preference == Preference::weakest ? entities.health[other] : 0,
                .is_cut_off = perception.sight == 0 && grid.region(cell) != grid.region(from),
                .steps = steps,
                .id = id};
  };

  const std::uint32_t current = target_memory.has_target ? target_memory.index : kNobody;
  std::optional<Rank> best;
  if (target_memory.has_target) {
    best = rank_of(current, target_memory.last_known, target_memory.closest);
    best->is_unseen = !target_memory.sees_target;
    best->is_new = false;
  }
  Nearest nearest;
  std::uint32_t in_view = 0;
  if (target_memory.sees_target) {
    nearest.add(grid.steps_between(from, target_memory.last_known), current);
    ++in_view;
  }
  const Vec2 facing = perception.cone_cosine > -1 ? motion.facing(index) : Vec2();
  const int range = perception.sight == 0 ? kWholeMap : perception.sight;
  const auto consider = [&](std::uint32_t other, Cell cell, bool is_counted) {
    const int steps = grid.steps_between(from, cell);
    if (steps > range || other == index || other == current) return;
    const Rank rank = rank_of(other, cell, steps);
    const bool is_better = !best || rank < *best;
    const bool is_threat = is_counted && perception.needs_threats && nearest.has_room_for(steps);
    if (!is_better && !is_threat && !perception.counts_enemies) return;
    if (sight_of(grid, perception, from, facing, cell, false) != Sighting::seen) return;
    if (is_counted) ++in_view;
    if (is_threat) nearest.add(steps, other);
    if (!is_better) return;
    best = rank;
    target_memory = {rank.id, cell, static_cast<std::uint32_t>(tick), steps, other, true,
                     true,    true};
  };

  for (const SpatialIndex* spatial_index : loaded_brain.enemies) {
    std::uint32_t noticed = 0;
    spatial_index->for_each(area_to_search(grid, *spatial_index, from, range),
                            [&](const SpatialIndex::Entry& entry) {
                              consider(entry.index, entry.cell, true);
                              return ++noticed < kMaxNoticed;
                            });
  }
  for (const auto& entry :
       threat_table == nullptr ? std::span<const ThreatTable::Entry>() : threat_table->all()) {
    const auto other = entities.find(entry.attacker);
    if (other && !is_friend(entities, index, *other)) consider(*other, cells[*other], false);
  }
  entities.senses[index].enemies = perception.counts_enemies ? in_view : 0;
  if (perception.needs_threats)
    nearest.list_all_but(target_memory.index, entities.move_request[index].threats);
}

void Perceiver::count_allies(std::size_t index, const Perception& perception) const {
  const Cell from = cells[index];
  const int range = perception.sight == 0 ? kWholeMap : perception.sight;
  std::uint32_t noticed = 0;
  std::uint16_t allies = 0;
  npcs.for_each(area_to_search(grid, npcs, from, range), [&](const SpatialIndex::Entry& entry) {
    if (entry.index != index && entities.faction[entry.index] == entities.faction[index] &&
        grid.steps_between(from, entry.cell) <= range) {
      ++allies;
    }
    return ++noticed < kMaxNoticed;
  });
  entities.senses[index].allies = allies;
}

void Perceiver::describe_target(std::size_t index) const {
  const TargetMemory& target_memory = entities.target_memory[index];
  Senses& senses = entities.senses[index];
  senses.last_known =
      target_memory.has_last_known ? std::optional(target_memory.last_known) : std::nullopt;
  Senses::Target& target = senses.target = {};
  if (!target_memory.has_target) return;
  target.exists = true;
  target.visible = target_memory.sees_target;
  target.unseen = static_cast<std::uint32_t>(tick) - target_memory.known_at;
  target.health = entities.health[target_memory.index];
  target.distance = target.visible ? motion.steps_between(index, target_memory.index)
                                   : grid.steps_between(senses.cell, target_memory.last_known);
  target.in_reach = target.visible && (target.distance <= 1 || !grid.link_steps().empty()) &&
                    motion.can_reach(index, target_memory.index);
}

}  // namespace prowl
