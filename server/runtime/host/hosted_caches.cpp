// What a hosted world keeps beside its state, and how it gives that up when memory is short.
#include "grid/layer/layer.h"
#include "runtime/host/hosted_world.h"
#include "runtime/interest/area_feed.h"
#include "runtime/queries/world_layers.h"
#include "runtime/rewind/past.h"

namespace prowl {

MemoryUse HostedWorld::memory_use() const {
  return {.frames = history_.bytes() + areas_->bytes(),
          .first_grids = first_grid_bytes(),
          .events = events_->bytes(),
          .past = past_.bytes() + rewinder_->bytes()};
}

std::size_t HostedWorld::shed_frames() {
  return history_.shed() + areas_->shed() + rewinder_->shed();
}

std::size_t HostedWorld::shed_past() { return past_.shed(); }

void HostedWorld::drop_unused_replay() { rewinder_->shed(Rewinder::kLifetime); }

std::size_t HostedWorld::shed_layers() {
  const std::size_t grid_bytes = first_grid_bytes();
  std::shared_ptr<const Grid> unused;  // freed outside the lock
  if (grid_bytes > 0) {
    const std::scoped_lock lock(mutex_);
    unused.swap(first_grid_);
  }
  return grid_bytes + layers_->shed();
}

// Only the chunks that edits have replaced cost anything.
std::size_t HostedWorld::first_grid_bytes() const {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Grid> first = first_grid_;
  const std::shared_ptr<const Grid> current = view_->grid();
  lock.unlock();
  if (first == nullptr || first == current) return 0;
  return first->layer().chunks_apart_from(current->layer()) * Layer::kBytesPerChunk;
}

}  // namespace prowl
