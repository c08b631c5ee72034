#include "runtime/queries/world_layers.h"

#include <algorithm>

#include "path/pathfinder.h"

namespace prowl {
namespace {

/// A new mover's short query may be all that it ever asks, and is not worth a layer.
constexpr int kStepsOfShortQuery = 64;
constexpr std::uint64_t kExpansionsOfShortQuery = 1'024;

bool is_short(const Grid& grid, const PathQuery& query) {
  if (grid.bounds().area() <= 4 * Indexer::kSmallMap || query.max_expansions ||
      query.goals.size() != 1)
    return false;
  const Goal& goal = query.goals[0];
  const Cell cell = goal.area.empty() ? goal.cell : goal.area[0].origin;
  return grid.bounds().contains(query.start) && grid.bounds().contains(cell) &&
         grid.steps_between(query.start, cell) <= kStepsOfShortQuery;
}

}  // namespace

void WorldLayers::note_grid(const std::shared_ptr<const Grid>& grid) {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<const Grid> before = std::exchange(grid_, grid);
  if (before == grid) return;
  if (before != nullptr && grid->revision() <= before->revision()) {
    entries_.clear();  // it was restored, so a revision's number may now mean another map
    doors_ = {};
  } else if (before != nullptr && !doors_.note(*before, *grid)) {
    return;
  }
  ++era_;
  edited_ = TimePoint::clock::now();
}

std::size_t WorldLayers::shed() {
  std::vector<Entry> dropped;  // freed outside the lock
  std::size_t bytes = 0;
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.prepared != nullptr) bytes += entry.prepared->layer->bytes();
    // A build that was given up on is not tried again until the map changes.
    if (entry.index != nullptr && entry.index->kind() != PathIndex::Kind::nothing) {
      bytes += entry.index->bytes();
      entry.served_in = era_ - 1;
    }
    dropped.push_back(std::exchange(entry, {.mover = entry.mover, .served_in = entry.served_in}));
  }
  return bytes;
}

void WorldLayers::call_at(TimePoint when) {
  if (call_ && *call_ <= when) return;
  call_ = when;
  indexer_.call_on(weak_from_this(), when);
}

WorldLayers::Entry& WorldLayers::entry_for(const Mover& mover) {
  const auto entry = std::ranges::find(entries_, mover, &Entry::mover);
  if (entry != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, entry);
  } else {
    entries_.push_front({mover});
    if (entries_.size() > kMaxMovers) entries_.pop_back();
    if (mover != Mover()) call_at(TimePoint::clock::now() + indexer_.options_.layer_lifetime);
  }
  entries_.front().is_used = true;
  return entries_.front();
}

// The work is done outside the lock, which the world's strand takes too.
std::shared_ptr<const WorldLayers::Prepared> WorldLayers::prepare(
    const std::shared_ptr<const Grid>& grid, const Mover& mover, bool may_wait,
    SearchMeter& meter) {
  std::unique_lock lock(mutex_);
  if (may_wait && std::ranges::count(entries_, mover, &Entry::mover) == 0) {
    entry_for(mover);
    return nullptr;
  }
  const Entry& known = entry_for(mover);
  std::shared_ptr<const Prepared> earlier = known.prepared;
  const bool is_current = earlier != nullptr && earlier->layer->grid() == grid;
  if (is_current && known.is_fitted) return earlier;
  const std::shared_ptr<const PathIndex> index = known.index;
  lock.unlock();

  std::shared_ptr<const MoverLayer> layer = is_current ? earlier->layer : nullptr;
  if (!is_current) {
    const std::size_t most =
        chunks_under(grid->bounds(), grid->bounds()).area() * Layer::kBytesPerChunk;
    const bool is_new = earlier == nullptr && mover != Mover();
    const Reservation room = is_new ? indexer_.make_room(most) : nullptr;
    if (is_new && room == nullptr) return nullptr;
    const auto note_work = [&](std::size_t chunks) {
      meter.step(static_cast<std::int64_t>(chunks) * kStepsPerChunk);
    };
    layer = indexer_.counted(std::make_unique<MoverLayer>(
        grid, mover, earlier != nullptr ? earlier->layer.get() : nullptr, note_work));
  }
  auto prepared = std::make_shared<const Prepared>(Prepared{
      layer, earlier != nullptr
                 ? FittedIndex(index, layer->mover(), earlier->index, *earlier->layer->grid())
                 : FittedIndex(index, layer->mover())});

  lock.lock();
  Entry& entry = entry_for(mover);
  if (entry.prepared == nullptr || entry.prepared->layer->grid()->revision() <= grid->revision()) {
    entry.prepared = prepared;
    entry.is_fitted = entry.index == index;
  }
  return prepared;
}

