#pragma once

#include <deque>
#include <mutex>

#include "runtime/streaming/published_frame.h"

namespace prowl {

/// The frames that all of a world's subscribers read from: its latest deltas, and a keyframe of the
/// world as it stands. The deltas are bounded in ticks and in bytes, and the very latest is always
/// there. Thread-safe.
class History {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20U;
  static constexpr std::size_t kMaxBytesWhenTight = std::size_t{256} << 10U;

  explicit History(std::size_t max_ticks) : max_ticks_(max_ticks) {}

  /// Takes the frame that follows the last.
  void push(FramePtr frame, bool is_memory_tight = false);
  /// Null if it is gone, or yet to come.
  FramePtr find(Tick tick) const;

  /// Call it with null whenever the world changes.
  void set_keyframe(FramePtr frame);
  /// Null if there is none, or it has been shed.
  FramePtr keyframe() const;

  std::size_t bytes() const;
  /// Drops the keyframe, and the deltas past `kMaxBytesWhenTight`. Gives their bytes.
  std::size_t shed();

 private:
  struct Entry {
    FramePtr frame;
    std::size_t bytes = 0;
  };

  void trim_to(std::size_t max_bytes);

  const std::size_t max_ticks_;
  mutable std::mutex mutex_;
  std::deque<Entry> deltas_;
  std::size_t delta_bytes_ = 0;
  Entry keyframe_;
};

}  // namespace prowl
