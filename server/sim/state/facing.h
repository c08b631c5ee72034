#pragma once

#include <cmath>

#include "base/vec2.h"
#include "grid/topology.h"

namespace prowl {

/// The nearest heading to a body's facing, which is on the lattice and never zero.
inline Heading heading_of(const Topology& topology, Vec2 facing) {
  constexpr double kHalfAnEighth = 0.41421356;  // the tangent of that part of a turn
  const auto side = [](double part, double other) {
    if (std::abs(part) <= kHalfAnEighth * std::abs(other)) return 0;
    return part < 0 ? -1 : 1;
  };
  const Cell step{side(facing.x, facing.y), side(facing.y, facing.x)};
  const Cell drawn = topology.is_shifted() ? topology.doubled(topology.from_lattice(step)) : step;
  return static_cast<Heading>(direction_of(drawn));
}

}  // namespace prowl
