#pragma once

namespace prowl {

// GCC drops a call to a function that only prefetches, unless it also has a statement like these.

/// Starts to bring memory into the cache.
inline void prefetch_memory(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

/// The same for a value whose address is private: it is loaded, and nothing waits for it.
inline void preload(unsigned value) { asm volatile("" : : "r"(value)); }

}  // namespace prowl
