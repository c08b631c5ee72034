#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/navigation/reach.h"

namespace prowl {

/// A layer's regions join by every link, even one that is limited or leads one way. Rooms are the
/// regions that are left without those, which are their *doors*. They follow from the grid, and
/// take no memory if it has no doors.
class Rooms {
 public:
  /// Catches up with a grid. `edit`, if any, is what made it from the one that it was last given.
  void follow(const Grid& grid, const GridEdit* edit);
  void clear() { *this = {}; }

  /// False only if a mover has no way to a cell, or with `or_beside` to one in reach of it.
  bool allow(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const;

 private:
  RegionId room_of(Cell cell) const;
  void copy_links(const Grid& grid);

  std::shared_ptr<const LinkTable> links_;  // those of the real grid
  std::optional<Grid> doorless_;
  std::multimap<RegionId, LinkStep> doors_;  // by the room that they lead out of
};

}  // namespace prowl
