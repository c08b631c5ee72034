#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/describe.h"
#include "base/parallel.h"
#include "base/random.h"
#include "brain/brain.h"
#include "sim/inputs/input.h"
#include "sim/spatial/spatial_index.h"
#include "sim/spatial/tag_index.h"
#include "sim/state/combat.h"
#include "sim/state/frame.h"
#include "sim/state/lazy_column.h"
#include "sim/state/move_request.h"
#include "sim/state/running_hash.h"
#include "sim/state/standing_order.h"
#include "sim/state/target_memory.h"
#include "sim/state/traits.h"

namespace prowl {

/// A brain as one world has it loaded.
struct LoadedBrain {
  std::shared_ptr<const Brain> brain;
  std::uint64_t hash = 0;        ///< Of its source.
  std::vector<Faction> enemies;  ///< Each that it names, once.
  bool obeys = false;            ///< Whether it has `obey`, and so keeps running under orders.
  std::vector<HeldValue> world_values;  ///< Of the world variables that it declares.
};

/// What one NPC has in place of its brain's settings, because of its parameters or a change of
/// sides.
struct Tuning {
  Perception perception;
  std::vector<Faction> enemies;
  double speed = kDefaultSpeed;
};

/// Whether a brain runs, and what it has yet to hear.
struct SleepState {
  enum class State : std::uint8_t { awake, dormant, stunned };

  Tick decided_at = 0;  ///< Kept up only while its brain has variables that drift.
  Tick awake_until = 0;
  Events events = 0;
  State state = State::awake;
  bool is_faulty = false;  ///< Whether it ran into the limit on transitions when it last decided.

  static void describe(auto& self, auto& field) {
    field("decided_at", self.decided_at, NotAfterNow{});
    field("awake_until", self.awake_until);
    field("events", self.events);
    field("state", self.state);
    field("is_faulty", self.is_faulty);
  }
};

/// What the next frame must say about an entity.
enum class Dirty : std::uint8_t { none, decided, entered };

/// The fields that every entity has, a column for each.
struct EntityColumns {
  // Given by the game.
  std::vector<EntityId> id;
  std::vector<std::optional<double>> speed;         ///< In place of its brain's.
  std::vector<std::optional<Faction>> own_faction;  ///< In place of its brain's.
  std::vector<double> health;
  std::vector<Generation> generation;

  // Carried from tick to tick.
  std::vector<Random> random;
  std::vector<TargetMemory> target_memory;
  std::vector<SleepState> sleep;
  std::vector<Decision> decision;
  std::vector<Dirty> dirty;

  // Of the latest tick.
  std::vector<Senses> senses;
  std::vector<MoveRequest> move_request;

  std::size_t size() const { return id.size(); }

  static void describe(auto& self, auto& field) {
    field("id", self.id);
    field("own_speed", self.speed, Between{kMinSpeed, kMaxSpeed});
    field("own_faction", self.own_faction);
    field("health", self.health, kHealthRange);
    field("generation", self.generation);
    field("random", self.random);
    field("target_memory", self.target_memory);
    field("sleep", self.sleep);
    field("decision", self.decision);
    field("dirty", self.dirty);
    field("senses", self.senses);
    field("move_request", self.move_request);
  }
};

/// A world's entities. Their order follows from the inputs alone, and their bodies have the same
/// order in `Motion`.
class Entities : public EntityColumns {
 public:
  explicit Entities(const Rect& bounds) : by_faction(bounds), objects(bounds) {}

  std::optional<std::size_t> find(EntityId entity) const;
  std::optional<std::size_t> find(EntityId entity, Generation of) const {
    const auto index = find(entity);
    return index && generation[*index] == of ? index : std::nullopt;
  }

  /// Appends an entity with every other field at its default, and gives its index.
  std::size_t add(EntityId entity);
  /// The last entity takes the removed one's index.
  void remove(std::size_t index);

  /// Valid until the next `set_memory` of any entity.
  Memory memory(std::size_t i) {
    return Memory(std::span(words_).subspan(block_[i].start, block_[i].size));
  }
  std::span<const std::uint32_t> words(std::size_t i) const {
    return std::span(words_).subspan(block_[i].start, block_[i].size);
  }
  void set_memory(std::size_t index, std::span<const std::uint32_t> words);
  std::size_t word_count() const { return words_.size(); }

  void forget_target(std::size_t i) {
    target_memory[i].forget();
    forget_threats(i);
  }
  void forget_threats(std::size_t i) {
    if (combat[i] == nullptr) return;
    combat[i]->threats.clear();
    combat[i]->taunter = {};
  }
  void drop_move_request(std::size_t i) {
    move_request[i] = {};
    senses[i].moved_by = 0;
  }

