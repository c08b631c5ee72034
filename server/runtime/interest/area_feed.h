#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>

#include "runtime/host/command.h"
#include "runtime/interest/area.h"
#include "runtime/interest/sector_index.h"
#include "runtime/streaming/acts.h"
#include "runtime/streaming/delivery.h"
#include "runtime/streaming/event_log.h"
#include "runtime/threads/executors.h"

namespace prowl {

/// Serves the readers of one world that have an area, on a strand of its own, so that they never
/// take the world's time. Every function may be called from any thread.
///
/// It has an index only from when such a reader asks until none has for `history_ticks`.
class AreaFeed : public std::enable_shared_from_this<AreaFeed> {
 public:
  /// A reader's wish for its next frame.
  struct Ask {
    Area area;
    std::optional<Cursor> cursor;
    KeyframeReason reason = KeyframeReason::none;  ///< Why no delta can follow the cursor.
    Reply<Delivery> reply;
  };

  AreaFeed(Pool& pool, std::size_t history_ticks, std::shared_ptr<const EventLog> events)
      : history_ticks_(history_ticks), events_(std::move(events)), strand_(pool) {}

  /// Call it first. `request_keyframe` must see to it that the world calls `start` or `close`.
  void connect(Task request_keyframe) { request_keyframe_ = std::move(request_keyframe); }

  // The world calls these from its strand.

  /// With `differs`, readers that resume at the keyframe's tick may hold another state of it.
  void start(FramePtr keyframe, bool differs);
  /// Takes each tick's frame and grid. It costs nothing while there is no index.
  void push(const FramePtr& frame, const std::shared_ptr<const Grid>& grid, bool is_memory_tight);
  void close(Error reason);

  /// What the index keeps of earlier ticks.
  std::size_t bytes() const { return past_bytes_; }
  /// Has that cut down soon, as `History::shed` does, and gives about how much will go.
  std::size_t shed();

  // These are as in `HostedWorld`.

  void next_frame(const void* reader, Ask ask);
  void move_area(const void* reader, const Area& area);
  void forget(const void* reader);

 private:
  template <class Work>
  void on_strand(Work work);

  void take(const FramePtr& frame, const std::shared_ptr<const Grid>& grid);
  void take_grid(const std::shared_ptr<const Grid>& grid);
  void trim_past(bool is_memory_tight);
  void drop_index();
  void need_index();
  void serve_waiting();
  bool serve(const Ask& ask);
  std::optional<Window> delta_window(const Ask& ask);
  Window keyframe_window(const Ask& ask);
  Window window_of(const Ask& ask, std::shared_ptr<const SectorFrame> frame);
  SeenCells seen_from(const Around& around, const SectorFrame& frame);

  const std::size_t history_ticks_;
  const std::shared_ptr<const EventLog> events_;
  Task request_keyframe_;
  Strand strand_;
  std::atomic<bool> is_fed_ = false;
  std::atomic<int> unindexed_ = 0;  // frames on their way to the strand
  std::atomic<std::size_t> past_bytes_ = 0;

  // The strand's own.
  std::optional<SectorIndex> index_;
  std::shared_ptr<const SharedGrid> map_;  // at the index's latest tick
  Acts acts_;                              // likewise
  std::optional<Tick> unresumable_;
  bool awaits_keyframe_ = false;
  std::size_t idle_ticks_ = 0;
  std::map<const void*, Ask> waiting_;
  std::optional<Error> closed_;
};

}  // namespace prowl