Result<Path> WorldLayers::find_path(Pathfinder& pathfinder, const std::shared_ptr<const Grid>& grid,
                                    const PathQuery& query) {
  const MoverGrid bare = PROWL_TRY(MoverGrid::create(*grid, query.mover).at("mover"));
  const Mover mover = bare.essentials();
  auto prepared =
      prepare(grid, mover, !bare.is_on_foot() && is_short(*grid, query), pathfinder.meter());
  if (prepared == nullptr && is_short(*grid, query)) {
    PathQuery brief = query;
    brief.max_expansions = kExpansionsOfShortQuery;
    Result<Path> path = pathfinder.find(bare, brief);
    if (!path || (path->status == PathStatus::found && path->expansions < kExpansionsOfShortQuery))
      return path;
    prepared = prepare(grid, mover, false, pathfinder.meter());
  }
  if (prepared == nullptr) return pathfinder.find(bare, query);

  const FittedIndex& index = prepared->index;
  Result<Path> path = pathfinder.find(prepared->layer->mover(), query, &index);
  if (path && may_use_index(query) && path->expansions > 0 &&
      (index.get() == nullptr ||
       (path->algorithm == Algorithm::index && !index.spoiled().empty()))) {
    note_miss(*grid, mover);
  }
  return path;
}

void WorldLayers::note_miss(const Grid& grid, const Mover& mover) {
  if (indexer_.options_.max_index_memory == 0 || grid.bounds().area() <= Indexer::kSmallMap) return;
  const std::scoped_lock lock(mutex_);
  Entry& entry = entry_for(mover);
  // Doors begin no new era, but enough of them can spoil an index.
  const bool is_outgrown = entry.index != nullptr && entry.is_fitted &&
                           entry.prepared->layer->grid() == grid_ &&
                           entry.prepared->index.get() == nullptr;
  if (entry.wants_index || (entry.served_in == era_ && !is_outgrown)) return;
  if (auto shared = indexer_.find(*grid_, mover); shared != nullptr && entry.index == nullptr) {
    entry.index = std::move(shared);
    entry.is_fitted = false;
    entry.served_in = era_;
    return;
  }
  entry.wants_index = true;
  call_at(TimePoint::clock::now());
}

std::optional<WorldLayers::Job> WorldLayers::next_job() {
  std::list<Entry> unused;  // freed outside the lock
  const std::scoped_lock lock(mutex_);
  const TimePoint now = TimePoint::clock::now();
  if (call_ > now) return std::nullopt;
  call_.reset();
  const auto lifetime = indexer_.options_.layer_lifetime;
  if (now >= swept_ + lifetime) {
    swept_ = now;
    for (auto entry = entries_.begin(); entry != entries_.end();) {
      const auto looked_at = entry++;
      if (!std::exchange(looked_at->is_used, false) && looked_at->mover != Mover())
        unused.splice(unused.end(), entries_, looked_at);
    }
  }
  std::optional<Job> job;
  for (const Entry& entry : entries_) {
    if (entry.mover != Mover()) call_at(swept_ + lifetime);
    if (!entry.wants_index || entry.prepared == nullptr) continue;
    const bool is_rebuild = entry.served_in.has_value();
    const TimePoint due =
        is_rebuild ? std::max(edited_ + indexer_.options_.index_delay, indexer_.rested_) : now;
    if (due > now || job) {
      call_at(due);
    } else {
      job = {entry.mover, grid_, entry.prepared->layer, doors_, era_, is_rebuild};
    }
  }
  return job;
}

void WorldLayers::attend(const std::weak_ptr<WorldLayers>& weak) {
  std::shared_ptr<WorldLayers> world = weak.lock();
  const std::optional<Job> job = world != nullptr ? world->next_job() : std::nullopt;
  if (!job) return;
  Indexer& indexer = world->indexer_;
  world = nullptr;  // so that the build stops if it is deleted

  const auto before = thread_cpu_time();
  const auto layer_on = [&](const std::shared_ptr<const Grid>& grid) {
    return job->layer->grid() == grid
               ? job->layer
               : indexer.counted(std::make_unique<MoverLayer>(grid, job->mover, job->layer.get()));
  };
  const std::shared_ptr<const MoverLayer> current = layer_on(job->grid);
  std::shared_ptr<const MoverLayer> layer = layer_on(job->doors.opened(job->grid));
  // What is open to feet may be shut to this mover, or too much may be shut now.
  if (FittedIndex(std::make_shared<PathIndex>(layer), current->mover()).get() == nullptr)
    layer = current;
  Indexer::IndexPtr index = indexer.find(*layer->grid(), job->mover);
  if (index == nullptr) index = indexer.build(layer, weak);
  if (job->is_rebuild)
    indexer.rested_ =
        TimePoint::clock::now() + ((thread_cpu_time() - before) * Indexer::kRestPerWork);
  if (const auto still = weak.lock()) still->receive(*job, std::move(index));
}

// With no index, the server had no room. The world then asks again, as after an edit.
void WorldLayers::receive(const Job& job, std::shared_ptr<const PathIndex> index) {
  const std::scoped_lock lock(mutex_);
  const auto entry = std::ranges::find(entries_, job.mover, &Entry::mover);
  if (entry == entries_.end()) return;
  entry->wants_index = false;
  entry->served_in = index != nullptr ? job.era : job.era - 1;
  if (index == nullptr) {
    edited_ = TimePoint::clock::now();
    return;
  }
  entry->index.swap(index);  // the old one is freed outside the lock
  entry->is_fitted = false;
}

}  // namespace prowl
