#pragma once

#include <cstdint>

namespace prowl {

/// As `std::popcount`, which is a call unless the build may assume an instruction for it.
constexpr int count_bits(std::uint64_t bits) {
  bits -= (bits >> 1U) & 0x5555'5555'5555'5555U;
  bits = (bits & 0x3333'3333'3333'3333U) + ((bits >> 2U) & 0x3333'3333'3333'3333U);
  bits = (bits + (bits >> 4U)) & 0x0f0f'0f0f'0f0f'0f0fU;
  return static_cast<int>((bits * 0x0101'0101'0101'0101U) >> 56U);
}

}  // namespace prowl
