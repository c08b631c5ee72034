#include "maps/source.h"

#include "maps/size_check.h"

namespace prowl {

Result<Map> load_map(const MapSource& source) { return load_map(source, any_size); }

Result<Map> load_map(const MapSource& source, const SizeCheck& check) {
  Map map = PROWL_TRY(read_map(source.files, source.options, check));
  PROWL_TRY(apply_geometry(source.geometry, map.grid));
  map.grid.links.insert(map.grid.links.end(), source.links.begin(), source.links.end());
  return map;
}

}  // namespace prowl
