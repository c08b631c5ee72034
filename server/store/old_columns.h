#pragma once

#include "store/schema/world.pb.h"

namespace prowl {

/// Gives the columns of a snapshot from an earlier simulation version the names that they have now,
/// and takes out those that follow from the others.
void rename_old_columns(stored::Snapshot& snapshot);

}  // namespace prowl
