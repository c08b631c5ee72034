// Each file in `targets/` defines `fuzz_target`, and becomes a program: with libFuzzer in the
// `fuzz` preset, and with driver.cpp in the others. Run them from the top of the checkout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace prowl {

struct FuzzTarget {
  std::string_view name;
  /// Valid inputs to start from, besides the files in `tests/fuzz/seeds/NAME`.
  std::vector<std::string> seeds;
  /// Text whose words are worth putting into an input, besides the words of the seeds.
  std::string vocabulary;
  /// Aborts on a fault. Returns whether the product accepted the input.
  bool (*run)(std::string_view input);
  /// Makes one change, for inputs that are not best changed as text.
  std::string (*mutate)(std::string input, Random& random) = nullptr;
};

FuzzTarget fuzz_target();

/// The target's own seeds, and those in files.
std::vector<std::string> seeds_of(const FuzzTarget& target);
/// The inputs that once broke it, from `tests/fuzz/faults/NAME`.
std::vector<std::string> faults_of(const FuzzTarget& target);

}  // namespace prowl
