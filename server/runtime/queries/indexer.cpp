#include "runtime/queries/indexer.h"

#include <algorithm>
#include <new>

#include "runtime/queries/world_layers.h"

namespace prowl {
namespace {

constexpr int kLowestPriority = 19;
constexpr std::int64_t kStepsBetweenChecks = 20'000;
/// No index takes more, however much is allowed.
constexpr std::size_t kMostBytesPerCell = 512;
/// All layers and indexes together take at most this part of `max_memory`.
constexpr std::size_t kPartOfMemory = 4;

}  // namespace

Indexer::Indexer(const RuntimeOptions& options, Capacity& capacity)
    : options_{.max_index_memory = options.max_index_memory,
               .max_index_time = options.max_index_time,
               .index_delay = options.index_delay,
               .layer_lifetime = options.layer_lifetime},
      capacity_(capacity),
      thread_(1, {.niceness = kLowestPriority}),
      strand_(thread_) {}

Indexer::~Indexer() {
  is_stopping_ = true;
  strand_.post([this] { strand_.cancel_alarm(); });
  thread_.join();
}

Reservation Indexer::make_room(std::size_t more) {
  return bytes() + more > capacity_.of(Limit::memory) / kPartOfMemory
             ? nullptr
             : capacity_.reserve_for_cache(more);
}

Indexer::IndexPtr Indexer::find(const Grid& grid, const Mover& mover) {
  const std::scoped_lock lock(mutex_);
  for (auto [entry, end] = shared_.equal_range(&grid); entry != end; ++entry) {
    IndexPtr index = entry->second.lock();
    if (index != nullptr && index->layer().mover().essentials() == mover) return index;
  }
  return nullptr;
}

void Indexer::call_on(std::weak_ptr<WorldLayers> world, TimePoint when) {
  strand_.post([this, world = std::move(world), when] {
    waiting_.emplace(when, world);
    serve_next();
  });
}

void Indexer::serve_next() {
  if (is_stopping_ || waiting_.empty()) return;
  if (waiting_.begin()->first <= TimePoint::clock::now()) {
    WorldLayers::attend(waiting_.extract(waiting_.begin()).mapped());
  }
  if (!waiting_.empty()) strand_.set_alarm(waiting_.begin()->first, [this] { serve_next(); });
}

Indexer::IndexPtr Indexer::build(const std::shared_ptr<const MoverLayer>& layer,
                                 const std::weak_ptr<WorldLayers>& world) {
  const Grid& grid = *layer->grid();
  const std::size_t budget =
      std::min({options_.max_index_memory, capacity_.of(Limit::memory) / kPartOfMemory,
                grid.bounds().area() * kMostBytesPerCell});
  const Reservation room = make_room(budget);
  if (room == nullptr) return nullptr;

  const auto began = thread_cpu_time();
  bool is_unwanted = false;
  const auto watch = [&](std::int64_t) -> Result<std::int64_t> {
    is_unwanted = is_stopping_ || world.expired() || capacity_.is_memory_tight();
    if (is_unwanted || thread_cpu_time() - began > options_.max_index_time)
      return Error{Code::cancelled};
    return kStepsBetweenChecks;
  };
  auto made = std::make_unique<PathIndex>(layer);
  SearchMeter meter;
  try {
    std::ignore = meter.run(watch, [&] {
      *made = PathIndex::build(layer, budget, meter);
      return Status();
    });
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  const bool is_built = made->kind() != PathIndex::Kind::nothing;
  capacity_.monitor().note_index(is_built, thread_cpu_time() - began);
  if (!is_built && is_unwanted) return nullptr;

  IndexPtr index = counted(std::move(made));
  const std::scoped_lock lock(mutex_);
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  shared_.emplace(&grid, index);
  return index;
}

}  // namespace prowl
