#pragma once

#include "grid/grid.h"

namespace prowl {

/// A square of "floor", "mud" and "bog" at random, on which no search can jump and a long one is
/// dear. It knows "wall" too, and has none.
Grid swamp(int side);

}  // namespace prowl
