#pragma once

#include <optional>
#include <span>

#include "path/fields/cost_window.h"

namespace prowl {

/// The cost of walking to some cells from those around them, for all who go there to share.
///
/// It spreads only as far as the cells that are wanted. The level of a cell that it `knows`, and
/// which cells are lower than that, do not depend on what was wanted.
class ChaseField {
 public:
  struct Plan {
    Rect area;                      ///< On the map. No way leaves it.
    std::span<const Cell> ends;     ///< Where the mover fits.
    std::span<const Cell> wanted;   ///< Those outside the area do not count.
    std::span<const Cell> shunned;  ///< These and the cells beside them cost six times as much.
    bool is_even = false;           ///< All terrain costs the mover the same.
  };

  void build(const MoverGrid& ground, const Plan& plan, Flood& flood);
  /// In place of `build`, to spread over all its area a little at a time. The flood is its own
  /// until then, and goes on until it has done at least `work` in all.
  void begin(const MoverGrid& ground, const Plan& plan, Flood& flood);
  void go_on(const MoverGrid& ground, std::size_t work, Flood& flood);
  bool is_whole() const { return known_below_ == kBeyond; }
  std::size_t bytes() const { return levels_.bytes() + tolls_.bytes(); }

  bool knows(Cell cell) const {
    return known_below_ == kBeyond || levels_[cell] < known_below_ ||
           !levels_.area().contains(cell);
  }
  /// `kBeyond` where no way leads to an end.
  const CostWindow& levels() const { return levels_; }
  /// What steps into a cell of the area, and links, add to the level at their far ends.
  Rise rise_into(const MoverGrid& ground, Cell cell) const {
    const Rise rise =
        even_rise_ ? *even_rise_
                   : Rise{scale_(ground.step_cost(cell, 0)), scale_(ground.step_cost(cell, 1))};
    return {rise.straight + toll(cell), rise.diagonal + toll(cell)};
  }
  unsigned rise_by(const MoverGrid& ground, const LinkStep& link) const {
    return scale_(ground.cost_of(link));
  }

 private:
  unsigned toll(Cell cell) const { return has_tolls_ ? tolls_.at(cell) : 0; }

  CostWindow levels_;
  CostWindow tolls_;
  bool has_tolls_ = false;
  LevelScale scale_;
  std::optional<Rise> even_rise_;
  Level known_below_ = 0;
};

}  // namespace prowl
