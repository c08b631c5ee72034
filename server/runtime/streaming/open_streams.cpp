#include "runtime/streaming/open_streams.h"

namespace prowl {

void OpenStreams::add(const std::shared_ptr<Drainable>& stream) {
  std::unique_lock lock(mutex_);
  streams_.insert(stream);
  if (!draining_) return;
  lock.unlock();
  stream->drain();
}

void OpenStreams::remove(const std::shared_ptr<Drainable>& stream) {
  const std::scoped_lock lock(mutex_);
  streams_.erase(stream);
}

void OpenStreams::drain() {
  std::unique_lock lock(mutex_);
  draining_ = true;
  const auto streams = streams_;
  lock.unlock();
  for (const auto& stream : streams) stream->drain();
}

void OpenStreams::check_callers() {
  std::unique_lock lock(mutex_);
  const auto streams = streams_;
  lock.unlock();
  for (const auto& stream : streams) stream->check_caller();
}

}  // namespace prowl
