// A mover's position is one cell, its anchor, and its body lies around that:
//
//   square, isometric   N by N cells, with the anchor at the least x and y
//   staggered diamonds  a diamond of N by N cells, with the anchor at its top corner if rows are
//                       shifted, or at its left corner if columns are
//   hexagons            every cell within N-1 steps of the anchor
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "base/result.h"
#include "grid/grid.h"

namespace prowl {

inline constexpr int kMaxMoverSize = 16;

/// What a terrain is to one mover, in place of what the grid says.
struct MoverTerrain {
  std::string name;
  double cost = 1;
  bool blocks_movement = false;

  friend bool operator==(const MoverTerrain&, const MoverTerrain&) = default;
};

/// By default, one cell of feet.
struct Mover {
  std::vector<MoverTerrain> terrains;
  int size = 1;

  friend bool operator==(const Mover&, const Mover&) = default;
};

/// A grid as one mover finds it. It points to the grid, never changes, and is cheap to make.
class MoverGrid {
 public:
  static Result<MoverGrid> create(const Grid& grid, const Mover& mover);

  const Grid& grid() const { return *grid_; }

  /// Whether the mover stands and steps exactly where the grid says, whatever it pays.
  bool moves_like_feet() const { return moves_like_feet_; }
  /// Whether it enters nothing that stops feet, so that it cannot leave one of the grid's regions.
  bool keeps_to_regions() const { return keeps_to_regions_; }

  /// Whether its whole body is on terrain that it can enter, and astride no walled edge. Takes any
  /// cell. It can take a link when it fits at both ends.
  bool fits(Cell anchor) const {
    return moves_like_feet_ ? grid_->is_open(anchor) : find_fit(anchor);
  }

  /// The directions in which an edge stops some cell of its body. Takes any cell.
  Directions closed_edges(Cell anchor) const;

  /// The legal steps to where it fits. It need not fit at `anchor`, so that it can escape.
  Directions moves(Cell anchor) const {
    const Directions known = moves_like_feet_ ? grid_->moves(anchor) : Directions{};
    return known.empty() ? find_moves(anchor) : known;
  }

  /// The terrain that the anchor enters sets the cost.
  Cost step_cost(Cell to, Direction direction) const {
    if (terrains_.empty()) return grid_->step_cost(to, direction);
    const StepCosts& costs = terrains_[grid_->terrain_id(to)].costs;
    return grid_->is_diagonal(direction) ? costs.diagonal : costs.straight;
  }
  /// What steps cost on the cheapest terrain that the grid has and the mover can enter.
  const StepCosts& cheapest_steps() const { return cheapest_; }

  /// Whether `test(cell)` holds for any cell of the body. The cells may be off the map.
  template <class Test>
  bool any_body_cell(Cell anchor, Test test) const {
    if (size_ == 1) return test(anchor);
    const Topology& topology = grid_->topology();
    const Cell point = topology.to_lattice(anchor);
    const int first = topology.shape() == Shape::hex ? 1 - size_ : 0;
    for (int y = first; y < size_; ++y) {
      for (int x = first; x < size_; ++x) {
        if (covers({x, y}) && test(topology.from_lattice(point + Cell{x, y}))) return true;
      }
    }
    return false;
  }

 private:
  struct Footing {
    StepCosts costs;
    bool blocked = false;
  };

  MoverGrid(const Grid& grid, int size);

  /// Takes an offset from the anchor, on the lattice.
  bool covers(Cell offset) const {
    if (grid_->topology().shape() != Shape::hex) return Rect{{}, size_, size_}.contains(offset);
    return std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.x + offset.y) < 2 * size_;
  }
  Status set_terrains(std::span<const MoverTerrain> own);
  bool can_enter(Cell cell) const;
  bool find_fit(Cell anchor) const;
  Directions find_moves(Cell anchor) const;

  const Grid* grid_;
  int size_;
  std::vector<Footing> terrains_;  // by id; empty if the grid's own will do
  StepCosts cheapest_;
  bool moves_like_feet_;
  bool keeps_to_regions_ = true;
};

}  // namespace prowl
