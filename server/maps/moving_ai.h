// The formats of N. Sturtevant's grid pathfinding benchmarks.
#pragma once

#include <vector>

#include "base/file.h"
#include "base/result.h"
#include "maps/collision_rule.h"
#include "maps/map.h"

namespace prowl {

/// Reads a `.map` file. Swamp is a terrain of its own, open and of cost 1. In a warehouse
/// map, which has `E`, that and `S` are stations instead.
Result<Map> read_moving_ai_file(const File& file, const CollisionRule& rule);
/// Just its grid, with no legend.
Result<GridSpec> read_moving_ai_map(const File& file);

/// One row of a `.scen` file.
struct BenchmarkQuery {
  Cell start;
  Cell goal;
  double length = 0;  ///< The stated optimum; 0 between different cells means unreachable.
  int line = 0;
};

/// Refuses a row that was made for a map of another size than `map`.
Result<std::vector<BenchmarkQuery>> read_moving_ai_queries(const File& file, const Rect& map);

}  // namespace prowl
