// A world's spawners, and which of their NPCs are away. It costs nothing while none is due.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/place.h"
#include "sim/inputs/input.h"

namespace prowl {

inline constexpr std::size_t kMaxSpawners = 10'000;
inline constexpr std::uint32_t kMaxNpcsOfSpawner = 100'000;
inline constexpr std::size_t kMaxNpcsOfAllSpawners = 1'000'000;
inline constexpr std::size_t kMaxPartsOfAllSpawners = 1'000'000;

/// One spawner, or what one with `each` has made of one place.
struct SpawnerPlan {
  Spawner spawner;
  std::uint32_t number = 0;  ///< Among those that `each` made, from 1.
  std::vector<Rect> area;    ///< If not empty, in place of where its spawn says.
  /// Of the place that `each` made it of. Those that its brain has a parameter for set that.
  std::vector<PlaceProperty> properties;

  /// With its number, if it has one.
  std::string full_name() const;
  EntityId last_id() const { return EntityId{prowl::number(spawner.first_id) + spawner.count - 1}; }

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.spawner);
    field({2, ""}, self.number);
    field({3, ""}, self.area);
    field({4, ""}, self.properties);
  }
};

struct SavedSpawner {
  struct Absence {
    std::uint32_t index = 0;  ///< From the first id.
    Tick due = 0;

    static void describe_message(auto& self, auto& field) {
      field({1, ""}, self.index);
      field({2, ""}, self.due);
    }
  };

  SpawnerPlan plan;
  Tick retry_at = 0;
  std::vector<Absence> absent;

  static void describe_message(auto& self, auto& field) {
    field({1, ""}, self.plan);
    field({2, ""}, self.retry_at);
    field({3, ""}, self.absent);
  }
};

/// How a world's spawners are getting on. A restored world knows of a problem once it recurs.
struct SpawnerReport {
  std::size_t count = 0;
  std::size_t overdue = 0;
  std::string problem;
};

/// How one spawner is getting on.
struct SpawnerState {
  SpawnerPlan plan;
  std::uint32_t alive = 0;
  Tick next_try = 0;  ///< 0 if nobody is away.
  std::uint32_t overdue = 0;
  std::string problem;
};

struct SpawnerPage {
  std::vector<SpawnerState> states;
  std::optional<EntityId> next;  ///< The first id of the spawner after them.
};

class Spawners {
 public:
  using IsAlive = std::function<bool(EntityId)>;
  /// Spawns the NPC of that id, and adds what that took to `work`.
  using Make = std::function<Status(const SpawnerPlan& plan, EntityId id, std::int64_t& work)>;

  bool empty() const { return by_id_.empty(); }

  /// Puts these, which have one name, in place of those that had it. An NPC that was away keeps its
  /// time, and any other that is not alive is due in the tick after `now`.
  Status put(std::vector<SpawnerPlan> plans, Tick now, const IsAlive& is_alive);
  /// Gives those that it took away.
  Result<std::vector<SpawnerPlan>> remove(const std::string& name);
  /// Fails if the id is that of a spawner which makes another kind.
  Status check_kind(EntityId id, EntityKind kind);
  void note_removal(EntityId id, Tick now);

  bool has_due(Tick tick) const { return !agenda_.empty() && agenda_.begin()->first <= tick; }
  /// Makes those that are due by a tick, longest due first, as far as a tick's work goes. A spawner
  /// that fails tries again after `pause` ticks.
  void run(Tick tick, Tick pause, const IsAlive& is_alive, const Make& make);

  std::uint64_t hash() const { return hash_; }
  SpawnerReport report() const;
  /// Those whose first id is `first` or later. It gives fewer than `most` if they are large.
  SpawnerPage list(EntityId first, std::size_t most, const IsAlive& is_alive) const;
  std::vector<const SpawnerPlan*> plans() const;
  std::vector<SavedSpawner> save() const;
  /// Adds one that was saved, if it makes sense.
  Status restore(const SavedSpawner& saved, const Rect& bounds);

 private:
  struct Live {
    SpawnerPlan plan;
    Tick retry_at = 0;
    std::map<std::uint32_t, Tick> due;                 // by index, of those that are away
    std::set<std::pair<Tick, std::uint32_t>> waiting;  // the same, in order
    std::size_t overdue = 0;
    std::string problem;

    Tick next_try() const { return std::max(waiting.begin()->first, retry_at); }
  };

  Status check_room(std::span<const SpawnerPlan> plans, std::span<const EntityId> replaced) const;
  Live& add(SpawnerPlan plan);
  Live take(EntityId first);
  Live* owner_of(EntityId id);
  /// These keep the agenda and the hash up to date. With no tick, it is not away.
  void set_due(Live& live, std::uint32_t index, std::optional<Tick> due);
  void set_retry(Live& live, Tick retry_at);
  void set_problem(Live& live, std::size_t overdue, std::string problem);

  std::map<EntityId, Live> by_id_;  // by the first
  std::map<std::string, std::vector<EntityId>> by_name_;
  std::set<std::pair<Tick, EntityId>> agenda_;  // when each that waits for somebody next tries
  std::set<std::pair<std::string, EntityId>> held_up_;
  std::size_t npcs_ = 0;
  std::size_t parts_ = 0;
  std::size_t overdue_ = 0;
  std::uint64_t hash_ = 0;  // a running sum
};

}  // namespace prowl
