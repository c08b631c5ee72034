#pragma once

#include <map>
#include <optional>

#include "runtime/limits/capacity.h"
#include "runtime/rewind/reel.h"
#include "sim/world.h"

namespace prowl {

/// A second copy of a world, which goes back and forth through its past. Not thread-safe.
///
/// It goes forward by running ticks, and back by restoring a checkpoint. On its way it takes
/// checkpoints of its own, closer together as it nears its goal. So a small step in either
/// direction is quick, however far the world's own checkpoints are apart.
class Replayer {
 public:
  static constexpr std::size_t kMaxBookmarks = 32;
  /// The fewest ticks between two of its own checkpoints.
  static constexpr Tick kMinGap = 8;

  /// Its own checkpoints take at most `max_bytes`.
  Replayer(ParallelFor& parallel, Capacity& capacity, std::size_t max_bytes)
      : parallel_(parallel), capacity_(capacity), max_bytes_(max_bytes) {}

  bool is_at(Tick tick) const { return world_ && world_->current_tick() == tick; }
  /// About how many ticks it must run to get to a tick of the reel.
  Tick ticks_to(const Reel& reel, Tick goal) const;
  /// Restores a checkpoint or runs one tick, whichever brings it nearer to a tick of the reel.
  Status step_toward(const Reel& reel, Tick goal);
  /// Runs one tick, on its way to `goal`. It fails if that does not come out as it did at the time.
  Result<const Frame*> advance(const Reel& reel, Tick goal);

  /// After a step that has succeeded.
  const World& world() const { return *world_; }
  /// About how much memory it takes.
  std::size_t bytes() const;
  std::uint64_t ticks_run() const { return ticks_run_; }

 private:
  const Checkpoint& checkpoint_for(const Reel& reel, Tick tick) const;
  Status restore(const Checkpoint& checkpoint);
  Result<const Frame*> run_tick(const Reel& reel);
  void add_bookmark(std::size_t guess, Tick goal);
  void drop_a_bookmark(Tick goal);

  ParallelFor& parallel_;
  Capacity& capacity_;
  const std::size_t max_bytes_;

  std::optional<World> world_;
  std::map<Tick, Checkpoint> bookmarks_;
  std::size_t bookmark_bytes_ = 0;
  std::uint64_t ticks_run_ = 0;
};

}  // namespace prowl
