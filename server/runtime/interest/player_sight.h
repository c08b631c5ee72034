#pragma once

#include <cstdint>

#include "base/ids.h"

namespace prowl {

/// All that a player may know of a world's entities: those that are in the rectangle round the
/// cells within `radius` steps of its own, and to which that has a line of sight. While its own is
/// not in the world, it sees none. It sees no hidden entity but its own.
struct PlayerSight {
  EntityId entity{};
  std::uint32_t radius = 0;
  bool sees_all = false;  ///< Through walls, and with brains' names and reasons, factions and tags.
};

}  // namespace prowl
