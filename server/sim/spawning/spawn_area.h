// The cells that a spawn or a spawner asks for.
#pragma once

#include "base/place.h"
#include "grid/grid.h"
#include "sim/spawning/spawners.h"

namespace prowl {

/// The cells that a spawn asks for any one of, or none if it names a single one.
Result<std::vector<Rect>> area_of_spawn(const Spawn& spawn, const Grid& grid,
                                        std::span<const Place> places);
/// The single cell that it names.
Result<Cell> cell_of_spawn(const Spawn& spawn, const Grid& grid, std::span<const Place> places);
/// Its area or its single cell, or nothing if the place that it names is gone.
std::vector<Rect> area_of_spawner(const SpawnerPlan& plan, const Grid& grid,
                                  std::span<const Place> places);

}  // namespace prowl
