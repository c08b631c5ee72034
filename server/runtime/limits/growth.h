// About how many more bytes a world keeps once it has applied a command.
#pragma once

#include "runtime/host/command.h"
#include "runtime/limits/capacity.h"

namespace prowl {

/// Only spawns and edits count. `bounds` are those of the world's grid.
std::size_t growth_of(const Inputs& inputs, const Rect& bounds);
std::size_t growth_of(const Command& command, const Rect& bounds);

/// An order to go somewhere takes memory for paths and fields, in ticks that cannot be refused. No
/// estimate of that is any good, so such orders are taken until memory is full. A spawn may double
/// the arrays of a world with so many `entities`, which a cap on mapped memory counts in full.
Status check_room_for(const Inputs& inputs, std::size_t entities, Capacity& capacity);

}  // namespace prowl
