#include "sim/crowds/passage.h"

namespace prowl {

Directions side_of(const MoverGrid& ground, Cell cell, Direction direction) {
  const Directions moves = ground.moves(cell);
  const Directions all = ground.grid().directions();
  Directions side;
  if (!moves.has(direction)) return side;
  side.add(direction);
  for (const int turn : {-1, 1}) {
    for (Direction next = turned(direction, turn); next != direction; next = turned(next, turn)) {
      if (all.has(next) && (!moves.has(next) || is_narrow(ground, cell))) break;
      side.set(next, moves.has(next));
    }
  }
  return side;
}

bool is_passage(const MoverGrid& ground, Cell cell) {
  const Directions moves = ground.moves(cell);
  if (moves.bits == ground.grid().directions().bits) return false;
  return is_narrow(ground, cell) || side_of(ground, cell, *moves.begin()).bits != moves.bits;
}

}  // namespace prowl
