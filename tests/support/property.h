#pragma once

#include <functional>

#include "base/random.h"

namespace prowl {

/// Has RapidCheck run `property` on `cases` random inputs of growing `size`, from 0 to 100, and
/// shrink the size of one that fails. A property states its claims with GoogleTest's macros.
///
/// The seed is fixed. PROWL_TEST_SEED gives another, and PROWL_TEST_SCALE multiplies the cases.
void for_all(int cases, const std::function<void(Random& random, int size)>& property);

/// A number from `min` to `max`, both included.
inline int between(Random& random, int min, int max) {
  return min + static_cast<int>(random.below(max - min + 1));
}

inline bool one_in(Random& random, int odds) { return random.below(odds) == 0; }

}  // namespace prowl
