#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash.h"
#include "base/text.h"

namespace prowl {

/// Stands for the name of a tag, a fact, a place or a terrain, whatever its case. So a brain and a
/// world agree on names with no table between them.
enum class NameKey : std::uint64_t {};

inline NameKey name_key(std::string_view name) {
  return NameKey{Hasher().add(lower_case(name)).value()};
}

}  // namespace prowl
