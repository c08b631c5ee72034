#pragma once

#include "prowl/v1/grid.pb.h"

namespace prowl {

/// Makes in a client's copy of a grid an edit that the server has accepted.
void apply_edit(const v1::GridEdit& edit, v1::Grid& grid);

}  // namespace prowl
