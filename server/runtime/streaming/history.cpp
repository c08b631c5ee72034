#include "runtime/streaming/history.h"

#include <utility>

namespace prowl {

void History::push(FramePtr frame, bool is_memory_tight) {
  const std::size_t bytes = frame->bytes();
  const std::scoped_lock lock(mutex_);
  delta_bytes_ += bytes;
  deltas_.push_back({std::move(frame), bytes});
  trim_to(is_memory_tight ? kMaxBytesWhenTight : kMaxBytes);
}

FramePtr History::find(Tick tick) const {
  const std::scoped_lock lock(mutex_);
  if (deltas_.empty()) return nullptr;
  const Tick first = deltas_.front().frame->tick;
  return tick >= first && tick - first < deltas_.size() ? deltas_[tick - first].frame : nullptr;
}

void History::set_keyframe(FramePtr frame) {
  const std::size_t bytes = frame != nullptr ? frame->bytes() : 0;
  const std::scoped_lock lock(mutex_);
  keyframe_ = {std::move(frame), bytes};
}

FramePtr History::keyframe() const {
  const std::scoped_lock lock(mutex_);
  return keyframe_.frame;
}

std::size_t History::bytes() const {
  const std::scoped_lock lock(mutex_);
  return delta_bytes_ + keyframe_.bytes;
}

std::size_t History::shed() {
  const std::scoped_lock lock(mutex_);
  const std::size_t before = delta_bytes_ + std::exchange(keyframe_, {}).bytes;
  trim_to(kMaxBytesWhenTight);
  return before - delta_bytes_;
}

void History::trim_to(std::size_t max_bytes) {
  while (deltas_.size() > 1 && (deltas_.size() > max_ticks_ || delta_bytes_ > max_bytes)) {
    delta_bytes_ -= deltas_.front().bytes;
    deltas_.pop_front();
  }
}

}  // namespace prowl
