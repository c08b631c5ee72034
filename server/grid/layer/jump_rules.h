// Which paths a jump search follows (Harabor and Grastien), in every topology.
//
// Directions are *leading* or *trailing* by turns: diagonals and straight steps on a square
// lattice, columns and rows on a 4-way one, and every other side of a hexagon. Of two steps that
// can be swapped, the search takes only the order with the leading one first. So it *sweeps* along
// a leading direction, and *scans* along the two trailing ones beside it from each cell. Any other
// turn is *forced*: it is needed only where a wall keeps the steps from being swapped.
#pragma once

#include <array>
#include <cstdint>

#include "grid/spec.h"

namespace prowl {

class JumpRules {
 public:
  static const JumpRules& of(const Topology& topology, DiagonalRule rule);

  Directions leading() const { return leading_; }
  Directions trailing() const { return trailing_; }
  /// The two directions that are next to one, anticlockwise and then clockwise.
  const std::array<Direction, 2>& sides(Direction direction) const { return sides_[direction]; }
  /// Whether a turn is forced by a wall diagonally behind, which no move of the cell shows.
  bool looks_behind() const { return form_ == Form::four_way; }

  /// The leading directions that are forced on a path that arrives at a cell. `open` has the cell's
  /// moves, or if the rules look behind, all its neighbours that are open.
  Directions forced(Direction arrival, Directions open) const {
    return forced_[arrival][open.bits];
  }

  /// These directions, and the trailing ones that the sweeps among them scan.
  Directions with_scans(Directions directions) const { return with_scans_[directions.bits]; }

  /// Any offset on the lattice is so many steps of one sweep, and then so many of one of its scans.
  struct Split {
    Direction sweep = 0;
    int swept = 0;
    Direction scan = 0;
    int scanned = 0;
  };
  [[gnu::always_inline]] Split split(Cell offset) const {
    const auto [sweep, scan] = wedges_[sector_of(offset)];
    const int turn = cross(kLatticeSteps[sweep], kLatticeSteps[scan]);
    return {sweep, turn * cross(offset, kLatticeSteps[scan]), scan,
            turn * cross(kLatticeSteps[sweep], offset)};
  }

 private:
  enum class Form : std::uint8_t { four_way, strict, cutting, hex };

  constexpr explicit JumpRules(Form form);
  constexpr Directions find_forced(Direction arrival, Directions open) const;

  static constexpr int cross(Cell a, Cell b) { return (a.x * b.y) - (a.y * b.x); }
  /// Numbers the eight wedges of a square lattice.
  static constexpr std::size_t sector_of(Cell offset) {
    const auto size = [](int value) { return value < 0 ? -value : value; };
    return (static_cast<std::size_t>(offset.x < 0) * 4) +
           (static_cast<std::size_t>(offset.y < 0) * 2) +
           static_cast<std::size_t>(size(offset.x) < size(offset.y));
  }

  Form form_;
  Directions leading_;
  Directions trailing_;
  std::array<std::array<Direction, 2>, 8> sides_{};
  std::array<std::array<Direction, 2>, 8> wedges_{};  // by sector: its sweep and its scan
  std::array<std::array<Directions, 256>, 8> forced_{};
  std::array<Directions, 256> with_scans_{};
};

}  // namespace prowl
