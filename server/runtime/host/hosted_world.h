#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "runtime/host/command.h"
#include "runtime/host/lease.h"
#include "runtime/host/schedule.h"
#include "runtime/interest/area.h"
#include "runtime/limits/capacity.h"
#include "runtime/persistence/archive_feed.h"
#include "runtime/persistence/log_writer.h"
#include "runtime/persistence/world_state.h"
#include "runtime/queries/world_view.h"
#include "runtime/rewind/breakpoints.h"
#include "runtime/rewind/rewinder.h"
#include "runtime/streaming/delivery.h"
#include "runtime/streaming/event_log.h"
#include "runtime/streaming/history.h"
#include "runtime/threads/executors.h"

namespace prowl {

class AreaFeed;
class Indexer;

/// A world's settings and counts at one moment.
struct WorldInfo {
  std::string id;
  std::string epoch;
  Clock clock = Clock::real_time;
  bool paused = false;
  double time_scale = 1;
  WorldSettings settings;
  Tick tick = 0;
  std::uint64_t late_ticks = 0;
  std::size_t npcs = 0;
  std::size_t players = 0;
  std::size_t objects = 0;
  Rect bounds;
  Levels levels;
  Topology topology;
  Diagonals diagonals;
  Revision revision = 0;
  std::int64_t blocked_cells = 0;
  std::uint32_t regions = 0;
  std::size_t navigation_bytes = 0;  ///< Counted once in a second of game time.
  std::size_t places = 0;
  std::size_t cues = 0;
  SpawnerReport spawners;
  std::shared_ptr<const BrainFiles> brains;
  std::optional<Error> fault;  ///< Why it cannot be stored, or could not be restored.

  std::size_t entities() const { return npcs + players + objects; }
};

/// What worlds keep beside their state and their queries' layers, in bytes.
struct MemoryUse {
  std::size_t frames = 0;       ///< Deltas and keyframes, and the past of the areas' index.
  std::size_t first_grids = 0;  ///< The maps as they were before any edit.
  std::size_t events = 0;
  std::size_t past = 0;  ///< With the replay of it, while somebody looks.
};

/// The moment at which to look at a world: the end of a tick, or else now.
struct When {
  std::optional<Tick> tick;
  IsCancelled is_cancelled;
};

struct Timeline {
  Result<TickRange> ticks;  ///< That are kept, or why none is.
  std::size_t bytes = 0;
  std::vector<Breakpoint> breakpoints;
  std::optional<BreakpointHit> hit;  ///< In the latest tick.
};

struct Stepped {
  Outcome outcome;
  FramePtr frame;                 ///< Of the last tick.
  std::vector<FramePtr> earlier;  ///< The deltas of the ticks before that.
  std::optional<Recap> recap;     ///< In place of those. `frame` is then a keyframe.
};

/// A world on its strand, with its clock and its history.
///
/// Every function may be called from any thread, and none waits for a tick. Replies are called on
/// a strand, so they must be brief. With storage, the reply to a change waits until that is stored,
/// unless it only reports players' positions to a world whose timer runs. A call that is past a
/// limit is refused at once, on the calling thread.
///
/// Readers pull their frames one at a time. The world keeps nothing for a reader but the reply that
/// it is waiting on, so a slow one costs no memory and delays no tick.
class HostedWorld : public std::enable_shared_from_this<HostedWorld> {
 public:
  /// The state must have a past. Call `start` next, and `close` or `stop` last.
  HostedWorld(std::string id, Handover handover, WorldState state, std::size_t history_ticks,
              Pool& ticks, Pool& deliveries, Pool& queries, Capacity& capacity, Indexer& indexer,
              std::shared_ptr<Lease> lease);

  /// With `stored`, the store has the world as it stands, and gets all that happens from now on.
  void start(std::optional<LogWriterStart> stored);
  /// Stops the clock, and fails with `reason` every reader and every call not yet answered.
  void close(Error reason);
  /// Closes it, but first answers the calls in hand, and stores it with a `Handover`.
  void stop(Error reason, Task done);

  const std::string& epoch() const { return epoch_; }
  const Levels& levels() const { return levels_; }
  /// Without its lease it runs no tick and takes no command, and never will again.
  bool has_lease() const { return lease_->is_held(); }
  /// These two reflect every command that has been answered.
  WorldInfo info() const;
  std::shared_ptr<const WorldView> view() const;

  /// Whether a player's token opens this world. Its first use is logged, but not waited for.
  Status admit(const TokenUse& use);
  TokenLedger& tokens() const { return *state_.tokens; }

  void submit(Command command, RequestKey key, Reply<Outcome> reply, Screen screen = {});
  void step(StepCommand command, Reply<Stepped> reply);
  void keyframe(Reply<FramePtr> reply);

