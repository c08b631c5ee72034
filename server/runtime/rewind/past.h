#pragma once

#include <chrono>
#include <mutex>
#include <optional>

#include "base/parallel.h"
#include "runtime/limits/capacity.h"
#include "runtime/rewind/reel.h"
#include "runtime/streaming/acts.h"

namespace prowl {

class World;

/// What one world keeps so that its latest ticks can be run again: two or three snapshots, and all
/// that it has been given since the oldest.
///
/// A snapshot is taken after half of the time that is kept, and later if the world has done so
/// little since the last that another would cost more than a hundredth of that. So the past of a
/// quiet world reaches further back, and is no slower to replay.
///
/// The world's writer tells it what happens. Any thread may read it or shed it.
class Past {
 public:
  using Duration = std::chrono::steady_clock::duration;

  Past(const RuntimeOptions& options, Capacity& capacity);

  /// Starts from the world as it stands, unless it has started already.
  void begin(const World& world, const Acts& acts, ParallelFor& parallel);
  /// Call these with each change that the world has accepted.
  void add(const Input& input);
  void add(const std::shared_ptr<const Brain>& brain);
  /// Call it after each tick, with how long that took.
  void add_tick(const World& world, const Acts& acts, ParallelFor& parallel, Duration work);

  /// A world that runs faster than real time keeps as many more ticks.
  void set_time_scale(double scale) { time_scale_ = std::max(scale, 1.0); }
  /// Keeps ten times as much, as for a recording that is being opened. After `end_recording` that
  /// lasts until the world has run on for the usual time.
  void begin_recording() { is_longer_until_ = UINT64_MAX; }
  void end_recording(const World& world);

  /// These two fail with the reason, if nothing is kept.
  Result<TickRange> ticks() const;
  Result<Reel> reel() const;

  /// The limit on `bytes`.
  std::size_t max_bytes() const { return max_bytes_; }
  std::size_t bytes() const;
  /// Forgets it all, and gives how many bytes that was. It starts again once there is room.
  std::size_t shed();

 private:
  /// What is kept, oldest first; or what has been let go of, to be freed outside the lock.
  struct Holdings {
    std::vector<Checkpoint> checkpoints;
    std::vector<std::shared_ptr<const TapePage>> pages;
  };

  template <class Change>
  void add_change(const Change& change);
  Tick span_of(const World& world) const;
  void take_checkpoint(const World& world, const Acts& acts, ParallelFor& parallel);

  // These need the lock.
  bool is_due(const World& world) const;
  std::size_t total() const;
  void turn_page();
  void trim(Holdings& dropped);
  void drop_oldest(Holdings& dropped);
  void drop_all(Error reason, Holdings& dropped);

  const std::chrono::duration<double> time_;
  const std::size_t max_bytes_;
  Capacity& capacity_;

  // The writer's own.
  double time_scale_ = 1;
  Tick is_longer_until_ = 0;
  Tick tried_at_ = 0;  // when a checkpoint was last taken, or had no room
  Duration work_{};    // of the ticks since
  Duration snapshot_cost_{};
  std::size_t snapshot_bytes_ = 0;
  std::size_t snapshot_entities_ = 0;

  mutable std::mutex mutex_;
  Holdings kept_;
  std::optional<TapePage> open_page_;  // while there is a checkpoint
  TickRange ticks_;
  std::size_t checkpoint_bytes_ = 0;
  std::size_t page_bytes_ = 0;   // but for the open page
  std::size_t newer_bytes_ = 0;  // those of them since the latest checkpoint
  std::size_t grid_bytes_ = 0;   // what the latest checkpoint keeps of the grid
  Error absence_;
};

}  // namespace prowl
