#pragma once

#include <chrono>
#include <cstdint>

#include "runtime/threads/executors.h"

namespace prowl {

/// When a real-time world's ticks are due. Each is reckoned from the start, so errors never add up.
class Schedule {
 public:
  /// A world that is further behind than this gives up the lost time.
  static constexpr int kMaxCatchUp = 4;

  Schedule(int tick_rate, TimePoint start, double time_scale = 1)
      : tick_rate_(tick_rate), time_scale_(time_scale), start_(start) {}

  TimePoint due() const { return time_of(next_); }

  /// Notes that the tick that was due begins at `now`. Says if that is a whole period late.
  bool begin_tick(TimePoint now) {
    const bool is_late = now >= time_of(next_ + 1);
    if (now >= time_of(next_ + kMaxCatchUp + 1)) {
      start_ = now;
      next_ = 0;
    }
    ++next_;
    return is_late;
  }

 private:
  TimePoint time_of(std::int64_t tick) const {
    using std::chrono::nanoseconds;
    using std::chrono::seconds;
    const nanoseconds game_time =
        seconds(tick / tick_rate_) + nanoseconds(seconds(tick % tick_rate_)) / tick_rate_;
    return start_ + std::chrono::round<nanoseconds>(game_time / time_scale_);
  }

  int tick_rate_;
  double time_scale_;
  TimePoint start_;
  std::int64_t next_ = 1;
};

}  // namespace prowl
