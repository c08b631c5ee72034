// Doors and corridors, as they look from one cell.
#pragma once

#include "sim/navigation/choices.h"

namespace prowl {

/// The legal steps from a cell that are on the same side of it as `direction`: those that a body
/// could get between without that cell. None if that step is not legal.
Directions side_of(const MoverGrid& ground, Cell cell, Direction direction);

/// Whether those on one side of a cell can get to the other only through it.
bool is_passage(const MoverGrid& ground, Cell cell);

/// Whether there is no room to step aside from a cell.
inline bool is_narrow(const MoverGrid& ground, Cell cell) {
  unsigned moves = ground.moves(cell).bits;
  moves &= moves - 1;
  return (moves & (moves - 1)) == 0;
}

/// Whether a move comes out of a door, a corridor or a link, where a body should not stop.
inline bool is_threshold(const MoverGrid& ground, Cell from, CellExit exit) {
  return exit >= kByLink ||
         (is_passage(ground, from) && !is_narrow(ground, ground.grid().neighbor(from, exit)));
}

}  // namespace prowl
