#include "maps/source.h"

#include "maps/levels/assembly.h"
#include "maps/levels/levels.h"

namespace prowl {

Result<Map> load_map(const MapSource& source) { return load_map(source, any_size); }

Result<Map> load_map(const MapSource& source, const SizeCheck& check) {
  Map map = PROWL_TRY(assemble_levels(PROWL_TRY(load_levels(source, check)), check));
  for (std::size_t i = 0; i < source.links.size(); ++i) {
    Result<Link> link = link_in_grid(source.links[i], map.grid.levels);
    if (!link) return link.error().at(fmt::format("links[{}]", i));
    map.grid.links.push_back(*std::move(link));
  }
  return map;
}

}  // namespace prowl
