#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "base/random.h"
#include "fuzz/target.h"

namespace prowl {

using RealLimits = std::numeric_limits<double>;

inline constexpr auto kEdgeIntegers = std::to_array<std::int64_t>(
    {-1, -2, 63, 64, 255, 256, 1'000, 65'536, 100'000'000, -100'000'000, INT32_MAX - 1, INT32_MAX,
     INT32_MIN, std::int64_t{1} << 32U, INT64_MAX, INT64_MIN});
inline constexpr auto kEdgeReals = std::to_array<double>(
    {-1, -0.0, 1e-9, 0.01, 1 - 1e-15, 255, 1e3, 1e6, 3e9, -3e9, 1e15, 1e19,
     RealLimits::denorm_min(), RealLimits::max(), RealLimits::lowest(), RealLimits::infinity(),
     -RealLimits::infinity(), RealLimits::quiet_NaN()});

template <class Items>
const auto& one_of(const Items& items, Random& random) {
  return items[random.below(items.size())];
}

/// Replaces, adds or removes a few bytes.
void change_bytes(std::string& input, Random& random);

/// Changes an input by words, numbers and lines, which gets past a syntax far more often than
/// changing bytes does.
class Mutator {
 public:
  explicit Mutator(const FuzzTarget& target);

  const std::vector<std::string>& seeds() const { return seeds_; }
  const std::vector<std::string>& words() const { return words_; }

  /// Makes one change, or a few.
  std::string mutate(std::string input, Random& random) const;

 private:
  void change_text(std::string& input, Random& random) const;

  decltype(FuzzTarget::mutate) own_change_;
  std::vector<std::string> seeds_;
  std::vector<std::string> words_;
};

}  // namespace prowl
