#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/threads/executors.h"

namespace prowl {

/// A thread that runs a task again and again, with a pause before each run, until it is destroyed.
class Repeater {
 public:
  Repeater(std::chrono::milliseconds pause, Task task)
      : thread_([this, pause, task = std::move(task)](const std::stop_token& stop) {
          while (rest(stop, pause)) task();
        }) {}

  /// Cuts the next pause short. Any thread may call it.
  void wake() {
    const std::scoped_lock lock(mutex_);
    is_woken_ = true;
    woken_.notify_one();
  }

 private:
  bool rest(const std::stop_token& stop, std::chrono::milliseconds pause) {
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, pause, [this] { return std::exchange(is_woken_, false); });
    return !stop.stop_requested();
  }

  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool is_woken_ = false;
  std::jthread thread_;
};

}  // namespace prowl
