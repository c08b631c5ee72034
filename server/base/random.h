#pragma once

#include <cstdint>

#include "base/hash.h"

namespace prowl {

/// A SplitMix64 stream. Its whole state is one number, and it draws alike on every platform.
class Random {
 public:
  /// Streams with the same seed and different numbers are independent.
  constexpr explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0)
      : state_(Hasher().add(seed).add(stream).value()) {}

  constexpr std::uint64_t next() { return scramble(state_ += kGoldenGamma); }

  /// A number from 0 up to, and not including, `bound`.
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>((__uint128_t{next()} * bound) >> 64U);
  }

  /// A number from 0 up to, and not including, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  constexpr std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace prowl
