#include "grid/topology.h"

namespace prowl {

Topology::Topology(Shape shape, Stagger stagger)
    : shape_(shape), stagger_(is_shifted() ? stagger : Stagger::odd_rows), offsets_() {
  for (const int parity : {0, 1}) {
    const Cell cell{parity, parity};
    for (Direction direction = 0; direction < 8; ++direction) {
      offsets_[parity][direction] =
          from_lattice(to_lattice(cell) + kLatticeSteps[direction]) - cell;
    }
  }
}

std::optional<Direction> Topology::direction_to(Cell from, Cell to) const {
  for (const Direction direction : neighbors()) {
    if (neighbor(from, direction) == to) return direction;
  }
  return std::nullopt;
}

std::optional<Direction> Topology::direction_of(Heading heading) const {
  for (const Directions set : {edges(), corners()}) {
    for (const Direction direction : set) {
      const Cell drawn = doubled(neighbor({}, direction));
      if (prowl::direction_of(drawn) == static_cast<Direction>(heading)) return direction;
    }
  }
  return std::nullopt;
}

}  // namespace prowl
