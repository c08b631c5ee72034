#pragma once

#include "brain/brain.h"
#include "brain/explanation.h"

namespace prowl {

/// Reads an NPC's memory, and changes none of it. Conditions and scores are worked out anew from
/// the scope, so give it a copy of the NPC's random stream.
Reasoning explain(const Brain& brain, const Scope& scope);

}  // namespace prowl
