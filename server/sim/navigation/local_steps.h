// The ways to choose a move by looking no further than the next cell.
#pragma once

#include "base/vec2.h"
#include "brain/movement.h"
#include "path/fields/chase_field.h"
#include "path/fields/flee_field.h"
#include "sim/navigation/choices.h"

namespace prowl {

/// The step on the square lattice that is nearest to this vector.
Direction nearest_direction(Vec2 vector);

/// Downhill. Of equally good moves, the one that ends nearest to `goal` comes first.
Choices descend(const MoverGrid& ground, const ChaseField& field, Cell from, Cell goal);
/// The same, and furthest from `threat`. It does not change lanes while its own is open.
Choices descend(const MoverGrid& ground, const FleeField& field, Cell from, Cell threat,
                Direction heading);

/// The steps that shrink a lattice offset.
Choices step_directly(const MoverGrid& ground, Cell from, Cell delta);
/// The step along the line from `start` to `end`.
Choices step_on_line(const MoverGrid& ground, Cell from, Cell start, Cell end);

/// How to get away from a threat without a field.
struct Retreat {
  enum class Manner : std::uint8_t {
    direct,
    line,      ///< On along the line from the threat through `start`.
    any_way,   ///< By any move that ends further off.
    in_sight,  ///< To where it is far enough and still sees the threat, by a way round if need be.
  };

  Manner manner = Manner::any_way;
  Cell threat;
  Cell start;
  int distance = 0;
  int threat_size = 1;
  Direction heading = 0;
};

Choices step_away(const MoverGrid& ground, Cell from, const Retreat& retreat);

Cell home_of(const Intent& wander);
bool is_near_home(const Grid& grid, const Intent& wander, Cell cell);
/// A few random steps by the bits of `draw`, mostly straight on. None leaves home.
Choices roam(const MoverGrid& ground, Cell from, const Intent& wander, Direction facing,
             std::uint16_t draw);

}  // namespace prowl
