#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/random.h"
#include "brain/brain.h"
#include "sim/frame.h"
#include "sim/input.h"

namespace prowl {

/// Time in 65,536ths of a tick, so that the fraction of a tick that a step leaves over carries on.
using Moment = std::int64_t;

inline constexpr int kMomentBits = 16;
constexpr Moment moment_of(Tick tick) { return static_cast<Moment>(tick << kMomentBits); }

/// The player that an NPC has in mind, as it stood before anyone moved.
struct Target {
  EntityId id{};
  Cell cell;
  std::uint32_t player = 0;  ///< Its place among the players in this tick.
  RegionId region = kNoRegion;
  int closest = 0;  ///< The fewest steps that the NPC has been from it since it last moved.
};

/// What an entity remembers of the way that it is going. It starts afresh with each new action.
struct Trip {
  std::optional<Cell> goal;
  Revision revision = 0;             ///< Of the grid that `cells` were planned on.
  std::vector<Cell> cells;           ///< The way left, next cell last.
  bool is_detour = false;            ///< Whether `cells` only lead round someone.
  bool is_hopeless = false;          ///< Whether the search for `goal` found nothing.
  Cell line_start;                   ///< For the style `line`.
  std::optional<Direction> heading;  ///< Of a wanderer.
  std::uint32_t blocked_ticks = 0;

  /// Keeps the memory of `cells`.
  void reset() {
    cells.clear();
    *this = Trip{.cells = std::move(cells)};
  }
};

/// What the next frame must say about an entity.
struct News {
  bool entered = false;
  bool moved = false;
  bool decided = false;
  std::uint32_t move_ticks = 0;
};

/// A world's entities, as one dense array per field. Their order follows from the inputs alone.
class Entities {
 public:
  std::size_t size() const { return id.size(); }
  std::optional<std::size_t> find(EntityId entity) const;

  /// Appends an entity with every other field at its default, and gives its index.
  std::size_t add(EntityId entity);
  /// The last entity takes the removed one's index.
  void remove(std::size_t index);

  EntityState state(std::size_t i) const { return {id[i], kind[i], cell[i], decision[i]}; }

  // Given by the game.
  std::vector<EntityId> id;
  std::vector<EntityKind> kind;
  std::vector<Cell> home;
  std::vector<std::optional<double>> speed;
  std::vector<std::vector<Cell>> route;
  std::vector<std::shared_ptr<const Brain>> brain;

  // Carried from tick to tick.
  std::vector<Cell> cell;
  std::vector<Moment> ready_at;  ///< When its step ends.
  std::vector<Random> random;
  std::vector<std::vector<std::uint32_t>> memory;
  std::vector<Trip> trip;
  std::vector<Decision> decision;
  std::vector<News> news;

  std::vector<std::optional<Target>> target;
  std::vector<Intent> intent;  ///< Its pointers hold only within the tick.

 private:
  template <class Visit>
  void for_each_field(Visit visit);

  std::unordered_map<EntityId, std::size_t> index_;  // looked up, never walked
};

}  // namespace prowl
