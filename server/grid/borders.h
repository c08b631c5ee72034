// A link from the rim of one level to the facing rim of another is a cell of a *border*, and is
// the straight step of a one-cell mover across it. The other ways across follow from such links, so
// they are neither stored nor counted against the limit on links:
//
//   - A diagonal step, where the diagonal rule would allow it if the two levels were one map.
//   - For a mover of N by N cells, one move of N steps from just before the border to just beyond
//     it, where N links lie side by side.
//
// Neither begins or ends in a wall.
#pragma once

#include <span>
#include <vector>

#include "grid/links.h"

namespace prowl {

class MoverGrid;

class Borders {
 public:
  /// Finds those of the steps that cross a border. Of the grid it reads only the levels, cells and
  /// edges.
  Borders(const Grid& grid, std::span<const LinkStep> steps);

  bool empty() const { return crossings_.empty(); }
  void add_further_steps(std::vector<LinkStep>& steps) const;

 private:
  struct Crossing {
    LinkStep step;
    Cell heading;
  };

  /// The cheapest that lies so far from `step`, and is for the same movers. It may be null.
  const LinkStep* find_beside(const LinkStep& step, Cell offset) const;
  bool is_on_level_of(Cell cell, Cell other) const;
  /// Whether a diagonal may pass the cell `side`, and the edge from `from` to `to`.
  bool is_clear(Cell side, Cell from, Cell to) const;
  void add_diagonals(const LinkStep& step, Cell along, std::vector<LinkStep>& steps) const;
  void add_wide_steps(const Crossing& crossing, std::vector<LinkStep>& steps) const;

  const Grid& grid_;
  std::vector<Crossing> crossings_;  // by their ends, their limit and their cost
};

/// Whether an edit of cells, edges or terrains may change the further steps.
bool may_touch_borders(const Grid& grid, const GridEdit& edit);
/// Whether a step is of no use to the mover, as those through a wall along a border are. The answer
/// holds for as long as the grid keeps its table of links.
bool leads_into_blocked_rim(const MoverGrid& mover, const LinkStep& step);

}  // namespace prowl
