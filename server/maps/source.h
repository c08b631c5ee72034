#pragma once

#include <vector>

#include "grid/geometry.h"
#include "maps/map.h"

namespace prowl {

/// A map's files, and what the user says that they do not.
struct MapSource {
  std::vector<File> files;
  MapOptions options;
  Geometry geometry;
  std::vector<Link> links;  ///< Besides the map's own.
};

Result<Map> load_map(const MapSource& source);

}  // namespace prowl
