#include "runtime/history.h"

#include <span>

namespace prowl {
namespace {

std::size_t bytes_of(const Frame& frame) {
  std::size_t bytes = std::span(frame.left).size_bytes() + std::span(frame.entered).size_bytes() +
                      std::span(frame.moves).size_bytes() + std::span(frame.decisions).size_bytes();
  for (const AppliedEdit& applied : frame.edits) {
    bytes += sizeof applied + (applied.edit.size() * sizeof(Terrain));
  }
  return bytes;
}

}  // namespace

void History::push(FramePtr frame) {
  bytes_ += bytes_of(*frame);
  frames_.push_back(std::move(frame));
  while (frames_.size() > 1 && (frames_.size() > max_ticks_ || bytes_ > kMaxBytes)) {
    bytes_ -= bytes_of(*frames_.front());
    frames_.pop_front();
  }
}

FramePtr History::find(Tick tick) const {
  if (frames_.empty() || tick < frames_.front()->tick || tick > frames_.back()->tick) {
    return nullptr;
  }
  return frames_[tick - frames_.front()->tick];
}

}  // namespace prowl
