#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>

#include "base/result.h"
#include "runtime/limits/held_frames.h"
#include "runtime/limits/shedder.h"
#include "runtime/monitor.h"
#include "runtime/options.h"

namespace prowl {

/// A place in a queue, or memory set aside, for as long as any copy lives. Keep it until the work
/// is done: from then on, the memory that the work really took is measured.
using Reservation = std::shared_ptr<void>;

/// How many calls are waiting or running.
using QueueLength = std::atomic<std::size_t>;

/// Decides what a server takes on. Each refusal is RESOURCE_EXHAUSTED, names its setting, and is
/// reported to the monitor. Thread-safe, and it must outlive its reservations.
///
/// Memory is the whole process's resident size. Worlds may be added to until it is *tight*, at
/// three quarters of `max_memory`. The rest is for running them and answering calls, and at nine
/// tenths large requests, orders, long searches and long queues are refused too. Before any such
/// refusal the `Shedder` has its turn, and the caller waits for that.
class Capacity {
 public:
  Capacity(const RuntimeOptions& options, Caches caches);

  std::size_t of(Limit limit) const { return limits_[static_cast<std::size_t>(limit)]; }
  Monitor& monitor() const { return *monitor_; }

  Status check(Limit limit, std::size_t count) const;
  /// Whether there is room for one more world than `worlds`.
  Status check_vacancy(std::size_t worlds) const;
  /// `what` says what is past the limit.
  Error refuse(Limit limit, std::string_view what) const;
  /// Reports an error of the core's to the monitor, if it is about a limit.
  void note(const Error& error) const;

  /// For a world that is about to be built from `bytes` of request, archive or snapshot.
  Result<Reservation> admit_world(std::size_t cells, std::size_t entities, std::size_t bytes);
  /// For work that will keep about `bytes` more in a world. None is always granted.
  Result<Reservation> reserve(std::size_t bytes);
  /// The same for a cache. Null if there is no room, which is no refusal. It sheds nothing, and
  /// other work is admitted as if it had not been made.
  Reservation reserve_for_cache(std::size_t bytes);
  /// For `bytes` that are needed only while a call lasts.
  Result<Reservation> borrow(std::size_t bytes);
  /// Whether `ulimit -d` lets the process map so much more, if it sets a cap at all.
  Status check_mappable(std::size_t bytes);

  /// For a call to the query pool.
  Result<Reservation> admit_query() { return join(Limit::queued_queries, queries_, nullptr); }
  /// For a call to the strand of a world, which it may make grow by `bytes`.
  Result<Reservation> admit_command(QueueLength& queue, std::size_t bytes);

  /// Its budget is an eighth of `max_memory`.
  HeldFrames& held_frames() { return held_frames_; }
  /// Call it now and then, since running worlds grow without asking.
  void shed_if_tight() { shedder_.make_room(0, tight_bytes()); }
  /// Call it once a world is gone. When enough have, their memory goes back to the system.
  void note_freed_world(std::size_t cells, std::size_t entities);

  std::size_t queued_queries() const { return queries_; }

  // These three are cheap, since they go by a measurement that may be a few milliseconds old.

  bool is_memory_tight();
  bool is_memory_full() { return recent_bytes() > full_bytes(); }
  /// Fails once passing needs, too, must be refused.
  Status check_memory();

 private:
  using Moment = std::chrono::steady_clock::time_point;

  Result<Reservation> join(Limit limit, QueueLength& queue, Reservation memory);
  std::size_t tight_bytes() const { return of(Limit::memory) / 4 * 3; }
  std::size_t full_bytes() const { return of(Limit::memory) / 10 * 9; }
  std::pair<Reservation, std::size_t> promise(std::size_t bytes);
  Result<Reservation> set_aside(std::size_t bytes, std::size_t ceiling);
  std::size_t measure(std::size_t wanted);
  std::size_t recent_bytes();

  Monitor nobody_;
  Monitor* monitor_;
  std::array<std::size_t, kLimitNames.size()> limits_;
  HeldFrames held_frames_{of(Limit::memory) / 8};
  Shedder shedder_;
  std::atomic<std::size_t> freed_ = 0;
  QueueLength queries_ = 0;
  std::atomic<std::size_t> reserved_ = 0;
  std::atomic<std::size_t> reserved_for_caches_ = 0;
  std::atomic<std::size_t> resident_ = 0;
  std::atomic<Moment> next_measurement_;
  std::atomic<Moment> next_return_;
};

/// What an entity and a cell take, with their share of the caches and frames that come later.
inline constexpr std::size_t kBytesPerEntity = 2'048;
inline constexpr std::size_t kBytesPerCell = 16;

}  // namespace prowl
