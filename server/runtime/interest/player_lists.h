#pragma once

#include <span>

#include "runtime/interest/sectors.h"
#include "runtime/streaming/delivery.h"

namespace prowl {

struct PlayerLists : AreaLists {
  std::vector<Act> acts;
  std::vector<EntityId> in_sight;  ///< In order.
};

/// The lists of a window for a player, with nothing shared, and nothing that names an entity or an
/// event's cell out of its sight. A decision is sent when what the player may know of it changes.
PlayerLists player_lists(const Window& window, bool is_keyframe);

/// Takes out of events that a player sees what it may not know: targets that are not `in_sight`,
/// which is in order, the events of hidden entities, and the faults of brains.
void censor_events(std::vector<Event>& events, const PlayerSight& sight,
                   std::span<const EntityId> in_sight);

}  // namespace prowl
