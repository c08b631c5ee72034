// The shapes of formations, and how they lie on a map. A *way* is any direction on the lattice.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/mover.h"
#include "sim/inputs/order.h"

namespace prowl {

/// The steps from one body of this size to the next, when they stand side by side.
int body_width(const Topology& topology, int size);

/// Round their centre, from front to back and from left to right. Not for `loose` or `offsets`.
std::vector<FormationOffset> slots_of(Formation formation, std::size_t count, int spacing);

/// Takes slots that are a step apart, and the size of the body in each. Each rank and file becomes
/// as wide as its own largest body, and at least `spacing`. The formation points along `way`.
void make_room(std::span<FormationOffset> slots, std::span<const int> sizes, int spacing,
               const Topology& topology, Cell way);

/// Twice the dot product of two ways as they are drawn.
std::int64_t along(const Topology& topology, Cell a, Cell b);
/// A quarter turn clockwise, as it is drawn.
Cell to_the_right(const Topology& topology, Cell way);
/// The one of these that is nearest to a way.
Direction nearest_of(const Topology& topology, Directions directions, Cell way);
/// Hexagons lack two headings, and have the next one clockwise for each.
Direction direction_near(const Topology& topology, Heading heading);
/// On the lattice. Different slots give different offsets.
Cell turned_to(const Topology& topology, Direction facing, FormationOffset slot);

/// A large body has reached a goal once any of its cells is on that. So this is the goal that
/// brings its anchor from `cell` to `slot`: the far side of its body, as it would stand there.
Cell goal_for_slot(const MoverGrid& ground, Cell cell, Cell slot);

/// `from`, and then the cells along a way for up to so many steps. It ends where the mover cannot
/// go on, or where a step would cost more than `dearest`.
std::vector<Cell> walk_along(const MoverGrid& ground, Cell from, Cell way, int steps,
                             Cost dearest = kInfiniteCost);
/// Whether the mover can go straight there. It looks no further than a formation reaches.
bool is_straight_walk(const MoverGrid& ground, Cell from, Cell to);

/// A cell for each slot round `centre`, for the mover that is given for it, where no two bodies
/// overlap. A slot that is walled off, or taken, gets the free cell with the shortest walk from the
/// centre. With `leader`, such a body keeps the centre.
std::vector<Cell> lay_out(std::span<const MoverGrid* const> grounds, Cell centre, Direction facing,
                          std::span<const FormationOffset> slots, const MoverGrid* leader);

}  // namespace prowl
