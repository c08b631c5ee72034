#pragma once

#include "sim/perception/perception.h"

namespace prowl {

/// Of its own faction, which it does not hunt. A target can become one by changing its brain.
bool is_friend(const Entities& entities, std::size_t index, std::size_t other);

/// A friend, or one whom the game has moved to a side that it does not hunt, and who has not hit
/// it.
bool has_made_peace(const Entities& entities, std::size_t index, std::size_t other);

/// Has an NPC look round for a better target, and for the other enemies that its brain minds. Says
/// whether that changed anything but its target memory.
bool look(const Perceiver& perceiver, std::size_t index);

}  // namespace prowl
