#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace prowl {

/// A cost or a length in straight steps, in fixed point, so that sums are exact and ties are ties
/// on every machine.
///
/// With 30 fraction bits the square root of two is off by 1e-11, which keeps six decimals over any
/// real path. The 33 whole bits hold a path through every cell of the largest grid, by the longest
/// diagonals over the dearest terrain (2^24 * 2 * 255), plus a heuristic. Links and penalties can
/// make a step dearer than that, so a search also stops at `kMaxPathCost`.
using Cost = std::int64_t;

inline constexpr int kCostBits = 30;
inline constexpr Cost kUnitCost = Cost{1} << kCostBits;
inline constexpr Cost kInfiniteCost = std::numeric_limits<Cost>::max();

/// Leaves room for one more step with every penalty on it (1e8), and for a heuristic (4e7).
inline constexpr Cost kMaxPathCost = 8'000'000'000 * kUnitCost;

/// What a step across an edge and a step through a corner cost.
struct StepCosts {
  Cost straight = kUnitCost;
  Cost diagonal = kUnitCost;

  friend bool operator==(const StepCosts&, const StepCosts&) = default;
};

inline Cost to_cost(double steps) { return std::llround(steps * kUnitCost); }
constexpr double to_steps(Cost cost) { return static_cast<double>(cost) / kUnitCost; }

constexpr Cost multiply(Cost a, Cost b) {
  return static_cast<Cost>((__int128_t{a} * b) >> kCostBits);
}

}  // namespace prowl
