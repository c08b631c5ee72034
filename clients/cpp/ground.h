#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/cell.h"
#include "prowl/v1/grid.pb.h"

namespace prowl {

/// Something that the map's author named.
struct MapPlace {
  std::string name;
  std::string type;  ///< Its class in the map editor, if any.
  v1::PlaceKind kind = v1::PLACE_KIND_UNSPECIFIED;
  std::vector<Cell> points;  ///< A point's cell, a route's waypoints, or a region's central cell.
  std::vector<Rect> area;
  std::vector<int> point_levels;  ///< The level of each of `points`.
  std::vector<int> area_levels;   ///< The level of each of `area`.
  std::map<std::string, std::string> properties;

  bool covers(Cell cell, int z = 0) const;
};

/// Lists the cells of a message, such as a reachable area's.
std::vector<Cell> unpack_cells(const v1::Cells& packed);
/// The level of each of those cells.
std::vector<int> unpack_levels(const v1::Cells& packed);

}  // namespace prowl
