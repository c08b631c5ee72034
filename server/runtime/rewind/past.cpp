#include "runtime/rewind/past.h"

#include <cmath>

#include "runtime/rewind/snapshot_size.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

constexpr std::size_t kTapePageBytes = std::size_t{16} << 10U;
constexpr std::size_t kSmallSnapshotBytes = std::size_t{1} << 20U;
/// Between two snapshots, the ticks take this many times as long as one of them.
constexpr int kWorkPerSnapshot = 100;
constexpr Tick kSpansOfRecording = 10;

Error no_past(std::string_view why) {
  return failure(Code::failed_precondition, "no past tick is kept, since {}", why);
}

Error short_of_memory() { return no_past("the server is short of memory (max_memory)"); }

Error too_large(std::size_t max_bytes) {
  return no_past(fmt::format("this world's would take more than {} MiB (max_rewind_memory)",
                             max_bytes >> 20U));
}

}  // namespace

Past::Past(const RuntimeOptions& options, Capacity& capacity)
    : time_(options.rewind),
      max_bytes_(options.max_rewind_memory > 0 ? options.max_rewind_memory
                                               : capacity.of(Limit::memory) / 4),
      capacity_(capacity),
      absence_(no_past("the server's setting `rewind` is off")) {}

void Past::begin(const World& world, const Acts& acts, ParallelFor& parallel) {
  if (time_.count() > 0 && !ticks()) take_checkpoint(world, acts, parallel);
}

template <class Change>
void Past::add_change(const Change& change) {
  Holdings dropped;
  const std::scoped_lock lock(mutex_);
  if (!open_page_) return;
  open_page_->add(change);
  if (open_page_->size() < kTapePageBytes) return;
  turn_page();
  trim(dropped);
}

void Past::add(const Input& input) { add_change(input); }
void Past::add(const std::shared_ptr<const Brain>& brain) { add_change(brain); }

void Past::add_tick(const World& world, const Acts& acts, ParallelFor& parallel, Duration work) {
  if (time_.count() <= 0) return;
  const Tick now = world.current_tick();
  const Tick span = span_of(world) * (now < is_longer_until_ ? kSpansOfRecording : 1);
  work_ += work;
  bool wants_checkpoint = false;
  {
    Holdings dropped;
    const std::scoped_lock lock(mutex_);
    if (open_page_) {
      open_page_->end_tick(world.latest_hash());
      ticks_ = {now - std::min(now, span), now};
      if (open_page_->size() >= kTapePageBytes) turn_page();
      if (now % world.settings().tick_rate == 0)
        grid_bytes_ = memory_apart(*kept_.checkpoints.back().snapshot->grid, *world.grid());
      trim(dropped);
    }
    wants_checkpoint = is_due(world);
  }
  if (wants_checkpoint) take_checkpoint(world, acts, parallel);
}

void Past::end_recording(const World& world) {
  is_longer_until_ = world.current_tick() + span_of(world);
}

Tick Past::span_of(const World& world) const {
  return static_cast<Tick>(std::ceil(time_.count() * world.settings().tick_rate * time_scale_));
}

// Before the limit makes it drop its oldest checkpoint, it needs a later one to go on from.
bool Past::is_due(const World& world) const {
  const Tick since = world.current_tick() - tried_at_;
  const auto second = static_cast<Tick>(world.settings().tick_rate);
  const bool has_earned = work_ >= snapshot_cost_ * kWorkPerSnapshot;
  if (!open_page_) return since >= (has_earned ? second : span_of(world));
  const std::size_t tape = newer_bytes_ + open_page_->size() + grid_bytes_;
  if (tape >= max_bytes_ / 4) return true;
  const bool fits_three = (3 * snapshot_bytes_) + page_bytes_ <= max_bytes_;
  return since * (fits_three ? 2 : 1) >= span_of(world) && (has_earned || tape >= snapshot_bytes_);
}

