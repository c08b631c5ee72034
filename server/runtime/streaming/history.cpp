#include "runtime/streaming/history.h"

namespace prowl {

void History::push(FramePtr frame, bool is_memory_tight) {
  const std::size_t max_bytes = is_memory_tight ? kMaxBytesWhenTight : kMaxBytes;
  const std::size_t bytes = frame->bytes();
  bytes_ += bytes;
  entries_.push_back({std::move(frame), bytes});
  while (entries_.size() > 1 && (entries_.size() > max_ticks_ || bytes_ > max_bytes)) {
    bytes_ -= entries_.front().bytes;
    entries_.pop_front();
  }
}

FramePtr History::find(Tick tick) const {
  if (entries_.empty()) return nullptr;
  const Tick first = entries_.front().frame->tick;
  return tick >= first && tick - first < entries_.size() ? entries_[tick - first].frame : nullptr;
}

}  // namespace prowl
