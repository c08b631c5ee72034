#include "cli/connection/stream_timer.h"

namespace prowl::cli {

Error explain_timeout(Error error) {
  if (error.code != Code::deadline_exceeded) return error;
  return failure(error.code, "{}; to wait longer, give --timeout or set PROWL_TIMEOUT",
                 error.message);
}

StreamTimer::StreamTimer(Timeout timeout, Task cancel, std::function<bool()> may_be_quiet) {
  if (!timeout) return;
  constexpr std::chrono::milliseconds kPause{50};
  thread_.emplace(
      kPause, [this, timeout, cancel = std::move(cancel), may_be_quiet = std::move(may_be_quiet)] {
        TimePoint since = waiting_since_;
        if (has_expired_ || since > TimePoint::clock::now() - *timeout) return;
        if (has_answered_ && may_be_quiet && may_be_quiet()) {
          waiting_since_.compare_exchange_strong(since, TimePoint::clock::now());
        } else if (since == waiting_since_.load()) {
          has_expired_ = true;
          cancel();
        }
      });
}

}  // namespace prowl::cli