void Past::take_checkpoint(const World& world, const Acts& acts, ParallelFor& parallel) {
  const Tick now = tried_at_ = world.current_tick();
  const std::size_t entities = world.ids().size();
  const std::size_t guess = snapshot_entities_ == 0 || entities > 2 * snapshot_entities_
                                ? entities * kSnapshotBytesPerEntity
                                : snapshot_bytes_ * entities / snapshot_entities_;
  Holdings dropped;
  const bool fits = 2 * guess <= max_bytes_;
  // To measure the process's memory anew would take longer than a small world's snapshot.
  const bool is_small = guess < kSmallSnapshotBytes;
  const Reservation room = fits && !is_small ? capacity_.reserve_for_cache(guess) : nullptr;
  if (!fits || (is_small ? capacity_.is_memory_tight() : room == nullptr)) {
    const std::scoped_lock lock(mutex_);
    return drop_all(fits ? short_of_memory() : too_large(max_bytes_), dropped);
  }

  const auto began = std::chrono::steady_clock::now();
  Checkpoint taken{now, std::make_shared<Snapshot>(world.snapshot(parallel)),
                   std::make_shared<const std::vector<Act>>(acts.all())};
  taken.bytes = memory_of(*taken.snapshot) + std::span(*taken.acts).size_bytes();
  snapshot_cost_ = std::chrono::steady_clock::now() - began;
  snapshot_bytes_ = taken.bytes;
  snapshot_entities_ = entities;
  work_ = {};

  const std::scoped_lock lock(mutex_);
  if (open_page_) {
    turn_page();
    Checkpoint& last = kept_.checkpoints.back();
    const std::size_t of_grid = memory_apart(*last.snapshot->grid, *world.grid());
    last.bytes += of_grid;
    checkpoint_bytes_ += of_grid;
  } else {
    open_page_.emplace(now);
    ticks_ = {now, now};
  }
  newer_bytes_ = grid_bytes_ = 0;
  checkpoint_bytes_ += taken.bytes;
  kept_.checkpoints.push_back(std::move(taken));
  trim(dropped);
}

std::size_t Past::total() const {
  return checkpoint_bytes_ + page_bytes_ + grid_bytes_ + (open_page_ ? open_page_->size() : 0);
}

void Past::turn_page() {
  if (open_page_->empty()) return;
  open_page_->seal();
  page_bytes_ += open_page_->size();
  newer_bytes_ += open_page_->size();
  const Tick last = open_page_->last();
  kept_.pages.push_back(std::make_shared<const TapePage>(*std::move(open_page_)));
  open_page_.emplace(last);
}

void Past::trim(Holdings& dropped) {
  const std::vector<Checkpoint>& all = kept_.checkpoints;
  while (all.size() > 1 && (all[1].tick <= ticks_.first || total() > max_bytes_))
    drop_oldest(dropped);
  if (total() > max_bytes_) drop_all(too_large(max_bytes_), dropped);
}

// A page is turned at each checkpoint. So those that begin before it hold nothing that follows it.
void Past::drop_oldest(Holdings& dropped) {
  checkpoint_bytes_ -= kept_.checkpoints.front().bytes;
  dropped.checkpoints.push_back(std::move(kept_.checkpoints.front()));
  kept_.checkpoints.erase(kept_.checkpoints.begin());
  auto page = kept_.pages.begin();
  for (; page != kept_.pages.end() && (*page)->base() < kept_.checkpoints.front().tick; ++page) {
    page_bytes_ -= (*page)->size();
    dropped.pages.push_back(std::move(*page));
  }
  kept_.pages.erase(kept_.pages.begin(), page);
}

void Past::drop_all(Error reason, Holdings& dropped) {
  std::swap(dropped, kept_);
  kept_ = {};
  open_page_.reset();
  checkpoint_bytes_ = page_bytes_ = newer_bytes_ = grid_bytes_ = 0;
  absence_ = std::move(reason);
}

Result<TickRange> Past::ticks() const {
  const std::scoped_lock lock(mutex_);
  if (!open_page_) return absence_;
  return TickRange{std::max(ticks_.first, kept_.checkpoints.front().tick), ticks_.last};
}

Result<Reel> Past::reel() const {
  const std::scoped_lock lock(mutex_);
  if (!open_page_) return absence_;
  Reel reel{{std::max(ticks_.first, kept_.checkpoints.front().tick), ticks_.last},
            kept_.checkpoints,
            kept_.pages};
  reel.pages.push_back(std::make_shared<const TapePage>(*open_page_));
  return reel;
}

std::size_t Past::bytes() const {
  const std::scoped_lock lock(mutex_);
  return total();
}

std::size_t Past::shed() {
  Holdings dropped;
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = total();
  if (open_page_) drop_all(short_of_memory(), dropped);
  return bytes;
}

}  // namespace prowl
