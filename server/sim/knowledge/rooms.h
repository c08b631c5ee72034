#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/knowledge/room_graph.h"

namespace prowl {

class Movers;

/// A layer's regions join by every link and edge, even one that is limited or leads one way. Rooms
/// are the regions that are left without those, which are their *doors*. They follow from the grid
/// and the movers' layers, and take no memory if the grid has no doors.
class Rooms {
 public:
  /// Catches up with a grid. `edit`, if any, is what made it from the one that it was last given.
  void follow(const Grid& grid, const GridEdit* edit);
  /// Catches up with the layers that are in use on that grid.
  void follow(const Movers& movers);
  void clear() { *this = {}; }

  /// False only if a mover has no way to a cell, or with `or_beside` to one in reach of it. Until
  /// its layer is in use, it may be true where there is none.
  bool allow(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const;

 private:
  /// The rooms of those that do not move as feet do.
  struct OwnRooms {
    Mover mover;  // with no tags and no faction
    std::shared_ptr<const Layer> layer;
    std::shared_ptr<const Grid> doorless;
    RoomGraph graph;
  };

  void edit_doorless(const GridEdit& edit);
  /// Those that the edit names, or all if there is none.
  void copy_links(const Grid& grid, const GridEdit* edit);
  /// Notes which of these lead one way, and gives them back with walls in place of those.
  std::vector<Edge> wall_up(std::vector<Edge> edges);
  const OwnRooms* rooms_on(const Layer* layer) const;

  std::shared_ptr<const LinkTable> links_;  // those of the real grid
  bool has_door_links_ = false;
  OneWayEdges one_way_edges_;
  std::shared_ptr<const Grid> doorless_;
  std::vector<LinkStep> doors_;
  std::optional<RoomGraph> of_feet_;
  std::vector<OwnRooms> of_others_;
};

}  // namespace prowl
