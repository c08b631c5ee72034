#include "runtime/interest/area_feed.h"

#include <algorithm>

#include "runtime/streaming/history.h"

namespace prowl {
namespace {

/// An index that falls this far behind its world starts again, so that frames cannot pile up.
constexpr int kMaxUnindexed = 32;

}  // namespace

template <class Work>
void AreaFeed::on_strand(Work work) {
  strand_.post([self = shared_from_this(), work = std::move(work)]() mutable { work(); });
}

void AreaFeed::start(FramePtr keyframe, bool differs) {
  is_fed_ = true;
  on_strand([this, keyframe = std::move(keyframe), differs] {
    awaits_keyframe_ = false;
    idle_ticks_ = 0;
    index_.emplace(keyframe, history_ticks_);
    acts_ = Acts(keyframe->acts);
    if (differs) unresumable_ = keyframe->tick;
    take_grid(keyframe->grid);
    serve_waiting();
  });
}

void AreaFeed::push(const FramePtr& frame, const std::shared_ptr<const Grid>& grid,
                    bool is_memory_tight) {
  if (!is_fed_) return;
  if (unindexed_ >= kMaxUnindexed) {
    is_fed_ = false;
    return on_strand([this] { drop_index(); });
  }
  ++unindexed_;
  on_strand([this, frame, grid, is_memory_tight] {
    --unindexed_;
    if (index_) take(frame, grid);
    trim_past(is_memory_tight);
  });
}

std::size_t AreaFeed::shed() {
  const std::size_t past = past_bytes_;
  if (past <= History::kMaxBytesWhenTight) return 0;
  on_strand([this] { trim_past(true); });
  return past - History::kMaxBytesWhenTight;
}

void AreaFeed::trim_past(bool is_memory_tight) {
  if (index_ && is_memory_tight) index_->trim_to(History::kMaxBytesWhenTight);
  past_bytes_ = index_ ? index_->past_bytes() : 0;
}

void AreaFeed::close(Error reason) {
  on_strand([this, reason = std::move(reason)] {
    closed_ = reason;
    for (const auto& [reader, ask] : std::exchange(waiting_, {})) ask.reply(reason);
    drop_index();
  });
}

void AreaFeed::next_frame(const void* reader, Ask ask) {
  on_strand([this, reader, ask = std::move(ask)]() mutable {
    if (closed_) return ask.reply(*closed_);
    idle_ticks_ = 0;
    if (index_ && serve(ask)) return;
    waiting_.insert_or_assign(reader, std::move(ask));
    need_index();
  });
}

void AreaFeed::move_area(const void* reader, const Area& area) {
  on_strand([this, reader, area] {
    if (const auto entry = waiting_.find(reader); entry != waiting_.end()) {
      entry->second.area = area;
    }
  });
}

void AreaFeed::forget(const void* reader) {
  on_strand([this, reader] { waiting_.erase(reader); });
}

void AreaFeed::take(const FramePtr& frame, const std::shared_ptr<const Grid>& grid) {
  idle_ticks_ = waiting_.empty() ? idle_ticks_ + 1 : 0;
  if (idle_ticks_ > history_ticks_) return drop_index();
  if (frame->is_keyframe()) {
    index_.emplace(frame, history_ticks_);
  } else {
    index_->push(frame, grid);
  }
  acts_.note(*frame);
  take_grid(grid);
  serve_waiting();
}

void AreaFeed::take_grid(const std::shared_ptr<const Grid>& grid) {
  if (map_ != nullptr && map_->grid == grid) return;
  auto map = std::make_shared<SharedGrid>();
  map->grid = grid;
  map_ = std::move(map);
}

// A drop that was queued behind an earlier one must not stop the frames of the next index.
void AreaFeed::drop_index() {
  if (!index_) return;
  is_fed_ = false;
  index_.reset();
  past_bytes_ = 0;
  map_.reset();
  acts_ = {};
  if (!waiting_.empty()) need_index();
}

void AreaFeed::need_index() {
  if (!index_ && !std::exchange(awaits_keyframe_, true)) request_keyframe_();
}

void AreaFeed::serve_waiting() {
  std::erase_if(waiting_, [this](const auto& entry) { return serve(entry.second); });
}

// Replies, unless the frame is yet to come.
bool AreaFeed::serve(const Ask& ask) {
  using enum KeyframeReason;
  const Tick latest = index_->latest()->whole->tick;
  if (ask.reason == new_scope && ask.cursor->tick > latest) return false;
  if (ask.reason == none) {
    const bool may_follow = !ask.cursor->is_resumed || ask.cursor->tick != unresumable_;
    if (may_follow && ask.cursor->tick >= latest) return false;
    if (std::optional<Window> window = may_follow ? delta_window(ask) : std::nullopt) {
      const FramePtr frame = window->sectors->whole;
      ask.reply(Delivery{frame, none, std::move(window)});
      return true;
    }
  }
  ask.reply(Delivery{
      index_->latest()->whole, ask.reason == none ? behind : ask.reason, keyframe_window(ask),
      ask.cursor ? events_->recap(*ask.cursor, latest, std::get_if<Around>(&ask.area)) : Recap()});
  return true;
}

std::optional<Window> AreaFeed::delta_window(const Ask& ask) {
  const Tick tick = ask.cursor->tick + 1;
  auto frame = index_->find_delta(tick);
  if (frame == nullptr) return std::nullopt;
  Window window = window_of(ask, std::move(frame));
  if (!window.is_for_player()) return window;

  Around widest = *window.around;
  widest.radius = widest.sight->radius;
  window.earlier = index_->find_earlier(tick);
  window.seen_before = seen_from(widest, *window.earlier);
  if (cut_to(window.seen_before.area, window.before) != window.before) return std::nullopt;
  window.seen_before.area = window.before;
  return window;
}

Window AreaFeed::keyframe_window(const Ask& ask) {
  Window window = window_of(ask, index_->latest());
  window.map = map_;
  for (const EntityState& entity : keyframe_of(*window.sectors, window.after).own.entered) {
    std::ranges::copy(acts_.of(entity.id), std::back_inserter(window.acts));
  }
  return window;
}

Window AreaFeed::window_of(const Ask& ask, std::shared_ptr<const SectorFrame> frame) {
  const Rect& bounds = frame->grid->bounds();
  Window window{.sectors = std::move(frame), .before = kNoCells};
  if (ask.reason == KeyframeReason::none) window.before = cut_to(bounds, *ask.cursor->area);
  if (const auto* rect = std::get_if<Rect>(&ask.area)) {
    window.after = cut_to(bounds, *rect);
    return window;
  }
  window.around = std::get<Around>(ask.area);
  window.seen_after = seen_from(*window.around, *window.sectors);
  const bool stays = window.seen_after.area == kNoCells && !window.is_for_player();
  window.after = stays ? window.before : window.seen_after.area;
  return window;
}

SeenCells AreaFeed::seen_from(const Around& around, const SectorFrame& frame) {
  return SeenCells::of(*frame.grid, around, index_->locate(around.id, frame.whole->tick));
}

}  // namespace prowl
