#pragma once

#include "store/schema/world.pb.h"

namespace prowl {

/// Gives the columns of a snapshot from an earlier simulation version the names that they have now.
void rename_old_columns(stored::Snapshot& snapshot);

}  // namespace prowl
