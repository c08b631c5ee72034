#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "base/random.h"
#include "sim/state/loops.h"

namespace prowl {

/// The sum of a hash for each entity, which is kept up to date as they change.
class RunningHash {
 public:
  void add() {
    rows_.emplace_back();
    sums_.resize(batches_in(rows_.size()));
  }
  /// The last entity takes the removed one's index, and must be hashed again.
  void remove(std::size_t index) {
    replace(index, 0);
    replace(rows_.size() - 1, 0);
    rows_.pop_back();
    sums_.resize(batches_in(rows_.size()));
  }
  /// Safe from the thread that has the entity's batch.
  void set(std::size_t index, std::uint64_t hash) { replace(index, scramble(hash)); }
  const void* address_of(std::size_t index) const { return &rows_[index]; }

  std::uint64_t value() const {
    return std::transform_reduce(sums_.begin(), sums_.end(), std::uint64_t{0}, std::plus(),
                                 [](const Sum& sum) { return sum.value; });
  }

  /// The value that it would have if each of `count` entities were set to `hash_of(index)`.
  template <class HashOf>
  static std::uint64_t from_scratch(ParallelFor& parallel, std::size_t count, HashOf hash_of) {
    RunningHash fresh;
    for (std::size_t i = 0; i < count; ++i) fresh.add();
    for_each_index(parallel, count, kBatchSize, [&](std::size_t i) { fresh.set(i, hash_of(i)); });
    return fresh.value();
  }

 private:
  struct alignas(64) Sum {
    std::uint64_t value = 0;
  };

  void replace(std::size_t index, std::uint64_t row) {
    sums_[batch_of(index)].value += row - rows_[index];
    rows_[index] = row;
  }

  std::vector<std::uint64_t> rows_;
  std::vector<Sum> sums_;  // by batch
};

}  // namespace prowl
