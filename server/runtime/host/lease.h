#pragma once

#include <atomic>
#include <string_view>

#include "runtime/threads/executors.h"

namespace prowl {

inline constexpr std::string_view kLeaseEnded = "its node could not renew its lease";

/// Until when a server may run its worlds. Once anyone has seen it end, it cannot be extended.
/// Thread-safe.
class Lease {
 public:
  explicit Lease(TimePoint end) : end_(end) {}

  bool is_held() {
    TimePoint end = end_;
    const TimePoint now = TimePoint::clock::now();
    while (end <= now && !end_.compare_exchange_weak(end, TimePoint::min())) {
    }
    return end > now;
  }

  /// Call it from one thread. False means that it is too late.
  bool extend(TimePoint later) {
    TimePoint end = end_;
    return end > TimePoint::clock::now() && end_.compare_exchange_strong(end, later);
  }

 private:
  std::atomic<TimePoint> end_;
};

}  // namespace prowl
