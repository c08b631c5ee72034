// How a runtime counts its worlds' caches, and sheds them.
#include "runtime/queries/indexer.h"
#include "runtime/runtime.h"

namespace prowl {

std::vector<std::shared_ptr<HostedWorld>> Runtime::running_worlds() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<HostedWorld>> running;
  running.reserve(worlds_.size());
  for (const auto& [id, entry] : worlds_) {
    if (entry) running.push_back(*entry);
  }
  return running;
}

MemoryUse Runtime::memory_use() const {
  MemoryUse total;
  for (const auto& world : running_worlds()) {
    const MemoryUse use = world->memory_use();
    total.frames += use.frames;
    total.first_grids += use.first_grids;
    total.events += use.events;
    total.past += use.past;
  }
  return total;
}

Caches Runtime::caches() {
  const auto in_every_world = [this](std::size_t (HostedWorld::*shed)()) {
    return [this, shed] {
      std::size_t bytes = 0;
      for (const auto& world : running_worlds()) bytes += std::invoke(shed, *world);
      return bytes;
    };
  };
  const auto count = [this] {
    const MemoryUse use = memory_use();
    return use.frames + use.first_grids + use.past + index_bytes();
  };
  return {count, in_every_world(&HostedWorld::shed_frames),
          in_every_world(&HostedWorld::shed_layers), in_every_world(&HostedWorld::shed_past)};
}

void Runtime::watch_memory() {
  constexpr std::chrono::seconds kSweepPause{5};
  capacity_.shed_if_tight();
  if (TimePoint::clock::now() < swept_at_ + kSweepPause) return;
  swept_at_ = TimePoint::clock::now();
  for (const auto& world : running_worlds()) world->drop_unused_replay();
}

}  // namespace prowl
