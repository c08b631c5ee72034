#pragma once

#include <algorithm>

#include "support/plain_grid.h"

namespace prowl {

/// Whether a move ends one step from the far end of a link, of which `is_taken(far_end)` holds.
template <class IsTaken>
bool lands_beside_link(const PlainGrid& plain, Cell from, Cell to, IsTaken is_taken) {
  return std::ranges::any_of(plain.ways_from(from), [&](const PlainGrid::Way& way) {
    return !way.link.empty() && plain.steps_from(way.to).contains(to) && is_taken(way.to);
  });
}

}  // namespace prowl
