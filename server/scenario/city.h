#pragma once

#include <string>

#include "scenario/rooms.h"

namespace prowl {

/// A text map of streets, with a block between each four. `room` is the distance from one street to
/// the next. Every third block is a park of dear ground and trees, and the others are houses with a
/// doorway in the middle of their north and south walls.
std::string draw_city(const RoomsSpec& spec);

}  // namespace prowl
