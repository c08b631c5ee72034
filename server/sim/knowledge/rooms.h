#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "sim/navigation/reach.h"

namespace prowl {

/// A layer's regions join by every link and edge, even one that is limited or leads one way. Rooms
/// are the regions that are left without those, which are their *doors*. They follow from the grid,
/// and take no memory if it has no doors.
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
  /// Notes which of these lead one way, and gives them back with walls in place of those.
  std::vector<Edge> wall_up(std::vector<Edge> edges);
  void list_doors(const Grid& grid);

  std::shared_ptr<const LinkTable> links_;  // those of the real grid
  bool has_door_links_ = false;
  std::set<std::pair<Cell, Cell>> one_way_edges_;
  std::optional<Grid> doorless_;
  std::multimap<RegionId, LinkStep> doors_;        // by the room that they lead out of
  std::set<std::pair<RegionId, RegionId>> drops_;  // from room to room, over one-way edges
};

}  // namespace prowl
