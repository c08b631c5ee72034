// Asio's pools, strands and timers, behind headers that are quick to compile.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "base/parallel.h"

namespace prowl {

using Task = std::function<void()>;
using TimePoint = std::chrono::steady_clock::time_point;

/// Threads that run tasks in the order posted.
class Pool final : public ParallelFor {
 public:
  explicit Pool(int threads);
  ~Pool() override;

  int threads() const { return threads_; }
  void post(Task task);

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
