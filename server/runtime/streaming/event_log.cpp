#include "runtime/streaming/event_log.h"

#include <algorithm>

#include "grid/distance.h"
#include "grid/rects.h"
#include "sim/world.h"

namespace prowl {
namespace {

std::size_t page_bytes(const EventPage& page) { return (2 * sizeof page) + page.bytes.size(); }

bool may_change_sight(const GridEdit& edit, const Rect& area) {
  return !edit.terrains.empty() || std::ranges::any_of(edit.paints, [&](const Paint& paint) {
    return cut_to(area, paint.area).width > 0;
  }) || std::ranges::any_of(edit.edges, [&](const Edge& edge) {
    return area.contains(edge.from) || area.contains(edge.to);
  });
}

// An edit far from the entity may still be where it was earlier.
bool is_edited(const AreaTrail& trail, const Frame& frame, const Topology& topology) {
  if (frame.is_keyframe()) return true;
  if (frame.edits.empty()) return false;
  std::optional<Rect> visited;
  for (const auto& [tick, cell] : trail.points) {
    if (cell) visited = hull(visited.value_or(Rect{*cell}), Rect{*cell});
  }
  if (!visited) return false;
  const Rect seen = box_around(topology, *visited, static_cast<int>(trail.radius));
  return std::ranges::any_of(frame.edits, [&](const AppliedEdit& applied) {
    return may_change_sight(applied.edit, seen);
  });
}

void extend_trail(AreaTrail& trail, const Frame& frame, const World& world, Tick first_kept) {
  const Result<BodyInfo> body_info = world.body_info(trail.id);
  const auto cell = body_info ? std::optional(body_info->cell) : std::nullopt;
  std::vector<AreaTrail::Point>& points = trail.points;
  if (points.empty() || points.back().cell != cell) points.push_back({frame.tick, cell});
  while (points.size() > 1 && points[1].tick < first_kept) points.erase(points.begin());
}

}  // namespace

EventLog::EventLog(Handover handover, Tick tick)
    : epoch_(std::move(handover.epoch)),
      began_at_(handover.began_at),
      parent_epoch_(std::move(handover.parent_epoch)),
      latest_(tick),
      inputs_at_tick_(handover.inputs_at_tick),
      first_kept_(handover.first_kept),
      pages_(handover.pages.begin(), handover.pages.end()) {
  for (const EventPagePtr& page : pages_) bytes_ += page_bytes(*page);
  for (AreaTrail& trail : handover.trails) trails_[trail.id] = std::move(trail);
}

void EventLog::add(const Frame& frame, const World& world, Tick max_ticks, std::size_t max_bytes) {
  EventPagePtr page;
  if (!frame.events.empty()) {
    page = std::make_shared<EventPage>(EventPage{frame.tick, pack_events(frame.events)});
  }
  const std::scoped_lock lock(mutex_);
  latest_ = frame.tick;
  inputs_at_tick_ = frame.inputs;
  if (page != nullptr) {
    bytes_ += page_bytes(*page);
    pages_.push_back(std::move(page));
  }
  const Tick oldest = latest_ - std::min(latest_, max_ticks) + 1;
  while (!pages_.empty() && (pages_.front()->tick < oldest || bytes_ > max_bytes)) {
    first_kept_ = pages_.front()->tick + 1;
    bytes_ -= page_bytes(*pages_.front());
    pages_.pop_front();
  }
  std::erase_if(trails_, [&](const auto& entry) { return entry.second.followed_at + 1 < oldest; });
  for (auto& [id, trail] : trails_) extend_trail(trail, frame, world, oldest);
  std::erase_if(sighted_, [&](const auto& entry) { return !trails_.contains(entry.first); });
  note_edits(frame, world);
  drop_past_grids(oldest, std::min(max_bytes / 4, max_bytes - bytes_));
}

void EventLog::note_edits(const Frame& frame, const World& world) {
  const Grid& grid = *world.grid();
  bool needs_last_grid = false;
  for (auto& [id, trail] : trails_) {
    if (!is_edited(trail, frame, grid.topology())) continue;
    const auto player = sighted_.find(id);
    if (player == sighted_.end() || last_grid_ == nullptr) {
      trail.edited_at = frame.tick;
    } else {
      player->second = frame.tick;
      needs_last_grid = true;
    }
  }
  if (needs_last_grid) {
    // It may outlive every revision since the one that was kept before it.
    const Grid& other = past_grids_.empty() ? grid : *past_grids_.back().grid;
    const std::size_t chunks = last_grid_->layer().chunks_apart_from(other.layer());
    past_grids_.push_back(
        {frame.tick, last_grid_, sizeof(Grid) + (chunks * 2 * Layer::kBytesPerChunk)});
    grid_bytes_ += past_grids_.back().bytes;
  }
  last_grid_ = sighted_.empty() ? nullptr : world.grid();
}

void EventLog::drop_past_grids(Tick oldest, std::size_t max_bytes) {
  for (; !past_grids_.empty(); past_grids_.pop_front()) {
    const PastGrid& first = past_grids_.front();
    const bool is_needed = first.replaced_at >= oldest;
    if (is_needed && grid_bytes_ <= max_bytes) return;
    grid_bytes_ -= first.bytes;
    if (!is_needed) continue;
    for (const auto& [id, latest_edit] : sighted_) {
      Tick& edited_at = trails_.at(id).edited_at;
      edited_at = std::max(edited_at, std::min(latest_edit, first.replaced_at));
    }
  }
}

void EventLog::follow(const Around& around) {
  const std::scoped_lock lock(mutex_);
  AreaTrail& trail = trails_[around.id];
  trail.id = around.id;
  trail.followed_at = latest_;
  if (around.sight && !around.sight->sees_all) sighted_.try_emplace(around.id);
  // Edits in the new part of the radius went unnoticed.
  if (around.radius > trail.radius) trail.edited_at = latest_;
  trail.radius = std::max(trail.radius, around.radius);
}

Recap EventLog::recap(const Cursor& cursor, Tick tick, const Around* around) const {
  Recap recap;
  const bool is_before_fork =
      !parent_epoch_.empty() && cursor.epoch == parent_epoch_ && cursor.tick <= began_at_;
  if (cursor.epoch != epoch_ && !is_before_fork) {
    // Ticks that ran again, after a crash or from a backup, may differ from those the reader saw.
    const Tick shared = std::min(cursor.tick, began_at_);
    if (shared < tick) recap.lost = {shared + 1, tick};
    return recap;
  }
  if (cursor.tick >= tick) return recap;

  const std::scoped_lock lock(mutex_);
  Tick first = std::max(cursor.tick + 1, first_kept_);
  if (around != nullptr) {
    if (const auto trail = trails_.find(around->id); trail != trails_.end()) {
      recap.trail = trail->second;
    }
    const auto& points = recap.trail.points;
    first = std::max(first, points.empty() ? tick + 1 : points.front().tick);
    if (around->sight && !around->sight->sees_all) {
      first = std::max(first, recap.trail.edited_at);
      recap.grids.assign(std::ranges::lower_bound(past_grids_, first, {}, &PastGrid::replaced_at),
                         past_grids_.end());
    }
  }
  if (first > cursor.tick + 1) recap.lost = {cursor.tick + 1, std::min(first - 1, tick)};
  const auto tick_of = [](const EventPagePtr& page) { return page->tick; };
  auto page = std::ranges::lower_bound(pages_, first, {}, tick_of);
  for (; page != pages_.end() && (*page)->tick <= tick; ++page) recap.pages.push_back(*page);
  return recap;
}

std::uint64_t EventLog::inputs_at_tick() const {
  const std::scoped_lock lock(mutex_);
  return inputs_at_tick_;
}

std::size_t EventLog::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_ + grid_bytes_;
}

Handover EventLog::save() const {
  const std::scoped_lock lock(mutex_);
  Handover handover{
      epoch_, began_at_, inputs_at_tick_, first_kept_, {pages_.begin(), pages_.end()}};
  handover.parent_epoch = parent_epoch_;
  for (const auto& [id, trail] : trails_) {
    Tick& edited_at = handover.trails.emplace_back(trail).edited_at;
    // The past grids are not stored.
    if (sighted_.contains(id)) edited_at = std::max(edited_at, sighted_.at(id));
  }
  return handover;
}

}  // namespace prowl
