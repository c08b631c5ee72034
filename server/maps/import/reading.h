#pragma once

#include <map>

#include "maps/collision_rule.h"
#include "maps/import/effort.h"
#include "maps/levels/warps.h"
#include "maps/listing.h"

namespace prowl::tiled {

/// What the levels of one file share while they are read.
struct Reading {
  const CollisionRule& rule;
  const WarpRule& warps;
  Effort effort;
  ConditionSet met = 0;              ///< By anything so far.
  std::uint64_t used_terms = 0;      ///< Those that have fitted something, a bit for each.
  std::map<TermKind, Listing> seen;  ///< What each kind of condition was tried on.

  /// Refuses a term that has fitted nothing on any level.
  Status check_terms();
};

}  // namespace prowl::tiled
