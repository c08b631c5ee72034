#include "maps/text_map.h"

#include <vector>

#include "maps/rows.h"

namespace prowl {

Result<GridSpec> read_text_map(const File& file) {
  std::vector<TerrainId> terrains = {kFloor, kWall, kWater};
  for (int cost = 1; cost <= 9; ++cost) terrains.push_back(floor_of_cost(cost));
  GridSpec grid;
  Lines lines(file.content);
  PROWL_TRY(read_rows(file, lines, {".#~123456789", terrains}, grid));
  return grid;
}

}  // namespace prowl
