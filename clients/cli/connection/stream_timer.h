#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "cpp/client.h"
#include "runtime/threads/repeater.h"

namespace prowl::cli {

/// How long a command waits for each answer. With none, it waits for as long as it takes.
using Timeout = std::optional<std::chrono::milliseconds>;

/// Adds the remedy to an error that is a timeout. Other errors pass unchanged.
Error explain_timeout(Error error);

/// Cancels a stream when a single wait on it takes too long. gRPC has deadlines only for whole
/// calls.
class StreamTimer {
 public:
  /// `may_be_quiet` is asked, on the timer's thread, before a stream that has answered once is
  /// given up. If it says yes, the wait starts again.
  StreamTimer(Timeout timeout, Task cancel, std::function<bool()> may_be_quiet = {});

  template <class Wait>
  auto time(Wait wait) {
    waiting_since_ = TimePoint::clock::now();
    auto result = wait();
    waiting_since_ = TimePoint::max();
    has_answered_ = true;
    return result;
  }

  /// Times the end of the stream, and says so if that was the timer's doing.
  template <class Finish>
  auto finish(Finish finish) {
    auto result = time(finish);
    if (!result && has_expired_)
      result = failure(Code::deadline_exceeded, "the server went silent");
    return result;
  }

 private:
  std::atomic<TimePoint> waiting_since_ = TimePoint::max();
  std::atomic<bool> has_answered_ = false;
  std::atomic<bool> has_expired_ = false;
  std::optional<Repeater> thread_;
};

/// A stream of any kind, with a timer on each wait. One thread uses it; any may cancel it.
template <class Stream>
class Timed {
 public:
  Timed(std::unique_ptr<Stream> stream, Timeout timeout, std::function<bool()> may_be_quiet = {})
      : stream_(std::move(stream)),
        timer_(timeout, [this] { cancel(); }, std::move(may_be_quiet)) {}

  bool read(auto& response) {
    return timer_.time([&] { return stream_->read(response); });
  }
  bool write(const auto& request) {
    return timer_.time([&] { return stream_->write(request); });
  }
  auto finish() {
    return timer_.finish([&] { return stream_->finish(); });
  }
  void cancel() { stream_->cancel(); }

  /// Why it ended before it should have.
  Error cut_short() {
    const Status status = finish();
    return status ? failure(Code::unavailable, "the server ended the stream early")
                  : status.error();
  }

 private:
  std::unique_ptr<Stream> stream_;
  StreamTimer timer_;
};

}  // namespace prowl::cli
