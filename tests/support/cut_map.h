#pragma once

#include <vector>

#include "grid/level_grids.h"

namespace prowl {

/// A map that is cut into levels, with links across each cell of the cuts, as an editor's world
/// has.
class CutMap {
 public:
  /// The cuts are before these columns and rows, which count from the map's origin and rise. The
  /// map must have no links, and loses its edges.
  CutMap(GridSpec map, const std::vector<int>& columns, const std::vector<int>& rows);
  /// Into so many levels each way, of about one size.
  static CutMap evenly(GridSpec map, int parts);

  /// Where a cell of the whole map is in the cut one.
  Cell in_cut(Cell cell) const { return cell + cut.levels.shift(level_of(cell)); }

  GridSpec whole;
  GridSpec cut;
  std::vector<Rect> parts;  ///< Of the whole map, by level.

 private:
  int level_of(Cell cell) const;
};

}  // namespace prowl
