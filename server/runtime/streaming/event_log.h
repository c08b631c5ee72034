#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "runtime/interest/area.h"
#include "runtime/streaming/delivery.h"

namespace prowl {

class World;

/// A world's latest events, packed, for the readers that skip frames. It reaches much further back
/// than the history of frames. Thread-safe.
///
/// For readers whose area goes with an entity it also keeps that entity's trail, which tells what
/// the area covered in the ticks that they skipped. For players it keeps the grids of those ticks
/// too, which tell what was in their line of sight.
class EventLog {
 public:
  /// Of the world's own time, or of the clock's if the world runs faster.
  static constexpr int kSeconds = 90;
  static constexpr std::size_t kMaxBytes = std::size_t{256} << 20U;
  static constexpr std::size_t kMaxBytesWhenFull = std::size_t{256} << 10U;

  /// For a world that stands at `tick`.
  EventLog(Handover handover, Tick tick);

  /// Takes each tick's frame, on the world's strand, and forgets what is past the two bounds.
  void add(const Frame& frame, const World& world, Tick max_ticks, std::size_t max_bytes);
  /// Keeps an entity's trail from now on, until no reader has called this for `max_ticks`.
  void follow(const Around& around);

  /// What a reader at `cursor` would miss by a keyframe of `tick`.
  Recap recap(const Cursor& cursor, Tick tick, const Around* around = nullptr) const;
  /// How many inputs the latest frame included.
  std::uint64_t inputs_at_tick() const;
  std::size_t bytes() const;
  Handover save() const;

 private:
  void note_edits(const Frame& frame, const World& world);
  void drop_past_grids(Tick oldest, std::size_t max_bytes);

  const std::string epoch_;
  const Tick began_at_;
  const std::string parent_epoch_;

  mutable std::mutex mutex_;
  Tick latest_;
  std::uint64_t inputs_at_tick_;
  Tick first_kept_;
  std::deque<EventPagePtr> pages_;  // of the ticks that had events
  std::size_t bytes_ = 0;
  std::map<EntityId, AreaTrail> trails_;
  std::map<EntityId, Tick> sighted_;  // players' trails, each with the latest edit near it
  std::shared_ptr<const Grid> last_grid_;
  std::deque<PastGrid> past_grids_;
  std::size_t grid_bytes_ = 0;
};

}  // namespace prowl
