// About how many more bytes a world keeps once it has applied a command.
#pragma once

#include "runtime/host/command.h"

namespace prowl {

/// Only spawns and edits count. `bounds` are those of the world's grid.
std::size_t growth_of(const Inputs& inputs, const Rect& bounds);
std::size_t growth_of(const Command& command, const Rect& bounds);

}  // namespace prowl
