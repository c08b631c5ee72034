#include "runtime/streaming/recap_reader.h"

#include <algorithm>

#include "runtime/interest/player_lists.h"

namespace prowl {

RecapReader::RecapReader(const Delivery& keyframe, std::vector<EntityId> named)
    : pages_(keyframe.recap.pages.begin(), keyframe.recap.pages.end()),
      trail_(keyframe.recap.trail),
      past_grids_(keyframe.recap.grids),
      named_(std::move(named)) {
  if (!keyframe.window) return;
  grid_ = keyframe.window->map->grid;
  around_ = keyframe.window->around;
  before_ = keyframe.window->before;
  after_ = keyframe.window->after;
  if (!keyframe.window->is_for_player()) return;
  for (const EntityState& entity : keyframe_of(*keyframe.window->sectors, after_).own.entered) {
    if (entity.size > 1) sizes_[entity.id] = entity.size;
  }
}

std::vector<Event> RecapReader::next() {
  const EventPagePtr page = std::move(pages_.front());
  pages_.pop_front();
  std::vector<Event> events = *unpack_events(page->bytes);  // a stored page was checked when read
  if (grid_ == nullptr) return events;

  const bool is_for_player = around_ && around_->sight;
  const auto seen_at = [&](Tick tick, const Rect& otherwise) {
    const std::optional<Cell> center = center_at(tick);
    if (center || is_for_player) return SeenCells::of(grid_at(tick), *around_, center);
    return SeenCells{grid_.get(), otherwise};
  };
  const SeenCells before = seen_at(page->tick - 1, before_);
  const SeenCells after = seen_at(page->tick, after_);
  std::erase_if(events, [&](const Event& event) {
    const auto large = sizes_.find(event.id);
    const int size = large != sizes_.end() ? large->second : 1;
    return !before.sees(event.cell, size) && !after.sees(event.cell, size);
  });
  if (is_for_player) censor_events(events, *around_->sight, named_);
  return events;
}

const Grid& RecapReader::grid_at(Tick tick) const {
  const auto past = std::ranges::upper_bound(past_grids_, tick, {}, &PastGrid::replaced_at);
  return past == past_grids_.end() ? *grid_ : *past->grid;
}

std::optional<Cell> RecapReader::center_at(Tick tick) const {
  const auto later = std::ranges::upper_bound(trail_.points, tick, {}, &AreaTrail::Point::tick);
  return later == trail_.points.begin() ? std::nullopt : std::prev(later)->cell;
}

}  // namespace prowl
