#include "runtime/interest/player_lists.h"

#include <algorithm>
#include <map>

namespace prowl {
namespace {

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// What a delta says of everyone in the window's rectangles, but for decisions.
Frame changes_within(const Window& window) {
  AreaLists lists = delta_of(*window.sectors, window.before, window.after);
  for (const Sector* sector : lists.shared) {
    const Frame within = lists_within(*window.sectors, *sector);
    append(lists.own.left, within.left);
    append(lists.own.entered, within.entered);
    append(lists.own.moves, within.moves);
    append(lists.own.updated, within.updated);
    append(lists.own.stopped, within.stopped);
    append(lists.own.events, within.events);
  }
  return std::move(lists.own);
}

void hide_if_unseen(std::optional<EntityId>& target, std::span<const EntityId> in_sight) {
  if (target && !std::ranges::binary_search(in_sight, *target)) target.reset();
}

/// Gives labels without their brain and reason, and the same one for the same action.
class ActionLabels {
 public:
  std::shared_ptr<const Label> of(const Label& label) {
    std::shared_ptr<const Label>& bare = by_action_[label.action];
    if (bare == nullptr) bare = std::make_shared<Label>(Label{label.action});
    return bare;
  }

 private:
  std::map<std::string_view, std::shared_ptr<const Label>> by_action_;
};

const Appearance& appearance_in(const EntityState& entity) {
  static const Appearance blank;
  return entity.appearance != nullptr ? *entity.appearance : blank;
}

/// Leaves out its faction and its tags, and where it came from if that is out of sight.
void censor_entity(EntityState& entity, const SeenCells& seen) {
  const Appearance& all = appearance_in(entity);
  entity.appearance =
      all.look.empty() && !all.hidden
          ? nullptr
          : std::make_shared<Appearance>(Appearance{.look = all.look, .hidden = all.hidden});
  if (entity.move.ticks_left > 0 && !seen.sees(entity.move.from, entity.size)) entity.move = {};
}

/// The entities that a player sees at the end of a tick, as it sees them.
struct Sighted {
  std::vector<EntityState> entities;  // by id
  std::vector<EntityId> ids;          // at the same indices

  const EntityState* find(EntityId id) const {
    const auto found = std::ranges::lower_bound(ids, id);
    return found != ids.end() && *found == id ? &entities[found - ids.begin()] : nullptr;
  }
};

Sighted sighted_from(const SeenCells& seen, const SectorFrame& frame, const PlayerSight& sight,
                     ActionLabels& labels) {
  Sighted sighted{keyframe_of(frame, seen.area).own.entered};
  std::erase_if(sighted.entities, [&](const EntityState& entity) {
    return (appearance_in(entity).hidden && entity.id != sight.entity) ||
           !seen.sees(entity.cell, entity.size);
  });
  for (const EntityState& entity : sighted.entities) sighted.ids.push_back(entity.id);
  for (EntityState& entity : sighted.entities) {
    hide_if_unseen(entity.decision.target, sighted.ids);
    if (sight.sees_all) continue;
    entity.decision.label = labels.of(*entity.decision.label);
    censor_entity(entity, seen);
  }
  return sighted;
}

void add_sighted_acts(const Window& window, const Sighted& sighted, PlayerLists& lists) {
  for (Act act : window.acts) {
    const EntityState* actor = sighted.find(act.start.id);
    if (actor == nullptr) continue;
    if (!window.seen_after.sees(act.start.cell, actor->size)) act.start.cell = actor->cell;
    hide_if_unseen(act.start.target, sighted.ids);
    lists.acts.push_back(std::move(act));
  }
}

void add_sighted_changes(const Window& window, const Sighted& before, const Sighted& after,
                         PlayerLists& lists) {
  Frame all = changes_within(window);
  std::ranges::sort(all.left);
  std::ranges::sort(all.entered, {}, &EntityState::id);
  Frame& own = lists.own;
  for (const EntityId id : before.ids) {
    if (std::ranges::binary_search(all.left, id)) {
      own.left.push_back(id);
    } else if (after.find(id) == nullptr) {
      lists.out_of_area.push_back(id);
    }
  }
  for (const EntityState& entity : after.entities) {
    const EntityState* held = before.find(entity.id);
    if (held == nullptr ||
        std::ranges::binary_search(all.entered, entity.id, {}, &EntityState::id)) {
      own.entered.push_back(entity);
    } else if (held->decision.label != entity.decision.label ||
               held->decision.target != entity.decision.target) {
      own.decisions.push_back({entity.id, entity.decision});
    }
  }
  // A change that the player may not know of is no news to it.
  for (const EntityState& updated : all.updated) {
    const EntityState* held = before.find(updated.id);
    const EntityState* now = after.find(updated.id);
    if (held != nullptr && now != nullptr &&
        (held->size != now->size || held->facing != now->facing ||
         appearance_in(*held) != appearance_in(*now))) {
      own.updated.push_back(*now);
    }
  }
  std::ranges::copy_if(all.moves, std::back_inserter(own.moves), [&](const Move& move) {
    return before.find(move.id) != nullptr && after.find(move.id) != nullptr;
  });
  std::ranges::copy_if(all.stopped, std::back_inserter(own.stopped),
                       [&](EntityId id) { return after.find(id) != nullptr; });
  std::ranges::copy_if(all.events, std::back_inserter(own.events), [&](const Event& event) {
    const EntityState* actor = after.find(event.id);
    if (actor == nullptr) actor = before.find(event.id);
    return actor != nullptr && (window.seen_before.sees(event.cell, actor->size) ||
                                window.seen_after.sees(event.cell, actor->size));
  });
  censor_events(own.events, *window.around->sight, after.ids);
}

}  // namespace

PlayerLists player_lists(const Window& window, bool is_keyframe) {
  const PlayerSight& sight = *window.around->sight;
  ActionLabels labels;
  Sighted after = sighted_from(window.seen_after, *window.sectors, sight, labels);
  PlayerLists lists;
  if (is_keyframe) {
    add_sighted_acts(window, after, lists);
    lists.own.entered = std::move(after.entities);
  } else {
    const Sighted before = sighted_from(window.seen_before, *window.earlier, sight, labels);
    add_sighted_changes(window, before, after, lists);
  }
  lists.in_sight = std::move(after.ids);
  return lists;
}

void censor_events(std::vector<Event>& events, const PlayerSight& sight,
                   std::span<const EntityId> in_sight) {
  std::erase_if(events, [&](const Event& event) {
    return (event.is_hidden && event.id != sight.entity) ||
           (event.kind == EventKind::brain_fault && !sight.sees_all);
  });
  for (Event& event : events) {
    hide_if_unseen(event.target, in_sight);
    if (!sight.sees_all) event.at.reset();
  }
}

}  // namespace prowl
