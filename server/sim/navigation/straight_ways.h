// Chasing and fleeing with no field, where a straight way will do. In the open, most steps are so.
#pragma once

#include <optional>

#include "sim/navigation/choices.h"
#include "sim/navigation/fields.h"

namespace prowl {

Cell cell_after(const Topology& topology, Cell from, Direction direction, int steps);
/// Whether a mover can take so many steps in one direction.
bool is_open_run(const MoverGrid& ground, Cell from, Direction direction, int steps);

/// Whether the plainest way between two cells, with its slanted steps first, is open and as good as
/// any.
bool is_straight_way_best(const MoverGrid& ground, Cell from, Cell to);

/// The next step of that way, and then the others that lead nearer.
Choices step_straight(const MoverGrid& ground, Cell from, Cell to);

/// The first safe cell of a straight run that leads away from the threats of a flee key. That is
/// the body's own cell if it is safe. There is none if walls, links or the threats themselves leave
/// no such run, or might hide a better way; it then takes a `FleeField`.
std::optional<Cell> find_bolt(const Bodies& bodies, const FieldKey& key, Cell from);

/// The step toward such a cell, and then those beside it that also lead away from the threat.
Choices step_on_bolt(const MoverGrid& ground, Cell from, Cell refuge, Cell threat);

}  // namespace prowl
