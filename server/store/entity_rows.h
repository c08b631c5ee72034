// The columns of a snapshot's tables. Their names are part of the stored format: give a value a new
// name when its meaning changes, and an enumerator a new number.
#pragma once

#include "sim/snapshot.h"
#include "store/columns.h"

namespace prowl {

/// Its `moved_by` is a node of the brain that acts for it, as in a column of `FORM_NODE`.
void describe(Columns& io, SavedEntity& entity);
void describe(Columns& io, OfEntity<ThreatTable::Entry>& entry);
void describe(Columns& io, AllyCall& call);
void describe(Columns& io, DecisionLog::Entry& entry);
void describe(Columns& io, Cell& cell);

/// Without its id and its driver, which follow from its entity.
void describe(Columns& io, SavedBody& body);
void describe(Columns& io, RoundBody& round_body);
void describe(Columns& io, Dodging::DodgeState& dodge_state);
/// Without its cells.
void describe(Columns& io, PathCorridor& corridor);
void describe(Columns& io, OfEntity<Cornering::State>& state);
void describe(Columns& io, Flanker& flanker);

}  // namespace prowl
