#include "maps/source.h"

namespace prowl {

Result<Map> load_map(const MapSource& source) {
  Map map = PROWL_TRY(read_map(source.files, source.options));
  PROWL_TRY(apply_geometry(source.geometry, map.grid));
  map.grid.links.insert(map.grid.links.end(), source.links.begin(), source.links.end());
  return map;
}

}  // namespace prowl
