// Asio's pools, strands and timers, behind headers that are quick to compile.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "base/parallel.h"

namespace prowl {

using Task = std::function<void()>;
using TimePoint = std::chrono::steady_clock::time_point;

/// What the calling thread has used.
std::chrono::nanoseconds thread_cpu_time();

struct PoolOptions {
  int niceness = 0;  ///< Added to the threads' own, so that they yield to others.
  /// Gives strands that have lately been slow a second set of threads to share. However many of
  /// them there are, the quick strands then wait only for the system's scheduler.
  bool has_slow_lane = false;
  const char* name = nullptr;  ///< A literal of up to 15 letters, which `top -H` shows.
};

/// Threads that run tasks in the order posted.
class Pool final : public ParallelFor {
 public:
  explicit Pool(int threads, const PoolOptions& options = {});
  ~Pool() override;

  int threads() const { return threads_; }
  void post(Task task);
  /// Runs the task once it has had a turn in each lane.
  void post_through_lanes(Task task);

  /// The caller works through the loop too, so this is safe from one of the pool's own tasks, and
  /// waits only for ranges that another thread has begun.
  void run(std::size_t count, std::size_t grain, const Body& body) override;

  /// Waits until no task is left, and ends the threads.
  void join();

 private:
  friend class Strand;
  struct State;

  int threads_;
  std::unique_ptr<State> state_;
};

/// Runs tasks on a pool, one at a time and in order. It must not outlive the pool.
class Strand {
 public:
  /// A strand is slow for `kSlowFor` after it has kept a thread for `kSlowTurn` of CPU time.
  static constexpr std::chrono::milliseconds kSlowTurn{10};
  static constexpr std::chrono::seconds kSlowFor{5};

  explicit Strand(Pool& pool);
  ~Strand();

  void post(Task task);

  // These two are called from the strand's own tasks.

  /// Runs `task` at `time`, in place of any earlier alarm.
  void set_alarm(TimePoint time, Task task);
  void cancel_alarm();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace prowl
