#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>

#include "runtime/area.h"
#include "runtime/command.h"
#include "runtime/delivery.h"
#include "runtime/executors.h"
#include "runtime/sector_index.h"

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
    std::optional<Cursor> cursor;                  ///< Of this epoch, and with an area.
    KeyframeReason reason = KeyframeReason::none;  ///< Why there is no cursor.
    Reply<Delivery> reply;
  };

  AreaFeed(Pool& pool, std::size_t history_ticks) : history_ticks_(history_ticks), strand_(pool) {}

  /// Call it first. `request_keyframe` must see to it that the world calls `start` or `close`.
  void connect(Task request_keyframe) { request_keyframe_ = std::move(request_keyframe); }

  // The world calls these from its strand.

  void start(FramePtr keyframe);
  /// Takes each tick's frame and grid. It costs nothing while there is no index.
  void push(const FramePtr& frame, const std::shared_ptr<const Grid>& grid);
  void close(Error reason);

  // These are as in `HostedWorld`.

  void next_frame(const void* reader, Ask ask);
  void move_area(const void* reader, const Area& area);
  void forget(const void* reader);

 private:
  template <class Work>
  void on_strand(Work work);

  void take(const FramePtr& frame, const std::shared_ptr<const Grid>& grid);
  void take_grid(const std::shared_ptr<const Grid>& grid);
  void drop_index();
  void need_index();
  void serve_waiting();
  bool serve(const Ask& ask);
  Rect cover(const Area& area, const Rect& before, Tick tick);

  const std::size_t history_ticks_;
  Task request_keyframe_;
  Strand strand_;
  std::atomic<bool> is_fed_ = false;
  std::atomic<int> unindexed_ = 0;  // frames on their way to the strand

  // The strand's own.
  std::optional<SectorIndex> index_;
  std::shared_ptr<const SharedGrid> map_;  // at the index's latest tick
  bool awaits_keyframe_ = false;
  std::size_t idle_ticks_ = 0;
  std::map<const void*, Ask> waiting_;
  std::optional<Error> closed_;
};

}  // namespace prowl
