#pragma once

#include <cstddef>

#include "sim/motion/motion.h"

namespace prowl {

/// Whether solid objects, with the walls, keep an NPC from every cell beside an object. It looks
/// only a few cells from the object, so it takes a wider ring to be open.
bool is_shut_in(const Grid& grid, const Motion& motion, std::size_t object, std::size_t npc);

}  // namespace prowl
