#include "base/hash.h"

#include <xxhash.h>

namespace prowl {

Hasher& Hasher::add(std::string_view bytes) { return add(XXH3_64bits(bytes.data(), bytes.size())); }

}  // namespace prowl
