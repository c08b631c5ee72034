#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/describe.h"
#include "base/message.h"
#include "grid/mover.h"

namespace prowl {

inline constexpr std::size_t kMaxMovers = 256;

/// The distinct movers of a world, each with the grid as it finds it.
///
/// A new one's layer is made over the next ticks, so many chunks in each, and so is the repair of
/// one after a large edit. The tick in which it comes into use is fixed beforehand, so that it does
/// not matter how much of it a restored world has.
class Movers {
 public:
  using Id = std::uint8_t;

  static constexpr std::uint32_t kChunksPerTick = 64;
  /// Of all the layers together, how many an edit repairs at once.
  static constexpr std::uint32_t kChunksPerEdit = 48;
  /// Of all the layers together. A mover that comes after that has none until there is room.
  static constexpr std::uint32_t kMaxChunks = 8'192;

  /// When a layer comes into use, and what it was taken to cost.
  struct Schedule {
    static constexpr Tick kNever = UINT64_MAX;

    Tick due = 0;
    std::uint32_t chunks = 0;

    static void describe(auto& self, auto& field) {
      field("due", self.due);
      field("chunks", self.chunks);
    }
  };

  /// The mover must be valid on this grid. Fails if there are too many.
  Result<Id> share(const std::shared_ptr<const Grid>& grid, const Mover& mover, Tick tick);
  void release(Id id, const std::shared_ptr<const Grid>& grid, Tick tick);
  /// The same movers on the next revision.
  Movers on(const std::shared_ptr<const Grid>& grid, std::span<const GridChange> changes,
            Tick tick) const;
  /// Does a tick's work on the layers.
  void begin_tick(const std::shared_ptr<const Grid>& grid, Tick tick);
  /// Into one that is empty, with each mover at the id that it had. `users` has the id of each
  /// body's mover. With no `schedules`, the layers are made as for new movers.
  void restore(const std::shared_ptr<const Grid>& grid, std::span<const Mover> movers,
               std::span<const Schedule> schedules, std::span<const Id> users, Tick tick);

  /// One more than the highest id. An id with no users keeps its last mover.
  std::size_t count() const { return kinds_.size(); }
  const Mover& mover(Id id) const { return kinds_[id].mover; }
  const MoverGrid& ground(Id id) const { return kinds_[id].ground; }
  /// Of the mover alone.
  std::uint64_t hash(Id id) const { return kinds_[id].hash; }
  int size(Id id) const { return kinds_[id].mover.size; }
  /// Whether every step costs it what the cheapest terrain does.
  bool is_even(Id id) const {
    return kinds_[id].mover.terrains.empty() && ground(id).grid().is_uniform();
  }
  bool has_users(Id id) const { return kinds_[id].users > 0; }
  bool is_on_foot(Id id) const { return kinds_[id].mover == Mover(); }
  /// Whether any can enter one of these terrains.
  bool can_enter_any(const TerrainSet& terrains) const;
  int largest_size() const;

  const Schedule& schedule(Id id) const { return kinds_[id].schedule; }
  /// Whether its layer is still to come.
  bool is_awaited(Id id) const {
    return kinds_[id].work != nullptr && schedule(id).due != Schedule::kNever;
  }
  /// Keeps the layer of its ground alive, if that is not the grid's own.
  const std::shared_ptr<const Layer>& layer(Id id) const { return kinds_[id].layer; }
  std::size_t bytes() const;
  /// What an earlier revision keeps alive that this one does not, with a mover's layer on it if
  /// any.
  std::size_t bytes_of_earlier(const Grid& grid, Id id, const Layer* layer) const;

  /// Changes when something does that every field rests on, wherever it lies.
  std::uint64_t epoch() const { return epoch_; }

 private:
  struct Work;
  struct Kind {
    Mover mover;
    MoverGrid ground;
    std::size_t users = 0;
    Schedule schedule;
    std::shared_ptr<const Layer> layer;
    std::shared_ptr<Work> work;  // until its layer is in use
    std::uint64_t hash = MessageHasher().add(mover).value();

    void follow(const Kind& twin);
  };

  /// One of the first `count` that is in use and has a layer, or will have, which would do for this
  /// mover too: they differ only in the links that they may take. They then have one schedule.
  std::optional<Id> twin_of(const Mover& mover, std::size_t count) const;
  /// When so many more chunks will be done, after those that are owed already.
  Tick due_after(std::uint64_t chunks, Tick tick) const;
  Kind make_kind(const std::shared_ptr<const Grid>& grid, const Mover& mover, Tick tick) const;

  std::vector<Kind> kinds_;
  std::uint64_t epoch_ = 1;
};

}  // namespace prowl
