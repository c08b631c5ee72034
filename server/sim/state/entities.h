#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/random.h"
#include "brain/brain.h"
#include "sim/inputs/input.h"
#include "sim/motion/motion.h"
#include "sim/spatial/spatial_index.h"
#include "sim/state/frame.h"
#include "sim/state/target_memory.h"

namespace prowl {

/// A brain as one world has it loaded.
struct LoadedBrain {
  std::shared_ptr<const Brain> brain;
  std::vector<const SpatialIndex*> enemies;  ///< One for each faction that it names.
};

struct StandingOrder {
  Order order;
  const Brain* brain = nullptr;  ///< The built-in one that carries it out.
  std::vector<std::uint32_t> memory;
  bool is_reported = false;  ///< Whether a frame has said that it is done or has failed.

  bool has_target() const {
    return order.kind == OrderKind::follow || order.kind == OrderKind::attack;
  }
};

/// Whether a brain runs, and what it has yet to hear.
struct SleepState {
  enum class State : std::uint8_t { awake, dormant, stunned };

  Tick decided_at = 0;
  Tick awake_until = 0;
  Events events = 0;
  State state = State::awake;
  bool is_faulty = false;  ///< Whether it ran into the limit on transitions when it last decided.
};

/// What the next frame must say about an entity.
enum class Dirty : std::uint8_t { none, decided, entered };

/// A world's entities, as one dense array per field. Their order follows from the inputs alone, and
/// their bodies have the same order in `Motion`.
class Entities {
 public:
  std::size_t size() const { return id.size(); }
  std::optional<std::size_t> find(EntityId entity) const;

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
    threat_table[i].reset();
  }
  void drop_move_request(std::size_t i) {
    move_request[i] = {};
    senses[i].moved_by = 0;
  }

  // Given by the game.
  std::vector<EntityId> id;
  std::vector<EntityKind> kind;
  std::vector<std::uint8_t> body_size;
  std::vector<std::optional<double>> speed;
  std::vector<std::vector<Cell>> route;
  std::vector<const LoadedBrain*> loaded_brain;
  std::vector<Faction> faction;
  std::vector<bool> has_own_faction;  ///< Otherwise it follows the brain's.
  std::vector<double> health;
  std::vector<std::unique_ptr<StandingOrder>> order;

  // Carried from tick to tick.
  std::vector<Random> random;
  std::vector<TargetMemory> target_memory;
  std::vector<std::unique_ptr<ThreatTable>> threat_table;
  std::vector<SleepState> sleep;
  std::vector<Decision> decision;
  std::vector<Dirty> dirty;

  // Of the latest tick.
  std::vector<Senses> senses;
  std::vector<MoveRequest> move_request;

 private:
  struct Block {
    std::size_t start = 0;
    std::size_t size = 0;
  };

  template <class Visit>
  void for_each_field(Visit visit);

  std::vector<Block> block_;
  std::vector<std::uint32_t> words_;  // all the brains' memory
  std::size_t dead_words_ = 0;
  std::unordered_map<EntityId, std::size_t> index_;  // looked up, never walked
};

}  // namespace prowl