  /// The world can be read until the reply returns. A past tick is replayed on the pool for
  /// queries, and the reply is called there.
  void visit(When when, Reply<const World*> reply);
  /// Likewise on that pool.
  void lane(EntityId id, TickRange ticks, IsCancelled is_cancelled, Reply<Lane> reply);
  void timeline(Reply<Timeline> reply);
  void set_breakpoints(std::vector<Breakpoint> breakpoints, Reply<Outcome> reply);
  /// Gives the feed a snapshot, of now or from its past, and then all that happens, for as long as
  /// another holds it.
  void record(const std::shared_ptr<ArchiveFeed>& feed, std::optional<Tick> from);

  /// Replies with the frame after `cursor` once there is one, or with a keyframe if there is no
  /// cursor or no such frame; that comes with the events since the cursor. `reader` is any address
  /// that tells this reader from the others.
  void next_frame(const void* reader, std::optional<Cursor> cursor, Reply<Delivery> reply);
  /// The same for a reader with an area, which must pass `check_area`. Its keyframes are of the end
  /// of a tick, and need not hold the inputs since.
  void next_frame(const void* reader, std::optional<Cursor> cursor, const Area& area,
                  Reply<Delivery> reply);
  /// Changes the area of the frame that a reader is waiting for, if it is waiting.
  void move_area(const void* reader, const Area& area);
  /// Drops the reply that a reader is waiting on, uncalled.
  void forget(const void* reader);

  MemoryUse memory_use() const;
  /// These two give about how many bytes they let go of. Readers then get keyframes sooner, and
  /// queries take longer. No event is lost, and no tick runs otherwise.
  std::size_t shed_frames();
  std::size_t shed_layers();
  /// Likewise, but no tick before this can be looked into any more.
  std::size_t shed_past();
  /// Call it now and then.
  void drop_unused_replay();

 private:
  template <class T, class Work>
  void on_strand(Reply<T> reply, std::size_t growth, Work work);

  template <class T, class Work>
  void answer(Reply<T> reply, bool waits, Work work);

  void shut(const Error& reason);
  std::size_t entity_count() const;
  bool is_open();
  Result<Outcome> perform_once(Command command, const RequestKey& key, const Screen& screen,
                               bool waits);
  Result<Outcome> perform(Command command, const Screen& screen);
  Status load_brain(const LoadBrain& load);
  Result<Stepped> perform(StepCommand command);
  Status check_step(const StepCommand& command) const;
  Result<Stepped> repeat_step(const StepCommand& command);
  /// For a step that began with the tick `first`.
  Stepped as_keyframe(Outcome outcome, Tick first);
  Result<KeyframeReason> check_cursor(const std::optional<Cursor>& cursor, bool has_area) const;
  Outcome apply(Inputs inputs, const Screen& screen = {});
  Status set_timer(const SetTimer& timer);
  void start_timer();
  bool is_logged() const { return log_writer_ || !recordings_.empty(); }
  void note(LogEntry entry);
  void await_tick();
  FramePtr run_tick(std::optional<Timing> timing = {});
  void check_breakpoints(const Frame& frame);
  Result<bool> start_from_past(ArchiveFeed& feed, Tick from) const;
  void log_events(const Frame& frame);
  SavedWorld save() const;
  FramePtr current_keyframe();
  void publish_state();
  Outcome stamped(Outcome outcome) const;
  std::size_t first_grid_bytes() const;

  const std::string epoch_;
  const std::shared_ptr<Lease> lease_;
  const Rect bounds_;
  const Levels levels_;
  Pool& pool_;
  Capacity& capacity_;
  QueueLength queued_ = 0;
  Strand strand_;
  const std::shared_ptr<EventLog> events_;
  std::shared_ptr<AreaFeed> areas_;
  const std::shared_ptr<WorldLayers> layers_;
  History history_;

  // The strand's own.
  WorldState state_;
  World& world_ = state_.world;
  Past& past_ = *state_.past;  // any thread may count it or shed it
  const std::shared_ptr<Rewinder> rewinder_;
  Breakpoints breakpoints_;
  ViewKeeper views_;
  std::optional<Schedule> schedule_;  // while the clock runs
  std::optional<Stepped> long_step_;  // if a step of several ticks ran the latest
  std::uint64_t late_ticks_ = 0;
  std::map<const void*, Reply<Delivery>> waiting_;
  std::optional<LogWriter> log_writer_;
  std::uint64_t entries_ = 0;  // that have been logged
  std::vector<std::weak_ptr<ArchiveFeed>> recordings_;
  std::optional<Error> closed_;
  bool is_handing_over_ = false;
  std::optional<Tick> handed_at_;  // if it goes on in an epoch that began elsewhere

  // What other threads read.
  mutable std::mutex mutex_;
  WorldInfo info_;
  std::shared_ptr<const WorldView> view_;
  // Held so that other worlds made from the same map can share it, even after edits here.
  std::shared_ptr<const Grid> first_grid_;
};

}  // namespace prowl
