// A link from the rim of one level to the facing rim of another is a cell of a *border*, and is
// the straight step of a one-cell mover across it. It costs what a step into its far cell does,
// times the link's own cost. The other ways across follow from such links, so they are neither
// stored nor counted against the limit on links:
//
//   - A diagonal step, where the diagonal rule would allow it if the two levels were one map.
//   - For a mover of N by N cells, one move of N steps from just before the border to just beyond
//     it, where N links lie side by side. Up to `kMaxSlantingSize`, some or all of those steps may
//     be diagonal, if the body passes over one terrain only. That makes the move legal for any
//     mover that fits at its start.
//
// Neither begins or ends in a wall.
#pragma once

#include <span>
#include <vector>

#include "grid/links/step_table.h"

namespace prowl {

class Grid;

/// A size N adds 2N steps to the table for each link.
inline constexpr int kMaxSlantingSize = 3;

/// How far from its anchor at one end or the other the cells matter to a body that crosses at a
/// slant.
constexpr int slant_reach(int size) { return size <= kMaxSlantingSize ? (2 * size) - 1 : 0; }

class Borders {
 public:
  /// `crossings` has the steps of the links across borders, each with its link's cost as its
  /// length. Of the grid it reads only the levels, cells and edges. Both must outlive it.
  Borders(const Grid& grid, const StepTable& crossings) : grid_(grid), crossings_(crossings) {}

  /// Appends one of the crossings with its terrain, and the further steps that follow from it.
  void add_steps(LinkStep step, std::vector<LinkStep>& steps) const;
  /// It does not look at other links that lead to the cell.
  std::optional<OpenBorder> open_at(Cell cell) const;
  /// Appends the number of each link whose steps may depend on a cell, an edge or a crossing in
  /// some areas, with repeats.
  void add_links_resting_on(std::span<const Rect> areas, std::vector<std::uint32_t>& links) const;

 private:
  struct Crossing {
    LinkStep step;
    Cell heading;
    bool is_sure = true;  // that it has no other heading, as a link between two corners may
  };

  /// The cheapest that lies so far from `step`, and is for the same movers. It may be null.
  const LinkStep* find_beside(const LinkStep& step, Cell offset) const;
  /// One that is sure to have this heading, for the movers of a limit. It may be null.
  const LinkStep* find_toward(Cell from, Cell heading, std::uint64_t limit) const;
  /// Where a straight step leads, on the cell's level or across a border.
  std::optional<Cell> cell_toward(Cell from, Cell heading, std::uint64_t limit) const;
  bool is_on_level_of(Cell cell, Cell other) const;
  /// Whether any mover that fits at one end of a diagonal may pass a cell beside it.
  bool may_pass(Cell side, Cell end) const;
  /// Whether a diagonal may pass the cell `side`, and the edge from `from` to `to`.
  bool is_clear(Cell side, Cell from, Cell to) const;
  void add_diagonals(const LinkStep& step, Cell along, std::vector<LinkStep>& steps) const;
  void add_corner_diagonal(const Crossing& crossing, Cell along,
                           std::vector<LinkStep>& steps) const;
  /// It pays what the link of `step` costs beyond a plain step.
  void add_diagonal(const LinkStep& step, Cell from, Cell to, std::vector<LinkStep>& steps) const;
  void add_wide_steps(const Crossing& crossing, std::vector<LinkStep>& steps) const;
  /// Whether a body that crosses at a slant may cover a cell. `depth` counts from the far rim.
  bool is_plain(const Crossing& crossing, int depth, int lane) const;
  void add_slants(const Crossing& crossing, const LinkStep& wide,
                  std::vector<LinkStep>& steps) const;

  const Grid& grid_;
  const StepTable& crossings_;
};

/// The ways in which a link may lead from the rim of one level to the facing rim of another.
Directions headings_across(const Grid& grid, Cell from, Cell to);
/// Areas that hold whatever of an edit's cells, edges and terrains may change steps across borders.
std::vector<Rect> changes_near_borders(const Grid& before, const Grid& after, const GridEdit& edit);

}  // namespace prowl
