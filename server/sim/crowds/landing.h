#pragma once

#include <functional>
#include <optional>

#include "sim/state/bodies.h"

namespace prowl {

/// Where a body comes out of a link whose far end is taken: on the free cell, one step from there,
/// that is nearest to its goal. A link between neighbours is a step like any other, and has none.
std::optional<Cell> find_landing(const Bodies& bodies, std::size_t index, Cell far_end, Cell goal,
                                 const std::function<bool(Cell)>& is_free);

}  // namespace prowl
