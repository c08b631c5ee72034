#pragma once

#include <optional>

#include "runtime/persistence/log_writer.h"

namespace prowl {

/// Tells the log writer, if there is one, how long the work in its scope took.
class WorkTimer {
 public:
  explicit WorkTimer(std::optional<LogWriter>& log_writer) : log_writer_(log_writer) {}
  ~WorkTimer() {
    if (log_writer_) log_writer_->add_work(TimePoint::clock::now() - began_);
  }

 private:
  std::optional<LogWriter>& log_writer_;
  TimePoint began_ = TimePoint::clock::now();
};

}  // namespace prowl
