#pragma once

#include <map>
#include <memory>
#include <string>

#include "grid/grid.h"

namespace prowl {

/// The cells and links of one map that have been seen to open, or to grow cheaper. An index that is
/// built with them all open fits the map whichever of them are shut.
class Doors {
 public:
  /// Past this many it forgets them all.
  static constexpr std::size_t kMaxDoors = 2'048;

  /// Says whether anything has changed but the doors that it knew.
  bool note(const Grid& before, const Grid& after);
  /// The same grid, if they are all open already.
  std::shared_ptr<const Grid> opened(std::shared_ptr<const Grid> grid) const;

 private:
  /// A cell at its most open.
  struct Door {
    TerrainId terrain = 0;
    Directions closed;
  };

  bool note_cell(const Grid& before, const Grid& after, Cell cell);

  std::map<Cell, Door> cells_;
  std::map<std::string, Link> links_;
};

}  // namespace prowl