  const Perception& perception(std::size_t i) const {
    const Tuning* own = tuning.find(i);
    return own == nullptr ? loaded_brain[i]->brain->perception : own->perception;
  }
  const std::vector<Faction>& enemies(std::size_t i) const {
    const Tuning* own = tuning.find(i);
    return own == nullptr ? loaded_brain[i]->enemies : own->enemies;
  }
  /// In cells per second on terrain of cost 1, before any gait or slow.
  double speed_of(std::size_t i) const {
    const Tuning* own = tuning.find(i);
    return speed[i].value_or(own == nullptr ? loaded_brain[i]->brain->speed : own->speed);
  }

  /// Null if it holds nothing against anybody.
  const ThreatTable* threats(std::size_t i) const {
    return combat[i] == nullptr || combat[i]->threats.all().empty() ? nullptr : &combat[i]->threats;
  }
  Combat& in_combat(std::size_t i) {
    if (combat[i] == nullptr) combat[i] = std::make_unique<Combat>();
    return *combat[i];
  }

  bool has_tag(std::size_t i, NameKey tag) const {
    const EntityTraits* own = traits.find(i);
    return own != nullptr && own->has(tag);
  }
  bool is_hidden(std::size_t i) const {
    const EntityTraits* own = traits.find(i);
    return own != nullptr && own->hidden;
  }
  /// They have been settled. Its kind must have been set, and it is at this cell.
  void set_traits(std::size_t index, EntityTraits settled, Cell cell);
  /// It has moved to another block of the spatial indexes.
  void note_crossing(std::size_t index, Cell cell) {
    by_faction.move(index, cell);
    if (const EntityTraits* own = traits.find(index)) {
      for (const std::uint32_t entry : own->listings) objects.move(entry, cell);
    }
  }

  /// Null unless an order runs in place of its brain.
  StandingOrder* overriding_order(std::size_t i) const {
    return order[i] == nullptr || loaded_brain[i]->obeys ? nullptr : order[i].get();
  }
  /// Whether its order says who its target is. One that obeys follows without a target, and looks
  /// for others once the one that it was to attack is gone.
  bool has_ordered_target(std::size_t i) const {
    const StandingOrder* own = order[i].get();
    return own != nullptr && own->order.has_target() && own->order.squad == 0 &&
           (!loaded_brain[i]->obeys || (own->order.kind == OrderKind::attack && !own->is_reported));
  }

  bool has_route(std::size_t index) const { return route_[index] != nullptr; }
  /// For one that has none yet.
  void set_route(std::size_t index, std::vector<Cell> waypoints);
  /// Its brain's, or that of players. An object's is one that no name stands for.
  Faction usual_faction(std::size_t index) const;
  /// Also gives it that brain's faction, unless it has its own.
  void set_brain(std::size_t index, const LoadedBrain& brain);
  /// Lists it under its faction.
  void list(std::size_t index, Cell cell) {
    by_faction.list(index, static_cast<SpatialIndex::Group>(faction[index]), cell);
  }

  /// Takes the place of having none. Every other field is at its default. Gives an id that is there
  /// twice, if one is.
  std::optional<EntityId> restore(EntityColumns columns);

  /// Of all that one carries from tick to tick.
  std::uint64_t hash_of(std::size_t index) const;
  /// Starts to fetch what sensing and deciding will read.
  void prefetch(std::size_t index) const;

  // A snapshot has each of these in a list of its own.
  std::vector<const LoadedBrain*> loaded_brain;
  std::vector<std::unique_ptr<StandingOrder>> order;
  std::vector<std::unique_ptr<Combat>> combat;
  LazyColumn<EntityTraits> traits;  ///< Change them by `set_traits`.

  // These follow from the rest.
  std::vector<EntityKind> kind;
  std::vector<std::uint8_t> body_size;
  std::vector<Faction> faction;
  LazyColumn<Tuning> tuning;
  SpatialIndex by_faction;
  TagIndex objects;  ///< By the key of each of their tags.
  RunningHash running_hash;

 private:
  struct Block {
    std::size_t start : 40 = 0;
    std::size_t size : 24 = 0;
  };
  struct Route {
    std::vector<Cell> waypoints;
    std::uint64_t hash = 0;
  };

  template <class Visit>
  void for_each_field(Visit visit);
  void unlist_tags(std::size_t index);

  std::vector<std::unique_ptr<Route>> route_;  // which `Senses::route` points into
  std::vector<Block> block_;
  std::vector<std::uint32_t> words_;  // all the brains' memory
  std::size_t dead_words_ = 0;
  std::unordered_map<EntityId, std::size_t> index_;  // looked up, never walked
};

}  // namespace prowl
