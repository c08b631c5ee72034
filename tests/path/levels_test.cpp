#include <map>
#include <queue>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "grid/sight.h"
#include "path/pathfinder.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/storeys.h"

namespace prowl {
namespace {

Cell cell_on_any_level(Random& random, const Levels& levels) {
  return random_cell(random, levels.all()[random.below(levels.all().size())].area());
}

Grid random_levels(Random& random, int size) {
  std::vector<LevelGrid> parts;
  for (int z = 0, count = between(random, 2, 5); z < count; ++z) {
    parts.push_back({std::to_string(z), random_spec(random, 4 + (size / 4), {.edges = z == 0})});
    parts.back().grid.topology = parts.front().grid.topology;
  }
  GridSpec spec = must(merge_levels(parts));
  for (int i = between(random, 2, 30); i > 0; --i) {
    const Link link{std::to_string(i), cell_on_any_level(random, spec.levels),
                    cell_on_any_level(random, spec.levels), between(random, 1, 20) / 4.0,
                    one_in(random, 3)};
    if (link.from != link.to) spec.links.push_back(link);
  }
  return must(Grid::create(spec));
}

/// Dijkstra's algorithm, with the goal's level tested outright.
std::optional<Cost> plain_cost_on_levels(const Grid& grid, Cell start, const Goal& goal) {
  std::map<Cell, Cost> closed;
  std::priority_queue<std::pair<Cost, Cell>> open;
  for (open.emplace(0, start); !open.empty();) {
    const auto [minus, cell] = open.top();
    open.pop();
    if (!closed.emplace(cell, -minus).second) continue;
    if (grid.levels().z_of(cell) == grid.levels().z_of(goal.cell) &&
        grid.open_cost(cell, goal.cell, {1, 1}) <= goal.range &&
        (!goal.line_of_sight || line_of_sight(grid, cell, goal.cell))) {
      return -minus;
    }
    for (const Direction direction : grid.moves(cell)) {
      const Cell next = grid.neighbor(cell, direction);
      open.emplace(minus - grid.step_cost(next, direction), next);
    }
    for (const LinkStep& link : grid.links_from(cell)) {
      if (link.suits_size(1) && grid.is_open(link.to))
        open.emplace(minus - MoverGrid(grid).cost_of(link), link.to);
    }
  }
  return std::nullopt;
}

TEST(PathsOnLevels, EachIsOptimalAndEndsOnTheLevelOfItsGoal) {
  int across = 0;
  for_all(80, [&](Random& random, int size) {
    const Grid grid = random_levels(random, size);
    Pathfinder pathfinder;
    for (int i = 0; i < 8; ++i) {
      const Cell start = cell_on_any_level(random, grid.levels());
      if (!grid.is_open(start)) continue;
      const Goal goal{.cell = cell_on_any_level(random, grid.levels()),
                      .range = one_in(random, 2) ? 0 : between(random, 1, 60),
                      .line_of_sight = one_in(random, 4)};
      const std::optional<Cost> expected = plain_cost_on_levels(grid, start, goal);
      across += expected && !grid.levels().are_on_one(start, goal.cell) ? 1 : 0;
      for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar}) {
        const Path path =
            must(pathfinder.find(grid, {.start = start, .goals = {goal}, .algorithm = algorithm}));
        SCOPED_TRACE(fmt::format("by {} to within {} of {}: {}", static_cast<int>(path.algorithm),
                                 goal.range, goal.cell, fmt::join(path.cells, "")));
        ASSERT_EQ(path.status == PathStatus::found, expected.has_value()) << describe(grid);
        if (!expected) continue;
        ASSERT_NEAR(to_steps(path.cost), to_steps(*expected), 1e-5) << describe(grid);
        ASSERT_TRUE(grid.levels().are_on_one(path.cells.back(), goal.cell));
      }
    }
  });
  EXPECT_GT(across, 50);
}

TEST(PathsOnLevels, TheyJumpAcrossOpenFloors) {
  constexpr int kSide = 100;
  std::vector<LevelGrid> floors;
  floors.reserve(12);
  for (int z = 0; z < 12; ++z) {
    floors.push_back({std::to_string(z),
                      {.bounds = {{}, kSide, kSide},
                       .cells = std::vector<TerrainId>(std::size_t{kSide} * kSide, kFloor)}});
  }
  GridSpec spec = must(merge_levels(floors));
  for (int z = 1; z < 12; ++z) {
    const Cell stairs = z % 2 == 0 ? Cell{1, 1} : Cell{98, 98};
    spec.links.push_back(
        {std::to_string(z), stairs + spec.levels.shift(z - 1), stairs + spec.levels.shift(z)});
  }
  const Path path = must(Pathfinder().find(must(Grid::create(spec)),
                                           {.start = Cell{1, 1} + spec.levels.shift(0),
                                            .goals = {{Cell{1, 1} + spec.levels.shift(11)}}}));
  EXPECT_NEAR(to_steps(path.cost), (12 * 97 * std::numbers::sqrt2) + 11, 1e-4);
  EXPECT_EQ(path.algorithm, Algorithm::jps);
  EXPECT_LT(path.expansions, 1'200U);  // of 120,000 cells
}

TEST(PathsOnLevels, WhatIsNearOrStraightStaysOnALevel) {
  const Storeys house({"a..", "#b#/###", "c.."});
  const Grid grid = house.drawing().grid();
  Pathfinder pathfinder;
  const auto nearest = [&](const Grid& on, Cell cell) {
    return must(pathfinder.nearest_open(on, {cell}));
  };
  EXPECT_EQ(nearest(grid, house['b'] + Cell{1, 1}), house['b']);
  EXPECT_EQ(nearest(must(grid.edited(paint({house['b']}, "wall"))), house['b']), std::nullopt);
  PathQuery query{.start = house['a'], .goals = {{house['c']}}, .partial = true};
  EXPECT_EQ(must(pathfinder.find(grid, query)).status, PathStatus::unreachable);
  query.algorithm = Algorithm::direct;
  EXPECT_EQ(must(pathfinder.find(grid, query)).cells, std::vector{house['a']});
}

TEST(PathsOnLevels, OneFleesByTheStairs) {
  const Storeys house({"t.aS", "S....b"});
  const Path path = must(Pathfinder().find(
      house.drawing().grid(), {.start = house['a'], .flee = Threats{{house['t']}, 9}}));
  EXPECT_EQ(path.cells.back(), house['b']);
}

}  // namespace
}  // namespace prowl
