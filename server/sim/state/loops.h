// Loops over the columns of entities and bodies.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/parallel.h"

namespace prowl {

/// So many neighbouring indices are a batch. One thread at a time works on it, and what it gives is
/// taken in the order of the batches, so the number of threads changes nothing.
inline constexpr std::size_t kBatchSize = 2'048;

constexpr std::size_t batch_of(std::size_t index) { return index / kBatchSize; }
constexpr std::size_t batches_in(std::size_t count) { return batch_of(count + kBatchSize - 1); }

/// Calls `visit(index)` for each index below `count`, in parallel, and allocates nothing.
template <class Visit>
void for_each_index(ParallelFor& parallel, std::size_t count, std::size_t grain, Visit visit) {
  const auto range = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) visit(i);
  };
  if (count > 0) parallel.run(count, grain, std::cref(range));
}

/// Calls `visit(item)` for each item, and `prefetch(item)` some items earlier.
template <class Items, class Prefetch, class Visit>
void for_each_prefetched(const Items& items, Prefetch prefetch, Visit visit) {
  constexpr std::size_t kAhead = 6;
  const std::size_t count = items.size();
  for (std::size_t k = 0; k < std::min(kAhead, count); ++k) prefetch(items[k]);
  for (std::size_t k = 0; k < count; ++k) {
    if (k + kAhead < count) prefetch(items[k + kAhead]);
    visit(items[k]);
  }
}

/// Removes an item, and puts the last in its place.
template <class T>
void swap_out(std::vector<T>& items, std::size_t index) {
  if (index + 1 != items.size()) items[index] = std::move(items.back());
  items.pop_back();
}

}  // namespace prowl
