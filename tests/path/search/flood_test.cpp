// The flood that guides a search of ground with many costs.
#include <gmock/gmock.h>

#include "path/search/flood_guide.h"
#include "path/twin.h"
#include "support/swamp.h"

namespace prowl {
namespace {

/// Floods toward `end`, and gives the bound there as a share of the true cost, if it has one.
double check_bounds(const MoverGrid& mover, Cell start, Cell end,
                    std::uint64_t max_visits = UINT64_MAX) {
  static FloodGuide guide;  // shared on purpose: no flood may see the one before
  SearchMeter meter;
  Ground ground(mover, {}, Ground::Use::jumps, meter);
  const PathEnd path_end{end};
  guide.flood(ground, {.start = start, .ends = {&path_end, 1}}, max_visits);

  std::map<Cell, Cost> costs;
  for (std::set<std::pair<Cost, Cell>> open = {{0, start}}; !open.empty();) {
    const std::pair<Cost, Cell> next = open.extract(open.begin()).value();
    if (!costs.emplace(next.second, next.first).second) continue;
    if (guide.least_to(next.second) > next.first) {
      ADD_FAILURE() << "too high from " << start << " at " << next.second;
      break;
    }
    for_each_arc_from(mover, next.second, [&](const Arc& arc) {
      if (!costs.contains(arc.to)) open.emplace(next.first + arc.cost, arc.to);
    });
  }
  return costs[end] > 0 ? to_steps(guide.least_to(end)) / to_steps(costs[end]) : 0;
}

TEST(Flood, NoBoundIsAboveTheTrueCostWhereverItStops) {
  for_all(200, [](Random& random, int size) {
    const Variety variety{.shifted = false, .links = one_in(random, 2)};
    GridSpec spec =
        one_in(random, 5) ? roomy_spec(random, variety) : random_spec(random, size, variety);
    for (Terrain& terrain : spec.terrains) {
      if (one_in(random, 6)) terrain.cost = one_in(random, 3) ? 0.01 : between(random, 10, 255);
    }
    for (Link& link : spec.links) {
      if (one_in(random, 3)) link.cost = between(random, 100, 10'000);
    }
    const Grid grid = must(Grid::create(spec));
    SCOPED_TRACE(describe(grid));
    const MoverGrid mover = must(MoverGrid::create(grid, random_mover(random, grid)));
    const Cell start = random_open_cell(random, grid);
    if (!mover.fits(start)) return;
    check_bounds(mover, start, random_open_cell(random, grid),
                 one_in(random, 3) ? random.below(50) : UINT64_MAX);
  });
}

/// Corridors that run east and west by turns. Each has a cost of its own.
Grid winding(int width, const std::vector<int>& costs) {
  GridSpec spec{.bounds = {{}, width, (2 * static_cast<int>(costs.size())) - 1}};
  spec.bounds.for_each([&](Cell cell) {
    const bool is_open = cell.y % 2 == 0 || cell.x == (cell.y % 4 == 1 ? width - 1 : 0);
    spec.cells.push_back(is_open ? floor_of_cost(costs[cell.y / 2]) : kWall);
  });
  return must(Grid::create(spec));
}

TEST(Flood, ItStaysCloseWhereAWallPartsCostsThatAreFarApart) {
  const Grid grid = winding(700, {1, 9, 2, 9, 9, 1, 5});
  EXPECT_GT(check_bounds(MoverGrid(grid), {0, 0}, {699, 12}), 0.999);
}

TEST(Flood, ADearLaneBesideACheapOneDoesNotRunOutOfCredit) {
  const Grid lanes = must(winding(900, {1, 9, 9}).edited({.paints = {{{{0, 1}}, "floor"}}}));
  for (const int x : {100, 500, 899}) check_bounds(MoverGrid(lanes), {0, 0}, {x, 4});
}

TEST(Flood, ASearchOfASwampKeepsToItsPath) {
  const Grid grid = swamp(200);
  const Path path = must(Pathfinder().find(grid, {{0, 0}, {{{199, 199}}}}));
  const Path stepped = must(Pathfinder().find(grid, {{0, 0}, {{{199, 199}}}, Algorithm::astar}));
  EXPECT_EQ(path.cost, stepped.cost);
  EXPECT_LT(path.expansions * 8, stepped.expansions);
}

}  // namespace
}  // namespace prowl
