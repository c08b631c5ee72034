#include "sim/spawning/spawn_area.h"

#include "sim/motion/placement.h"
#include "sim/spatial/plane.h"

namespace prowl {

Result<std::vector<Rect>> area_of_spawn(const Spawn& spawn, const Grid& grid,
                                        std::span<const Place> places) {
  std::vector<Rect> area;
  if (!spawn.within_place.empty()) {
    for (const Place* place :
         PROWL_TRY(find_places(places, spawn.within_place).at("within_place"))) {
      area.insert(area.end(), place->area.begin(), place->area.end());
    }
  } else if (spawn.within) {
    PROWL_TRY(check_inside(grid.bounds(), *spawn.within).at("within"));
    area = {*spawn.within};
  }
  return area;
}

Result<Cell> cell_of_spawn(const Spawn& spawn, const Grid& grid, std::span<const Place> places) {
  if (!spawn.place.empty()) return PROWL_TRY(find_place(places, spawn.place))->points.front();
  if (spawn.position) {
    PROWL_TRY(check_on_map(grid.bounds(), *spawn.position).at("position"));
    return cell_under(*spawn.position);
  }
  PROWL_TRY(check_inside(grid.bounds(), spawn.cell).at("cell"));
  return spawn.cell;
}

std::vector<Rect> area_of_spawner(const SpawnerPlan& plan, const Grid& grid,
                                  std::span<const Place> places) {
  if (!plan.area.empty()) return plan.area;
  Result<std::vector<Rect>> area = area_of_spawn(plan.spawner.spawn, grid, places);
  if (!area) return {};
  if (!area->empty()) return *std::move(area);
  const Result<Cell> cell = cell_of_spawn(plan.spawner.spawn, grid, places);
  return cell ? std::vector<Rect>{Rect{*cell}} : std::vector<Rect>();
}

}  // namespace prowl
