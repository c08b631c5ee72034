#pragma once

#include <map>
#include <set>
#include <span>

#include "grid/mover.h"

namespace prowl {

/// Edges, each from the cell that it leads out of.
using OneWayEdges = std::set<std::pair<Cell, Cell>>;

/// The rooms of the movers that share a layer, and the ways from room to room (see rooms.h).
class RoomGraph {
 public:
  /// `doorless` is the layer that `ground` would have on the grid without its `doors`, and with
  /// walls for its one-way edges. `ground` has its own layer.
  RoomGraph(const MoverGrid& ground, Layer doorless, std::span<const LinkStep> doors,
            const OneWayEdges& edges);

  const Layer& doorless() const { return doorless_; }
  /// As `Rooms::allow`, for a mover that goes nowhere that those of this graph do not.
  bool allows(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const;

 private:
  /// Adds the ways from a cell that only the real grid has, and those into it if it is astride.
  void add_drops_at(const MoverGrid& ground, Cell cell);
  /// A large body may stand astride a one-way edge. Each such place is a room of its own.
  RegionId room_of(const MoverGrid& ground, Cell cell) const;

  Layer doorless_;
  std::multimap<RegionId, LinkStep> doors_;        // by the room that they lead out of
  std::set<std::pair<RegionId, RegionId>> drops_;  // from room to room, over one-way edges
};

}  // namespace prowl
