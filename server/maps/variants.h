#pragma once

#include "maps/listing.h"
#include "maps/map.h"

namespace prowl {

/// Of terrains that were given one name, and differ in cost or flags.
inline void warn_of_variants(const Listing& variants, Map& map) {
  if (variants.empty()) return;
  map.warn(
      "terrains of one name differ in cost or in what they block, so some get names of their own, "
      "which a mover's `terrains` and a brain's `on()` must give too: " +
      variants.text());
}

}  // namespace prowl
