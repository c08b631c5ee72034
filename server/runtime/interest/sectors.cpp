#include "runtime/interest/sectors.h"

#include <algorithm>

#include "grid/rects.h"
#include "runtime/interest/area.h"

namespace prowl {
namespace {

/// Each tick copies a pointer to every sector, so a large map gets larger ones.
constexpr std::size_t kMaxSectors = 16'384;
/// Fewer deltas than this cost less to encode again than to share.
constexpr std::size_t kMinShared = 4;
constexpr std::size_t kUsualMoves = 64;

bool is_local(const Sector& sector, const EntityDelta& delta) {
  return !delta.from || sector.bounds.contains(*delta.from);
}

/// A sector's residents are as they were in its own tick, which may be long past.
EntityState as_of(const SectorFrame& frame, const Sector& sector, EntityState resident) {
  std::uint32_t& left = resident.move.ticks_left;
  left -= std::min<Tick>(left, frame.whole->tick - sector.tick);
  return resident;
}

void add_events(const SectorFrame& frame, const EntityDelta& delta, Frame& lists) {
  for (std::uint32_t i = delta.first_event; i != kNoEvent; i = frame.next_event[i]) {
    lists.events.push_back(frame.whole->events[i]);
  }
}

/// For an entity that is in view at the end of the tick.
void add_present(const SectorFrame& frame, const EntityState& entity, const EntityDelta& delta,
                 bool was_in_view, Frame& lists) {
  if (was_in_view && delta.left) lists.left.push_back(entity.id);
  if (!was_in_view || delta.entered) {
    lists.entered.push_back(entity);
  } else {
    if (delta.moved) {
      lists.moves.push_back(
          {entity.id, entity.cell, delta.move_ticks, entity.offset, entity.facing});
    }
    if (delta.decided) lists.decisions.push_back({entity.id, entity.decision});
    if (delta.updated) lists.updated.push_back(entity);
  }
  if (delta.stopped) lists.stopped.push_back(entity.id);
  add_events(frame, delta, lists);
}

class DeltaMaker {
 public:
  DeltaMaker(const SectorFrame& frame, const Rect& before, const Rect& after)
      : frame_(frame), before_(before), after_(after) {}

  AreaLists make() && {
    lists_.own.moves.reserve(kUsualMoves);
    frame_.layout.for_each(after_, [&](std::uint32_t i) {
      if (const Sector* sector = frame_.sectors[i].get()) add(*sector);
    });
    frame_.layout.for_each(before_, [&](std::uint32_t i) {
      const Sector* sector = frame_.sectors[i].get();
      if (sector != nullptr && !overlap(sector->bounds, after_)) add(*sector);
    });
    return std::move(lists_);
  }

 private:
  void add(const Sector& sector) {
    const auto seen_before = overlap(sector.bounds, before_);
    const bool is_same_view = seen_before == overlap(sector.bounds, after_);
    const bool is_fresh = sector.tick == frame_.whole->tick;
    if (is_fresh) add_changes(sector, is_same_view && seen_before == sector.bounds);
    if (is_same_view) return;
    for (std::size_t i = is_fresh ? sector.deltas.size() : 0; i < sector.residents.size(); ++i) {
      const EntityState& entity = sector.residents[i];
      const bool is_in_view = after_.contains(sector.cells[i]);
      if (is_in_view == before_.contains(sector.cells[i])) continue;
      is_in_view ? lists_.own.entered.push_back(as_of(frame_, sector, entity))
                 : lists_.out_of_area.push_back(entity.id);
    }
  }

  void add_changes(const Sector& sector, bool is_seen_whole) {
    const bool is_shared = is_seen_whole && sector.deltas.size() >= kMinShared;
    if (is_shared) lists_.shared.push_back(&sector);
    for (std::size_t i = 0; i < sector.deltas.size(); ++i) {
      const EntityDelta& delta = sector.deltas[i];
      if (is_shared && is_local(sector, delta)) continue;
      const EntityState& entity = sector.residents[i];
      if (after_.contains(sector.cells[i])) {
        add_present(frame_, entity, delta, was_in_view(delta), lists_.own);
      } else if (was_in_view(delta) && is_local(sector, delta)) {
        add_lost(entity.id, delta);
      }
    }
    for (const auto& [id, to, delta] : sector.departures) {
      if (was_in_view(delta) && !(to && after_.contains(*to))) add_lost(id, delta);
    }
  }

  void add_lost(EntityId id, const EntityDelta& delta) {
    (delta.left ? lists_.own.left : lists_.out_of_area).push_back(id);
    add_events(frame_, delta, lists_.own);
  }

  bool was_in_view(const EntityDelta& delta) const {
    return delta.from && before_.contains(*delta.from);
  }

  const SectorFrame& frame_;
  Rect before_;
  Rect after_;
  AreaLists lists_;
};

}  // namespace

SectorLayout::SectorLayout(const Rect& bounds) : bounds_(bounds) {
  for (;; ++shift_) {
    columns_ = ((bounds.width - 1) >> shift_) + 1;
    rows_ = ((bounds.height - 1) >> shift_) + 1;
    if (count() <= kMaxSectors) break;
  }
}

Rect SectorLayout::bounds_of(std::uint32_t index) const {
  const auto i = static_cast<int>(index);
  const Cell corner = bounds_.origin + Cell{(i % columns_) << shift_, (i / columns_) << shift_};
  return cut_to(bounds_, {corner, 1 << shift_, 1 << shift_});
}

AreaLists keyframe_of(const SectorFrame& frame, const Rect& area) {
  AreaLists lists;
  frame.layout.for_each(area, [&](std::uint32_t i) {
    if (frame.sectors[i] == nullptr) return;
    for (const EntityState& entity : frame.sectors[i]->residents) {
      if (area.contains(entity.cell))
        lists.own.entered.push_back(as_of(frame, *frame.sectors[i], entity));
    }
  });
  std::ranges::sort(lists.own.entered, {}, &EntityState::id);
  return lists;
}

AreaLists delta_of(const SectorFrame& frame, const Rect& before, const Rect& after) {
  return DeltaMaker(frame, before, after).make();
}

Frame lists_within(const SectorFrame& frame, const Sector& sector) {
  Frame lists;
  for (std::size_t i = 0; i < sector.deltas.size(); ++i) {
    const EntityDelta& delta = sector.deltas[i];
    if (is_local(sector, delta)) {
      add_present(frame, sector.residents[i], delta, delta.from.has_value(), lists);
    }
  }
  return lists;
}

}  // namespace prowl
