#include "grid/geometry.h"

#include "base/text.h"

namespace prowl {

Status apply_geometry(const Geometry& geometry, GridSpec& spec) {
  spec.topology = Topology(geometry.shape.value_or(spec.topology.shape()),
                           geometry.stagger.value_or(spec.topology.stagger()));
  if (geometry.stagger && !spec.topology.is_shifted()) {
    return invalid("stagger: only a staggered or hex topology has one, and this is {}",
                   name_of(spec.topology.shape(), kShapeNames));
  }
  spec.diagonals = {geometry.diagonal.value_or(spec.diagonals.rule),
                    geometry.diagonal_cost.value_or(spec.diagonals.cost)};
  return {};
}

}  // namespace prowl
