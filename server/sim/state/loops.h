// Loops over the columns of entities and bodies.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/parallel.h"

namespace prowl {

inline constexpr std::size_t kBodiesPerTask = 2'048;

/// Calls `visit(index)` for each index below `count`, in parallel, and allocates nothing.
template <class Visit>
void for_each_index(ParallelFor& parallel, std::size_t count, std::size_t grain, Visit visit) {
  const auto range = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) visit(i);
  };
  if (count > 0) parallel.run(count, grain, std::cref(range));
}

/// Calls `visit(index)` for those of a range for which `is_picked(index)`. Sifting them first
/// spares a branch that nothing predicts, and lets `prefetch(index)` start to fetch what `visit`
/// will need.
template <class IsPicked, class Prefetch, class Visit>
void for_each_picked(std::size_t begin, std::size_t end, IsPicked is_picked, Prefetch prefetch,
                     Visit visit) {
  constexpr std::size_t kBatch = 128;
  std::array<std::uint32_t, kBatch> picked;
  for (; begin < end; begin += kBatch) {
    std::size_t count = 0;
    for (std::size_t i = begin; i < std::min(end, begin + kBatch); ++i) {
      picked[count] = static_cast<std::uint32_t>(i);
      count += static_cast<std::size_t>(is_picked(i));
    }
    for (std::size_t k = 0; k < count; ++k) prefetch(picked[k]);
    for (std::size_t k = 0; k < count; ++k) visit(picked[k]);
  }
}

template <class IsPicked, class Prefetch, class Visit>
void for_each_picked(ParallelFor& parallel, std::size_t count, IsPicked is_picked,
                     Prefetch prefetch, Visit visit) {
  const auto range = [&](std::size_t begin, std::size_t end) {
    for_each_picked(begin, end, is_picked, prefetch, visit);
  };
  if (count > 0) parallel.run(count, kBodiesPerTask, std::cref(range));
}

/// Removes an item, and puts the last in its place.
template <class T>
void swap_out(std::vector<T>& items, std::size_t index) {
  if (index + 1 != items.size()) items[index] = std::move(items.back());
  items.pop_back();
}

}  // namespace prowl
