#pragma once

#include <optional>
#include <vector>

#include "runtime/rewind/replayer.h"
#include "runtime/threads/executors.h"

namespace prowl {

/// One entity's decisions and events in some past ticks.
struct Lane {
  struct Entry {
    Tick tick = 0;
    std::optional<Decision> decision;  ///< At the end of the tick, unless it had left the world.
    std::optional<Event> event;        ///< If it is this, and not a new decision.
  };

  std::vector<Entry> entries;
  TickRange ticks;
  bool has_more = false;  ///< Whether it ends before the tick that was asked for.
};

/// Lists a lane while it replays its ticks, a step at a time. It stops early once the lane is long,
/// or it has taken long, so that a reply is small and others get their turn.
class LaneReader {
 public:
  static constexpr std::size_t kMaxEntries = 2'000;
  static constexpr std::size_t kMaxEventsPerTick = 100;

  /// The ticks must be the reel's.
  LaneReader(EntityId id, TickRange ticks) : id_(id), wanted_(ticks) {}

  /// Says whether the lane is finished. It ends early if another has moved the replayer off it.
  Result<bool> step(Replayer& replayer, const Reel& reel);
  Lane take() { return std::move(lane_); }

 private:
  void note(const Frame& frame, bool is_first);
  void add(Lane::Entry entry);

  EntityId id_;
  TickRange wanted_;
  std::optional<TimePoint> began_;  // once it has reached its first tick
  std::optional<Decision> decision_;
  Lane lane_;
  std::size_t text_bytes_ = 0;
};

}  // namespace prowl
