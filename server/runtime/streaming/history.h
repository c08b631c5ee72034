#pragma once

#include <deque>

#include "runtime/streaming/published_frame.h"

namespace prowl {

/// A world's latest frames, which all its subscribers read from. It is bounded in ticks and in
/// bytes, and always has the very latest.
class History {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;
  static constexpr std::size_t kMaxBytesWhenTight = std::size_t{256} << 10U;

  explicit History(std::size_t max_ticks) : max_ticks_(max_ticks) {}

  /// Takes the frame that follows the last.
  void push(FramePtr frame, bool is_memory_tight = false);

  /// Null if it is gone, or yet to come.
  FramePtr find(Tick tick) const;

 private:
  struct Entry {
    FramePtr frame;
    std::size_t bytes = 0;
  };

  std::size_t max_ticks_;
  std::size_t bytes_ = 0;
  std::deque<Entry> entries_;
};

}  // namespace prowl
