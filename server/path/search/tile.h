// Cheapest paths within a tile of 8 by 8 cells, worked out a whole line at a time.
//
// A cell holds *credit*, which each step uses up, so more is better and 0 stands for a cell that
// has not been reached. That lets a line be shifted sideways with no care for its ends.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace prowl {

inline constexpr int kTileSide = 8;
inline constexpr std::int16_t kFullCredit = INT16_MAX;

/// A row or a column. Every processor has vector instructions for these.
using TileLine = std::int16_t __attribute__((vector_size(2 * kTileSide)));
/// The rows of a tile, or else its columns.
using TileLines = std::array<TileLine, kTileSide>;

inline TileLine greater_of(TileLine a, TileLine b) { return a > b ? a : b; }
inline TileLine shifted_up(TileLine line) {
  return __builtin_shufflevector(line, TileLine{}, 8, 0, 1, 2, 3, 4, 5, 6);
}
inline TileLine shifted_down(TileLine line) {
  return __builtin_shufflevector(line, TileLine{}, 1, 2, 3, 4, 5, 6, 7, 8);
}

inline bool has_any(TileLine line) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(line);
  return (halves[0] | halves[1]) != 0;
}

inline std::int16_t greatest_in(TileLine line) {
  line = greater_of(line, __builtin_shufflevector(line, line, 4, 5, 6, 7, 0, 1, 2, 3));
  line = greater_of(line, __builtin_shufflevector(line, line, 2, 3, 0, 1, 6, 7, 4, 5));
  return greater_of(line, shifted_down(line))[0];
}

/// Turns rows into columns, and columns into rows.
[[gnu::always_inline]] inline TileLines crosswise(TileLines lines) {
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    const TileLines old = lines;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kTileSide / 2; ++i) {
      lines[2 * i] = __builtin_shufflevector(old[i], old[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
      lines[(2 * i) + 1] = __builtin_shufflevector(old[i], old[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
    }
  }
  return lines;
}

/// What the steps between the lines of a tile use up. A step into a wall takes `kFullCredit`.
struct TileSteps {
  TileLines straight;  ///< Into each cell.
  TileLines diagonal;
  /// All ones where the diagonals between this cell, the next, and those in the next line are
  /// legal.
  std::array<TileLine, kTileSide - 1> crossings;
};

/// Passes credit from line to line, both ways. Says whether any cell gained.
[[gnu::always_inline]] inline bool spread(TileLines& lines, const TileSteps& steps) {
  TileLine gains{};
  const auto pass = [&](int from, int to, TileLine crossings) __attribute__((always_inline)) {
    const TileLine aslant =
        greater_of(shifted_up(lines[from] & crossings), shifted_down(lines[from]) & crossings);
    const TileLine best = greater_of(greater_of(lines[to], lines[from] - steps.straight[to]),
                                     aslant - steps.diagonal[to]);
    gains |= best ^ lines[to];
    lines[to] = best;
  };
#pragma GCC unroll 7
  for (int i = 0; i < kTileSide - 1; ++i) {
    const int back = kTileSide - 2 - i;
    pass(i, i + 1, steps.crossings[i]);
    pass(back + 1, back, steps.crossings[back]);
  }
  return has_any(gains);
}

}  // namespace prowl
