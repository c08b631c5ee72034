#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/perception/perception.h"
#include "sim/state/agenda.h"

namespace prowl {

/// Says which entities sense and decide in a tick. Like an `Agenda`, it is no part of the state.
///
/// One senses when an input names it, when a time comes that its senses or its brain wait for, when
/// it or its target has changed, or when somebody that it cares about comes into its part of the
/// map. Its brain then runs if it has learned anything, or if that time was the brain's.
class WakeList {
 public:
  explicit WakeList(const Rect& bounds) : waiting_(bounds) {}

  // Between ticks.

  void add(EntityKind kind);
  void remove(std::size_t index);
  /// Its brain runs in the next tick.
  void wake(std::size_t index) {
    agenda_.wake(index);
    decides_at_[index] = 0;
  }
  /// The same, and those who have it as their target sense.
  void stir(std::size_t index) {
    wake(index);
    stirred_.add(index);
    has_stirred_ = true;
  }
  /// The same, for one that has another brain.
  void renew(std::size_t index);
  /// Call it for every brain that is loaded, and every NPC whose senses or enemies are its own.
  void add_brain(const Perception& perception, const std::vector<Faction>& enemies);
  void clear_brains();
  /// From now on, a brain may wait for changes to entities other than its target.
  void allow_watching() { may_watch_ = true; }
  /// Wakes those whose decisions rest on the places or on world variables.
  void note_world_change() { has_world_changed_ = true; }
  /// Wakes those who wait for an entity that is new to this block, or to its faction.
  void note_crossing(const Grid& grid, const Entities& entities, std::size_t index, Cell cell,
                     int slack);

  // In a tick, in this order.

  void open(const Perceiver& perceiver, ParallelFor& parallel);
  const Agenda& agenda() const { return agenda_; }

  // These four are for one that is due, from the thread that has its batch.
  Awaits awaited(std::size_t index) const { return awaits_[index]; }
  bool must_decide(const Perceiver& perceiver, std::size_t index) const {
    return decides_at_[index] <= perceiver.tick ||
           (rests_on_cell_.has(index) && perceiver.news.moved.has(index));
  }
  void note_decision(std::size_t index, Tick tick, const Outlook& outlook) {
    decides_at_[index] = outlook.ticks == Outlook::kLong ? Agenda::kNever : tick + outlook.ticks;
    rests_on_cell_.set(index, outlook.rests_on_cell);
    if (may_watch_) note_watched(index, outlook);
  }
  void rest(const Entities& entities, std::size_t index, const Sensed& sensed);

  void close(const Entities& entities, std::span<const Cell> cells);

 private:
  /// Those in a group of `waiting_` wait for the same factions, or for players, at one range.
  struct Watch {
    SpatialIndex::Group group = 0;
    int range = 0;

    friend auto operator<=>(const Watch&, const Watch&) = default;
  };
  struct alignas(64) Batch {
    std::vector<std::uint32_t> changed;  // they wait for something else now
  };

  static Watch watch_for(const Perception& perception, const std::vector<Faction>& enemies,
                         Awaits awaits);
  void wake_dormant(const Perceiver& perceiver);
  void wake_counters(const Perceiver& perceiver);
  std::uint64_t find_stirred(const Perceiver& perceiver, std::size_t place) const;
  void note_watched(std::size_t index, const Outlook& outlook);
  std::uint64_t wake_watchers(const Perceiver& perceiver, std::size_t place);

  Agenda agenda_;
  IndexSet is_player_;
  IndexSet stirred_;
  bool has_stirred_ = false;
  std::vector<Tick> decides_at_;
  IndexSet rests_on_cell_;

  bool may_count_allies_ = false;
  IndexSet counts_allies_;

  bool may_watch_ = false;
  bool has_world_changed_ = false;
  bool has_arrivals_ = false;
  IndexSet rests_on_grid_;
  IndexSet rests_on_world_;
  IndexSet rests_on_arrivals_;
  IndexSet is_watching_;
  std::vector<decltype(Outlook::watched)> watched_;  // empty until some brain may watch

  IndexSet has_target_;
  IndexSet sees_target_;
  IndexSet has_threats_;
  std::vector<std::uint32_t> targets_;

  std::vector<Awaits> awaits_;
  SpatialIndex waiting_;
  std::set<Watch> for_players_;
  std::map<Faction, std::set<Watch>> for_factions_;
  std::vector<Batch> batches_;
};

}  // namespace prowl
