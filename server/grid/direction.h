#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/cell.h"

namespace prowl {

/// One of the eight steps on the lattice (see topology.h), clockwise from +x.
using Direction = unsigned;

inline constexpr std::array<Cell, 8> kLatticeSteps = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// The direction so many eighths of a turn clockwise; a negative number turns the other way.
constexpr Direction turned(Direction direction, int eighths) { return (direction + eighths) & 7U; }
constexpr Direction opposite(Direction direction) { return turned(direction, 4); }

constexpr int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// The direction whose step has the same signs as `delta`, which is not zero.
constexpr Direction direction_of(Cell delta) {
  constexpr std::array<Direction, 9> kBySigns = {5, 6, 7, 4, 0, 0, 3, 2, 1};
  return kBySigns[((sign(delta.y) + 1) * 3) + sign(delta.x) + 1];
}

/// A set of directions in one byte. A range-for visits them in order.
struct Directions {
  std::uint8_t bits = 0;

  static constexpr Directions of(unsigned set) { return {static_cast<std::uint8_t>(set)}; }

  constexpr bool empty() const { return bits == 0; }
  constexpr int size() const { return std::popcount(bits); }
  constexpr bool has(Direction direction) const { return ((bits >> direction) & 1U) != 0; }
  constexpr void add(Direction direction) { bits |= 1U << direction; }
  constexpr void set(Direction direction, bool present) {
    bits = (bits & ~(1U << direction)) | (static_cast<unsigned>(present) << direction);
  }

  friend constexpr bool operator==(Directions, Directions) = default;
  friend constexpr Directions operator|(Directions a, Directions b) { return of(a.bits | b.bits); }
  friend constexpr Directions operator&(Directions a, Directions b) { return of(a.bits & b.bits); }
  friend constexpr Directions operator-(Directions a, Directions b) { return of(a.bits & ~b.bits); }

  // A set is its own iterator: it yields its lowest member, and advances by dropping it.
  constexpr Directions begin() const { return *this; }
  static constexpr Directions end() { return {}; }
  constexpr Direction operator*() const { return std::countr_zero(bits); }
  constexpr void operator++() { bits &= bits - 1; }
};

}  // namespace prowl
