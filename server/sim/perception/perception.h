#pragma once

#include <cstdint>

#include "grid/distance.h"
#include "grid/grid.h"
#include "sim/motion/motion.h"
#include "sim/navigation/reach.h"
#include "sim/state/bodies.h"
#include "sim/state/entities.h"

namespace prowl {

/// `enemies` and `allies` count up to this many. An NPC that knows where every enemy is weighs at
/// least so many of the nearest.
inline constexpr std::uint32_t kMaxNoticed = 1'024;

enum class Sighting : std::uint8_t { seen, too_far, outside_cone, hidden };

/// Any cell of one body may see any of the other. `facing` is on the lattice. An NPC follows its
/// target further, and all round.
Sighting sight_of(const Grid& grid, const Perception& perception, Footprint from, Vec2 facing,
                  Footprint to, bool is_target);

/// The steps within which it takes an enemy as its target.
inline int range_of(const Perception& perception) {
  return perception.sight == 0 ? kMaxStepsApart : perception.sight;
}

/// Whether an entity so many steps away is hidden from an NPC with these senses.
inline bool is_hidden_from(const Entities& entities, const Perception& perception,
                           std::size_t other, int steps) {
  return entities.is_hidden(other) && std::max(steps, 1) > perception.sees_hidden;
}

/// Visits those of a faction who are within so many steps of a cell, with those steps.
template <class Visit>
void for_each_within(const Grid& grid, const Entities& entities, std::span<const Cell> cells,
                     Faction faction, Cell centre, int range, Visit visit) {
  entities.by_faction.for_each_near(static_cast<SpatialIndex::Group>(faction),
                                    box_around(grid.topology(), Rect{centre}, range),
                                    [&](std::uint32_t other) {
                                      const int steps = grid.steps_between(centre, cells[other]);
                                      if (steps <= range) visit(other, steps);
                                    });
}

/// A dormant NPC waits for a player to come in range. One with no enemy in the blocks around it
/// waits for one to enter those.
enum class Awaits : std::uint8_t { nothing, player, enemy };

/// What came of one NPC's sensing.
struct Sensed {
  bool is_news = false;        ///< Whether anything that it knows has changed.
  bool counts_allies = false;  ///< So it must sense again once one of its faction has moved.
  /// When it must sense again, even if it and its target stay as they are.
  Tick again_at = Agenda::kNever;
  Awaits awaits = Awaits::nothing;
};

/// The sense phase of one tick. It changes only the entity that it is asked about.
struct Perceiver {
  const Grid& grid;
  const Motion& motion;
  const BodyNews& news;
  std::span<const Cell> cells;
  Entities& entities;
  Tick tick;
  bool is_grid_new;
  bool has_renumbered;  ///< Whether a removal has changed some index since the last tick.
  const Surroundings* around = nullptr;  ///< While brains run.
  int anchor_slack = motion.anchor_slack();

  Footprint body(std::size_t index) const { return {cells[index], entities.body_size[index]}; }
  /// Whether the nearest cells of two bodies are at most so many steps apart.
  bool are_within(std::size_t one, std::size_t other, int steps) const {
    return (anchor_slack == 0 ? grid.steps_between(cells[one], cells[other])
                              : steps_apart(grid, body(one), body(other))) <= steps;
  }
  /// Whether an NPC's `senses.where` lets another be its target.
  bool accepts(std::size_t index, std::size_t other) const;

  /// Starts to fetch what sensing and deciding will read.
  void prefetch(std::size_t index) const;
  /// Takes what it has waited for until now.
  Sensed sense(std::size_t index, Awaits awaited) const;

  /// Whether an edit may have changed what one sees or reaches of the other.
  bool is_edited_between(std::size_t index, std::size_t other) const;
  std::uint32_t key_of_threats(std::size_t index) const;
  /// Whether a removal has left another in the place of one of its threats.
  bool has_stale_threats(std::size_t index) const;

 private:
  bool stays_awake(std::size_t index, const Perception& perception) const;
  void update_target(std::size_t index, Awaits awaited, Sensed& sensed) const;
  bool has_enemy_near(std::size_t index) const;
  bool find_target(TargetMemory& target_memory) const;
  void follow_order(std::size_t index, const StandingOrder& order) const;
  void track(std::size_t index, const Perception& perception, bool is_turn_to_look) const;
  void note_link_taken(std::size_t index) const;
  std::uint16_t count_allies(std::size_t index, const Perception& perception) const;
  Senses::Target describe_target(std::size_t index) const;
};

}  // namespace prowl
