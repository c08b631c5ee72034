#pragma once

#include <functional>
#include <optional>

#include "sim/crowds/body_map.h"
#include "sim/state/bodies.h"

namespace prowl {

/// The most steps that a body may need, to get clear of another on the same cell.
constexpr int steps_to_clear(int size, int other_size) { return size + other_size - 1; }

/// Where a body comes out of a link whose far end is taken: of the free cells that are fewest steps
/// from there, the one that is nearest to its goal. It goes no further than to get clear of whoever
/// is on that end. A link between neighbours is a step like any other, and has no landing.
std::optional<Cell> find_landing(const Bodies& bodies, const BodyMap& map, std::size_t index,
                                 Cell far_end, Cell goal, const std::function<bool(Cell)>& is_free);

}  // namespace prowl
