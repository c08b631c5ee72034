// A formation on the march bends with its route. Each rank stands across the route at its own cell
// of it, shifts aside from a wall, and closes up where there is no room.
#pragma once

#include <span>
#include <vector>

#include "sim/orders/formation.h"

namespace prowl {

/// The way that a route goes at one of its cells, judged by those nearby but never across a link.
Cell way_of_route(const Grid& grid, std::span<const Cell> route, std::size_t at);

struct Waypoints {
  std::vector<Cell> cells;   ///< One for each slot.
  std::size_t squeezed = 0;  ///< How many of those are in a rank that has too little room.
  bool is_narrow = false;    ///< Whether some of the stretch has, from `behind` its last rank on.
};

/// With the formation's centre at the route's cell `at`.
Waypoints waypoints_along(const MoverGrid& ground, std::span<const Cell> route, int at,
                          std::span<const FormationOffset> slots, int behind);

/// If a gap comes too soon after the formation's front for it to be worth forming up on the way:
/// how many cells of the route its members take up as they queue through that. Otherwise 0.
std::size_t file_before_gap(const MoverGrid& ground, std::span<const Cell> route, int at,
                            std::span<const FormationOffset> slots, int spacing);

}  // namespace prowl
