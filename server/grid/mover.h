// A mover's position is one cell, its anchor, and its body lies around that:
//
//   square, isometric   N by N cells, with the anchor at the least x and y
//   staggered diamonds  a diamond of N by N cells, with the anchor at its top corner if rows are
//                       shifted, or at its left corner if columns are
//   hexagons            every cell within N-1 steps of the anchor
#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "base/message.h"
#include "base/result.h"
#include "grid/grid.h"

namespace prowl {

inline constexpr int kMaxMoverSize = 16;
inline constexpr std::size_t kMaxMoverTags = 64;

/// What a terrain is to one mover, in place of what the grid says. It also holds for the terrain's
/// variants, unless they have entries of their own.
struct MoverTerrain {
  std::string name;
  double cost = 1;
  bool blocks_movement = false;

  friend bool operator==(const MoverTerrain&, const MoverTerrain&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "name"}, self.name);
    field({2, "cost"}, self.cost);
    field({3, "blocks_movement"}, self.blocks_movement);
  }
};

/// By default, one cell of feet.
struct Mover {
  std::vector<MoverTerrain> terrains;
  int size = 1;
  /// By these it may take limited links.
  std::vector<std::string> tags;
  std::string faction;

  friend bool operator==(const Mover&, const Mover&) = default;

  static void describe_message(auto& self, auto& field) {
    field({1, "terrains"}, self.terrains);
    field({2, "size"}, self.size);
    field({3, "tags"}, self.tags);
    field({4, "faction"}, self.faction);
  }
};

/// A grid as one mover finds it. It points to the grid, never changes, and is cheap to make.
///
/// With the mover's layer it looks its answers up. Without, it works out the same answers from the
/// cells around, which takes several times as long.
class MoverGrid {
 public:
  /// For feet.
  explicit MoverGrid(const Grid& grid) : MoverGrid(grid, 1) {}
  static Result<MoverGrid> create(const Grid& grid, const Mover& mover);
  /// Takes the layer of this mover on this revision, which must outlive the result.
  MoverGrid with(const Layer& layer) const;

  const Grid& grid() const { return *grid_; }
  int size() const { return size_; }
  /// Null unless it was given one, or is on foot.
  const Layer* layer() const { return layer_; }
  /// A layer, perhaps that of feet, whose steps and regions are this mover's. It may be null.
  const Layer* steps() const { return steps_; }

  /// The terrains on the map that are not to it what they are to feet.
  TerrainSet own_terrains() const { return own_ ? own_->differing : TerrainSet(); }
  /// The plainest mover that finds this revision the same. Equal ones can share a layer.
  Mover essentials() const;
  bool is_on_foot() const { return size_ == 1 && own_ == nullptr; }
  /// Whether the mover stands and steps exactly where the grid says, whatever it pays.
  bool moves_like_feet() const { return moves_like_feet_; }
  /// Cells in different regions of these have no path between them. Null if none are known.
  const Regions* regions() const {
    if (steps_ != nullptr) return &steps_->regions();
    return keeps_to_regions_ ? &grid_->layer().regions() : nullptr;
  }

  /// Whether its whole body is on terrain that it can enter, and astride no walled edge. Takes any
  /// cell.
  bool fits(Cell anchor) const {
    if (moves_like_feet_) return grid_->is_open(anchor);
    if (steps_ == nullptr) return find_fit(anchor);
    return grid_->bounds().contains(anchor) && steps_->fits(anchor - grid_->bounds().origin);
  }

  /// The legal steps to where it fits. It need not fit at `anchor`, so that it can escape.
  Directions moves(Cell anchor) const {
    const Directions known =
        steps_ != nullptr ? steps_->moves(anchor - grid_->bounds().origin) : Directions{};
    return known.empty() ? moves_among(anchor, [this](Cell cell) { return fits(cell); }) : known;
  }
  /// The same, if it fitted just where `fits_at` says.
  Directions moves_among(Cell anchor, const std::function<bool(Cell)>& fits_at) const;
  /// The directions in which it fits on a neighbour that has a legal step to `anchor`.
  Directions moves_into(Cell anchor) const {
    return steps_ != nullptr ? steps_->moves_into(anchor - grid_->bounds().origin)
                             : find_moves_into(anchor);
  }

  /// Whether the link is not limited to others. To take it, it must also fit at both ends. Regions
  /// join by every link that suits the size, so that movers which differ only in their tags or
  /// faction find the same layer.
  bool may_use(const LinkStep& link) const {
    return link.suits_size(size_) &&
           (link.limit == 0 || (passes_ != nullptr && passes_->open(grid_->link_of(link))));
  }
  Cost cost_of(const LinkStep& link) const {
    return link.length == 0 ? link.cost : link.cost_at(costs_[link.terrain]);
  }
  /// From where it stands.
  bool can_take(const LinkStep& link) const { return may_use(link) && fits(link.to); }
  /// Those of the links that suit its size.
  template <class Visit>
  void for_each_link_end(const Rect& area, Visit visit) const {
    grid_->link_steps().for_each_end(area, visit, size_);
  }

  bool can_enter(TerrainId terrain) const {
    return own_ ? !own_->blocked[terrain] : !grid_->terrains()[terrain].blocks_movement;
  }
  const StepCosts& costs_of(TerrainId terrain) const { return costs_[terrain]; }
  /// The terrain that the anchor enters sets the cost.
  const StepCosts& step_costs(Cell to) const { return costs_[grid_->terrain_id(to)]; }
  Cost step_cost(Cell to, Direction direction) const {
    return grid_->is_diagonal(direction) ? step_costs(to).diagonal : step_costs(to).straight;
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
  struct OwnTerrains {
    std::vector<StepCosts> costs;  // by id
    TerrainSet blocked;
    TerrainSet differing;
    std::vector<MoverTerrain> essentials;
  };

  MoverGrid(const Grid& grid, int size);

  /// Takes an offset from the anchor, on the lattice.
  bool covers(Cell offset) const {
    if (grid_->topology().shape() != Shape::hex) return Rect{{}, size_, size_}.contains(offset);
    return std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.x + offset.y) < 2 * size_;
  }
  Status set_terrains(std::span<const MoverTerrain> named);
  std::vector<MoverTerrain> essential_entries(std::span<const MoverTerrain* const> by_id,
                                              const TerrainSet& differing) const;
  Status set_passes(const Mover& mover);
  bool find_fit(Cell anchor) const;
  /// The directions in which an edge stops some cell of its body. Takes any cell.
  Directions closed_edges(Cell anchor) const;
  Directions find_moves_into(Cell anchor) const;

  const Grid* grid_;
  int size_;
  bool moves_like_feet_;
  bool keeps_to_regions_ = true;  // it enters nothing that stops feet
  const Layer* layer_;
  const Layer* steps_;
  const StepCosts* costs_;                  // by terrain
  std::shared_ptr<const OwnTerrains> own_;  // null if the grid's will do
  std::shared_ptr<const Passes> passes_;    // null if no link names one of its own
  StepCosts cheapest_;
};

}  // namespace prowl
