#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/threads/repeater.h"

namespace prowl {

/// Asks each part of a server for a sign of life, again and again, and knows which has given none
/// for too long. Thread-safe.
class Watchdog {
 public:
  struct Part {
    std::string name;  ///< As in "no answer from the tick threads".
    /// Has the part call `answer`, on any thread. A part is asked again only once it has answered.
    std::function<void(Task answer)> ask;
    bool may_be_busy = false;  ///< Whether its proper work can keep it for minutes.
  };

  /// `on_change` is called on the watchdog's thread, whenever `trouble` has changed.
  Watchdog(std::vector<Part> parts, std::chrono::duration<double> patience, Task on_change);

  /// Why a new caller would not be served, or empty.
  std::string trouble() const;
  /// Whether a part has been silent for so long that only a restart is likely to help.
  bool is_stuck() const;

  /// Asks no more, so that the parts may go. Call it from one thread.
  void stop() { thread_.reset(); }

 private:
  /// When the question that is still open was asked.
  using AskedAt = std::atomic<TimePoint>;
  struct Watched {
    Part part;
    std::shared_ptr<AskedAt> asked_at;
  };

  static bool is_silent(const Watched& watched, std::chrono::duration<double> time);
  void run_round();

  const std::chrono::duration<double> patience_;
  const Task on_change_;
  std::vector<Watched> parts_;
  std::atomic<bool> has_descriptors_ = true;
  std::string reported_;  // the thread's own
  std::optional<Repeater> thread_;
};

}  // namespace prowl
