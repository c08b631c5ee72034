// The part of a snapshot that is about layers, changes of the map, and searches under way.
#pragma once

#include "sim/snapshot.h"
#include "store/columns.h"

namespace prowl {

void put_navigation(const Snapshot& snapshot, stored::Snapshot& out, References& references);
/// Into a snapshot that has its grid.
Status take_navigation(const stored::Snapshot& message, Snapshot& snapshot, References& references);

}  // namespace prowl
