#pragma once

#include "brain/brain.h"
#include "brain/explain/explanation.h"

namespace prowl {

/// Reads an NPC's memory, and changes none of it. Conditions and scores are worked out anew from
/// the scope, so give it a copy of the NPC's random stream.
Reasoning explain(const Brain& brain, const Scope& scope);

/// With the values that its names have in the scope.
Reasoning::Condition explain_condition(const Brain& brain, const Scope& scope, NodeId node,
                                       const Expression& test, bool holds);

/// A digest of its text, which is never 0.
std::uint64_t version_of(const Brain& brain);

}  // namespace prowl
