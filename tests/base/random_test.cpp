#include "base/random.h"

#include <array>

#include <gtest/gtest.h>

namespace prowl {
namespace {

TEST(Random, TheMixerIsSplitMix64) { EXPECT_EQ(scramble(kGoldenGamma), 0xe220a8397b1dcdafU); }

TEST(Random, TheFirstDrawsOfNeighbouringStreamsAreEven) {
  std::array<int, 10> counts{};
  for (std::uint64_t stream = 0; stream < 100'000; ++stream) {
    ++counts.at(Random(7, stream).below(10));
  }
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace prowl
