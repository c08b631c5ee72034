#include "runtime/rewind/replayer.h"

#include "runtime/rewind/snapshot_size.h"
#include "sim/snapshot.h"

namespace prowl {

Tick Replayer::ticks_to(const Reel& reel, Tick goal) const {
  const Tick at = world_ && world_->current_tick() <= goal ? world_->current_tick() : 0;
  return goal - std::max(at, checkpoint_for(reel, goal).tick);
}

Status Replayer::step_toward(const Reel& reel, Tick goal) {
  while (!bookmarks_.empty() && bookmarks_.begin()->first < reel.earliest()) {
    bookmark_bytes_ -= bookmarks_.begin()->second.bytes;
    bookmarks_.erase(bookmarks_.begin());
  }
  const Checkpoint& nearest = checkpoint_for(reel, goal);
  const Tick at = world_ ? world_->current_tick() : 0;
  if (!world_ || at > goal || at < reel.earliest() || at + kMinGap < nearest.tick)
    return restore(nearest);
  if (at < goal) PROWL_TRY(advance(reel, goal));
  return {};
}

const Checkpoint& Replayer::checkpoint_for(const Reel& reel, Tick tick) const {
  const Checkpoint& of_world = reel.checkpoint_for(tick);
  const auto later = bookmarks_.upper_bound(tick);
  if (later == bookmarks_.begin() || std::prev(later)->first <= of_world.tick) return of_world;
  return std::prev(later)->second;
}

Status Replayer::restore(const Checkpoint& checkpoint) {
  world_.reset();
  const Snapshot& snapshot = *checkpoint.snapshot;
  const Reservation room = PROWL_TRY(capacity_.borrow(snapshot.entities.size() * kBytesPerEntity));
  world_.emplace(PROWL_TRY(World::restore(snapshot, snapshot.settings.max_entities)));
  return {};
}

Result<const Frame*> Replayer::advance(const Reel& reel, Tick goal) {
  Result<const Frame*> frame = run_tick(reel);
  if (!frame) {
    const Tick tick = world_->current_tick();
    world_.reset();
    return failure(Code::internal, "the replay went wrong by tick {}: {}", tick,
                   frame.error().message);
  }
  const Tick now = world_->current_tick();
  const Checkpoint& behind = checkpoint_for(reel, now);
  if (now - behind.tick >= std::max(kMinGap, (goal - now) / 2)) add_bookmark(behind.bytes, goal);
  return frame;
}

Result<const Frame*> Replayer::run_tick(const Reel& reel) {
  std::vector<WorldChange> changes;
  const std::optional<std::uint64_t> hash = reel.read(world_->current_tick() + 1, changes);
  for (const WorldChange& change : changes) {
    const auto* input = std::get_if<Input>(&change);
    PROWL_TRY(input != nullptr ? world_->apply(*input) : world_->load_brain(std::get<1>(change)));
  }
  const Frame& frame = world_->tick(parallel_);
  ++ticks_run_;
  if (frame.hash != hash) return invalid("its hash is not the one that the world had");
  return &frame;
}

void Replayer::add_bookmark(std::size_t guess, Tick goal) {
  const Reservation room = guess <= max_bytes_ ? capacity_.reserve_for_cache(guess) : nullptr;
  if (room == nullptr) return;
  Checkpoint taken{world_->current_tick(), std::make_shared<Snapshot>(world_->snapshot(parallel_))};
  taken.bytes = memory_of(*taken.snapshot);
  if (const auto later = bookmarks_.upper_bound(taken.tick); later != bookmarks_.begin())
    taken.bytes += memory_apart(*world_->grid(), *std::prev(later)->second.snapshot->grid);
  bookmark_bytes_ += taken.bytes;
  bookmarks_.emplace(taken.tick, std::move(taken));
  while (bookmarks_.size() > kMaxBookmarks || bookmark_bytes_ > max_bytes_) drop_a_bookmark(goal);
}

// The one that is missed least leaves a short gap, far from where the caller is looking.
void Replayer::drop_a_bookmark(Tick goal) {
  auto chosen = bookmarks_.begin();
  double least = std::numeric_limits<double>::infinity();
  for (auto each = bookmarks_.begin(); each != bookmarks_.end(); ++each) {
    if (each == bookmarks_.begin()) continue;
    const Tick gap = each->first - std::prev(each)->first;
    const Tick distance = std::max(goal, each->first) - std::min(goal, each->first);
    const double worth = static_cast<double>(gap) / static_cast<double>(distance + (4 * kMinGap));
    if (worth < least) std::tie(chosen, least) = std::pair(each, worth);
  }
  bookmark_bytes_ -= chosen->second.bytes;
  bookmarks_.erase(chosen);
}

std::size_t Replayer::bytes() const {
  return bookmark_bytes_ + (world_ ? (world_->ids().size() + 1) * kBytesPerEntity : 0);
}

}  // namespace prowl
