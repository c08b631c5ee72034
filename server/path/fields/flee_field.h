#pragma once

#include <span>

#include "path/arcs.h"
#include "path/fields/cost_window.h"

namespace prowl {

/// The danger around some threats, for all who flee them to share. Going downhill leads to safety,
/// or to the best corner if there is none.
///
/// A cell is safe if no threat has a walk to it shorter than the safe distance. Its danger starts
/// at 0 a little beyond that where there is room to run on, higher in a dead end, and far higher
/// where it is not safe. It then falls to the danger of any other cell plus the length
/// of the way there, with a toll for passing close to a threat. Lengths count here, not terrain
/// costs: the distance is one that a designer can see.
class FleeField {
 public:
  struct Plan {
    std::span<const Cell> threats;
    int safe_distance = 1;
    std::span<const Cell> barred;  ///< Where the one who flees would overlap a threat.
  };

  /// In steps: from there on, it is no better to be further off.
  static constexpr int horizon_for(int safe_distance) { return safe_distance + 3; }
  /// The cells that a field takes.
  static Rect area_for(const Grid& grid, const Plan& plan);

  void build(const MoverGrid& ground, const MoverGrid& threat_ground, const Plan& plan,
             Flood& flood);

  std::size_t bytes() const { return walk_.bytes() + danger_.bytes(); }

  // These take any cell.

  bool is_safe(Cell cell) const { return walk_[cell] >= safe_; }
  unsigned danger(Cell cell) const { return danger_.area().contains(cell) ? danger_.at(cell) : 0; }
  /// Whether some way leads from there to a safe cell, without passing through a threat.
  bool has_way_out(Cell cell) const { return danger(cell) < kUnsafe; }
  void prefetch(Cell cell) const {
    walk_.prefetch(cell);
    danger_.prefetch(cell);
  }
  Directions downhill(const Topology& topology, Cell cell) const {
    return danger_.below(topology, cell, danger(cell), 0);
  }
  /// What a move adds to the danger at its far end.
  unsigned rise(const Grid& grid, const Arc& arc) const {
    if (arc.direction == kByLink) return LevelScale()(arc.cost);
    return (grid.is_diagonal(arc.direction) ? length_.diagonal : length_.straight) + toll(arc.to);
  }

 private:
  static constexpr unsigned kUnsafe = 40'000;
  /// What it is worth to have room to run on.
  static constexpr unsigned kDeadEnd = 12 * kStride;

  unsigned toll(Cell cell) const {
    constexpr unsigned kBerth = 8 * kStride;
    return (kBerth - std::min<unsigned>(walk_[cell], kBerth)) / 2;
  }
  unsigned danger_of_staying(unsigned walk) const;

  CostWindow walk_;
  CostWindow danger_;
  Rise length_;
  unsigned safe_ = 0;
  unsigned horizon_ = 0;
};

}  // namespace prowl
