#pragma once

#include <cstddef>

namespace prowl {

// GCC drops a call to a function that only prefetches, unless it also has a statement like this.

/// Starts to bring memory into the cache.
inline void prefetch_memory(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

/// The same for the whole of an item, which may lie across several cache lines.
template <class T>
void prefetch_all_of(const T& item) {
  constexpr std::size_t kLine = 64;
  const auto* const bytes = reinterpret_cast<const char*>(&item);
  for (std::size_t offset = 0; offset < sizeof(T); offset += kLine) prefetch_memory(bytes + offset);
  if constexpr (sizeof(T) > kLine / 4) prefetch_memory(bytes + sizeof(T) - 1);
}

}  // namespace prowl
