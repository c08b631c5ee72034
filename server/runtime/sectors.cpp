#include "runtime/sectors.h"

#include <algorithm>

#include "grid/rects.h"
#include "runtime/area.h"

namespace prowl {
namespace {

/// Each tick copies a pointer to every sector, so a large map gets larger ones.
constexpr std::size_t kMaxSectors = 16'384;
/// Fewer tidings than this cost less to encode again than to share.
constexpr std::size_t kMinShared = 4;
constexpr std::size_t kUsualMoves = 64;

bool is_local(const Sector& sector, const Tidings& tidings) {
  return !tidings.from || sector.bounds.contains(*tidings.from);
}

void add_events(const SectorFrame& frame, const Tidings& tidings, Frame& lists) {
  for (std::uint32_t i = tidings.first_event; i != kNoEvent; i = frame.next_event[i]) {
    lists.events.push_back(frame.whole->events[i]);
  }
}

/// For an entity that is in view at the end of the tick.
void add_present(const SectorFrame& frame, const EntityState& entity, const Tidings& tidings,
                 bool was_in_view, Frame& lists) {
  if (was_in_view && tidings.left) lists.left.push_back(entity.id);
  if (!was_in_view || tidings.entered) {
    lists.entered.push_back(entity);
  } else {
    if (tidings.moved) {
      lists.moves.push_back({entity.id, entity.cell, tidings.move_ticks, entity.offset});
    }
    if (tidings.decided) lists.decisions.push_back({entity.id, entity.decision});
  }
  if (tidings.stopped) lists.stopped.push_back(entity.id);
  add_events(frame, tidings, lists);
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
    for (std::size_t i = is_fresh ? sector.tidings.size() : 0; i < sector.residents.size(); ++i) {
      const EntityState& entity = sector.residents[i];
      const bool is_in_view = after_.contains(sector.cells[i]);
      if (is_in_view == before_.contains(sector.cells[i])) continue;
      is_in_view ? lists_.own.entered.push_back(entity) : lists_.out_of_area.push_back(entity.id);
    }
  }

  void add_changes(const Sector& sector, bool is_seen_whole) {
    const bool is_shared = is_seen_whole && sector.tidings.size() >= kMinShared;
    if (is_shared) lists_.shared.push_back(&sector);
    for (std::size_t i = 0; i < sector.tidings.size(); ++i) {
      const Tidings& tidings = sector.tidings[i];
      if (is_shared && is_local(sector, tidings)) continue;
      const EntityState& entity = sector.residents[i];
      if (after_.contains(sector.cells[i])) {
        add_present(frame_, entity, tidings, was_in_view(tidings), lists_.own);
      } else if (was_in_view(tidings) && is_local(sector, tidings)) {
        add_lost(entity.id, tidings);
      }
    }
    for (const auto& [id, to, tidings] : sector.departures) {
      if (was_in_view(tidings) && !(to && after_.contains(*to))) add_lost(id, tidings);
    }
  }

  void add_lost(EntityId id, const Tidings& tidings) {
    (tidings.left ? lists_.own.left : lists_.out_of_area).push_back(id);
    add_events(frame_, tidings, lists_.own);
  }

  bool was_in_view(const Tidings& tidings) const {
    return tidings.from && before_.contains(*tidings.from);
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
      if (area.contains(entity.cell)) lists.own.entered.push_back(entity);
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
  for (std::size_t i = 0; i < sector.tidings.size(); ++i) {
    const Tidings& tidings = sector.tidings[i];
    if (is_local(sector, tidings)) {
      add_present(frame, sector.residents[i], tidings, tidings.from.has_value(), lists);
    }
  }
  return lists;
}

}  // namespace prowl
