#pragma once

#include <cstdint>

#include "base/ids.h"

namespace prowl {

/// All that a player may know of a world's entities: those in the rectangle round the cells within
/// `radius` steps of its own. While that is not in the world, it sees none.
struct PlayerSight {
  EntityId entity{};
  std::uint32_t radius = 0;
};

}  // namespace prowl
