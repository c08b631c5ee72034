#pragma once

#include <cstdint>
#include <string_view>

namespace prowl {

/// SplitMix64's finaliser: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15U;

/// Folds values into 64 bits, the same way on every platform. Not for secrets.
class Hasher {
 public:
  constexpr Hasher& add(std::uint64_t value) {
    state_ = scramble(state_ + kGoldenGamma + value);
    return *this;
  }
  Hasher& add(std::string_view bytes);

  constexpr std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace prowl
