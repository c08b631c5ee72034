#include "runtime/area_feed.h"

#include "grid/distance.h"

namespace prowl {
namespace {

/// An index that falls this far behind its world starts again, so that frames cannot pile up.
constexpr int kMaxUnindexed = 32;

}  // namespace

template <class Work>
void AreaFeed::on_strand(Work work) {
  strand_.post([self = shared_from_this(), work = std::move(work)]() mutable { work(); });
}

void AreaFeed::start(FramePtr keyframe) {
  is_fed_ = true;
  on_strand([this, keyframe = std::move(keyframe)] {
    awaits_keyframe_ = false;
    idle_ticks_ = 0;
    index_.emplace(keyframe, history_ticks_);
    take_grid(keyframe->grid);
    serve_waiting();
  });
}

void AreaFeed::push(const FramePtr& frame, const std::shared_ptr<const Grid>& grid) {
  if (!is_fed_) return;
  if (unindexed_ >= kMaxUnindexed) {
    is_fed_ = false;
    return on_strand([this] { drop_index(); });
  }
  ++unindexed_;
  on_strand([this, frame, grid] {
    --unindexed_;
    if (index_) take(frame, grid);
  });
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
    index_->push(frame);
  }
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
  map_.reset();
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
  std::shared_ptr<const SectorFrame> frame;
  KeyframeReason reason = ask.reason;
  Rect before = kNoCells;
  const auto* around = std::get_if<Around>(&ask.area);
  const bool is_for_player = around != nullptr && around->sight;
  if (ask.cursor) {
    if (ask.cursor->tick >= index_->latest()->whole->tick) return false;
    before = cut_to(map_->grid->bounds(), *ask.cursor->area);
    frame = index_->find_delta(ask.cursor->tick + 1);
    if (frame != nullptr && is_for_player) {
      const Rect seen = cover(Around{around->id, *around->sight}, kNoCells, ask.cursor->tick);
      if (cut_to(seen, before) != before) frame = nullptr;
    }
    reason = frame == nullptr ? KeyframeReason::behind : KeyframeReason::none;
  }
  const bool is_keyframe = frame == nullptr;
  if (is_keyframe) frame = index_->latest();
  const Rect after = cover(ask.area, is_for_player ? kNoCells : before, frame->whole->tick);
  ask.reply(Delivery{frame->whole, reason,
                     Window{frame, before, after, is_keyframe ? map_ : nullptr, is_for_player}});
  return true;
}

Rect AreaFeed::cover(const Area& area, const Rect& before, Tick tick) {
  if (const auto* rect = std::get_if<Rect>(&area)) return cut_to(map_->grid->bounds(), *rect);
  const auto& around = std::get<Around>(area);
  const std::optional<Cell> center = index_->locate(around.id, tick);
  if (!center) return before;
  return cut_to(map_->grid->bounds(),
                box_around(map_->grid->topology(), Rect{*center}, static_cast<int>(around.radius)));
}

}  // namespace prowl
