#pragma once

#include <memory>
#include <vector>

#include "runtime/rewind/tape.h"
#include "runtime/streaming/delivery.h"
#include "store/records.h"

namespace prowl {

/// A world at the end of one tick. Nothing changes the snapshot.
struct Checkpoint {
  Tick tick = 0;
  std::shared_ptr<Snapshot> snapshot;
  std::shared_ptr<const std::vector<Act>> acts;  ///< Under way. A recording starts with them.
  std::size_t bytes = 0;
};

/// A world's past as it stood at one moment. It shares only what never changes, so any thread may
/// read it for as long as it likes.
struct Reel {
  /// Those that it is meant to hold. It can go back to its first checkpoint, which may be earlier.
  TickRange ticks;
  std::vector<Checkpoint> checkpoints;                 ///< Oldest first, and at least one.
  std::vector<std::shared_ptr<const TapePage>> pages;  ///< From the first checkpoint on.

  Tick earliest() const { return checkpoints.front().tick; }
  Status check_has(Tick tick) const;
  /// The latest that is not after the tick, or else the first.
  const Checkpoint& checkpoint_for(Tick tick) const;

  /// Appends what came just before a tick, which may be the one that is yet to run. Gives the
  /// tick's hash, if it has run.
  std::optional<std::uint64_t> read(Tick tick, std::vector<WorldChange>& changes) const;
};

/// All that a reel has after a tick, as the pages of a recording.
class ReelLog {
 public:
  ReelLog(Reel reel, Tick after) : reel_(std::move(reel)), tick_(after) {
    reel_.checkpoints.clear();
  }

  bool is_done() const { return tick_ > reel_.ticks.last; }
  std::vector<LogEntryPtr> next();

 private:
  Reel reel_;
  Tick tick_;  // the latest that has been read, with what came before it
};

}  // namespace prowl
