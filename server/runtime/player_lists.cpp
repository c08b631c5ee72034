#include "runtime/player_lists.h"

#include <algorithm>

namespace prowl {
namespace {

using Ids = std::vector<EntityId>;

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <class Item>
void add_ids(Ids& ids, const std::vector<Item>& items) {
  for (const Item& item : items) ids.push_back(item.id);
}

void take_in_shared(const SectorFrame& frame, AreaLists& lists) {
  for (const Sector* sector : std::exchange(lists.shared, {})) {
    const Frame within = lists_within(frame, *sector);
    append(lists.own.left, within.left);
    append(lists.own.entered, within.entered);
    append(lists.own.moves, within.moves);
    append(lists.own.decisions, within.decisions);
    append(lists.own.stopped, within.stopped);
    append(lists.own.events, within.events);
  }
}

std::vector<const EntityState*> residents_of(const SectorFrame& frame, const Rect& area) {
  std::vector<const EntityState*> residents;
  frame.layout.for_each(area, [&](std::uint32_t i) {
    const Sector* sector = frame.sectors[i].get();
    for (std::size_t k = 0; sector != nullptr && k < sector->cells.size(); ++k) {
      if (area.contains(sector->cells[k])) residents.push_back(&sector->residents[k]);
    }
  });
  std::ranges::sort(residents, {}, &EntityState::id);
  return residents;
}

void repeat_decisions(const std::vector<const EntityState*>& in_sight, AreaLists& lists) {
  Ids came_or_went = lists.out_of_area;
  append(came_or_went, lists.own.left);
  add_ids(came_or_went, lists.own.entered);
  if (came_or_went.empty()) return;
  Ids told;
  add_ids(told, lists.own.entered);
  add_ids(told, lists.own.decisions);
  std::ranges::sort(came_or_went);
  std::ranges::sort(told);
  for (const EntityState* entity : in_sight) {
    const std::optional<EntityId>& target = entity->decision.target;
    if (target && std::ranges::binary_search(came_or_went, *target) &&
        !std::ranges::binary_search(told, entity->id)) {
      lists.own.decisions.push_back({entity->id, entity->decision});
    }
  }
}

}  // namespace

AreaLists player_lists(const Window& window, bool is_keyframe) {
  const SectorFrame& frame = *window.sectors;
  AreaLists lists =
      is_keyframe ? keyframe_of(frame, window.after) : delta_of(frame, window.before, window.after);
  take_in_shared(frame, lists);
  const auto in_sight = residents_of(frame, window.after);
  repeat_decisions(in_sight, lists);

  const auto hide_if_unseen = [&](std::optional<EntityId>& target) {
    if (target && !std::ranges::binary_search(in_sight, *target, {}, &EntityState::id)) {
      target.reset();
    }
  };
  Frame& own = lists.own;
  std::erase_if(own.events, [&](const Event& event) {
    return !window.after.contains(event.cell) && !window.before.contains(event.cell);
  });
  for (EntityState& entity : own.entered) hide_if_unseen(entity.decision.target);
  for (DecisionChange& change : own.decisions) hide_if_unseen(change.decision.target);
  for (Event& event : own.events) hide_if_unseen(event.target);
  return lists;
}

}  // namespace prowl
