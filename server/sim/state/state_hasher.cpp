#include "sim/state/state_hasher.h"

#include <numeric>

#include "sim/state/loops.h"

namespace prowl {

std::uint64_t hash_rows(ParallelFor& parallel, std::size_t count,
                        const std::function<void(RowHashes&)>& fill) {
  std::array<std::uint64_t, 32> sums{};
  const std::size_t shares = std::min(sums.size(), (count / kBodiesPerTask) + 1);
  for_each_index(parallel, shares, 1, [&](std::size_t share) {
    const std::size_t end = count * (share + 1) / shares;
    std::uint64_t sum = 0;
    for (std::size_t first = count * share / shares; first < end; first += RowHashes::kMaxRows) {
      RowHashes rows(first, std::min(RowHashes::kMaxRows, end - first));
      fill(rows);
      rows.for_each([&](std::size_t, std::uint64_t hash) { sum += scramble(hash); });
    }
    sums[share] = sum;
  });
  return std::reduce(sums.begin(), sums.end());
}

}  // namespace prowl
