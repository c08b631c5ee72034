#pragma once

#include <vector>

#include "grid/geometry.h"
#include "maps/map.h"

namespace prowl {

/// Names the map that is one level of a world, or several.
struct LevelFile {
  std::string name;                    ///< If empty, the file's.
  std::string file;                    ///< One of the source's.
  std::vector<std::string> collision;  ///< If there are any, in place of the source's.
  std::string level;                   ///< The only one to take, if the file has several.
};

/// A map's files, and what the user says that they do not.
struct MapSource {
  std::vector<File> files;
  MapOptions options;
  Geometry geometry;
  std::vector<MapLink> links;     ///< Besides the map's own.
  std::vector<LevelFile> levels;  ///< With none, the first file is the map.
};

Result<Map> load_map(const MapSource& source);

}  // namespace prowl
