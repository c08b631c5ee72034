#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/persistence/storage_stats.h"
#include "runtime/threads/executors.h"
#include "store/store.h"

namespace prowl {

/// A store behind a thread that commits, in one transaction, all that arrived during the last.
/// Thread-safe.
class Storage {
 public:
  using Done = std::function<void(const Status&)>;

  Storage(std::shared_ptr<Store> store, std::chrono::milliseconds retry_pause);

  /// Both functions are called on its thread. A write fails only if it fails by itself.
  void write(std::function<StoreWrite()> prepare, Done done);
  Status write_and_wait(StoreWrite change);

  /// Calls `read(store)` between two commits.
  template <class Read>
  auto read(Read read) {
    const std::scoped_lock lock(store_mutex_);
    return read(*store_);
  }

  /// Runs a task on its thread after the pause, unless it stops first.
  void retry_later(Task task);

  /// Waits for the writes in hand. Later ones are never made.
  void stop();

  StorageStats stats() const;

 private:
  struct Job {
    std::function<StoreWrite()> prepare;
    Done done;
  };

  void commit_waiting();
  Status commit(std::span<const StoreWrite> writes);

  const std::chrono::milliseconds retry_pause_;
  std::mutex store_mutex_;
  const std::shared_ptr<Store> store_;

  mutable std::mutex mutex_;
  std::vector<Job> waiting_;
  StorageStats stats_;

  // The thread's own.
  std::vector<Task> retries_;
  bool is_stopping_ = false;

  Pool thread_{1};
  Strand strand_{thread_};
};

}  // namespace prowl
