#pragma once

#include <optional>

#include "grid/sight.h"
#include "runtime/interest/area.h"

namespace prowl {

/// The cells that a reader sees at one moment.
struct SeenCells {
  const Grid* grid = nullptr;
  Rect area = kNoCells;     ///< Empty or within the map.
  std::optional<Cell> eye;  ///< If set, a cell also needs a line of sight from here.

  /// From the cell of the entity that an area goes with. Without one it sees nothing.
  static SeenCells of(const Grid& grid, const Around& around, std::optional<Cell> cell);

  bool sees(Cell cell) const {
    return area.contains(cell) && (!eye || line_of_sight(*grid, *eye, cell));
  }
  /// The same for a body: its anchor must be in the area, and any of its cells in sight.
  bool sees(Cell anchor, int size) const;
};

}  // namespace prowl
