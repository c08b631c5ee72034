// A snapshot's brains: their sources, their labels, and what each NPC and order keeps of one.
#pragma once

#include "sim/snapshot.h"
#include "store/columns.h"

namespace prowl {

/// After the tables that refer to labels have been written.
void put_brains(const Snapshot& snapshot, const References& references, stored::Snapshot& out);

/// Compiles the brains of a snapshot that has its settings and places, and gives the labels.
Result<References> take_brains(const stored::Snapshot& message, Snapshot& snapshot);
/// Then, once it has its entities: their memory, their orders, and the nodes that move them. Fails
/// if the memory would take more than `max_bytes`.
Status take_minds(const stored::Snapshot& message, Snapshot& snapshot, std::size_t max_bytes);

}  // namespace prowl
