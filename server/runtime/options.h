#pragma once

#include <cstddef>

namespace prowl {

inline constexpr int kMaxWorkers = 256;

struct RuntimeOptions {
  int workers = 0;                  ///< Threads in each pool, or 0 for one per core.
  std::size_t history_ticks = 256;  ///< How far back a subscriber can resume.
  std::size_t max_worlds = 10'000;
  std::size_t max_entities = 1'000'000;  ///< In each world.
};

}  // namespace prowl
