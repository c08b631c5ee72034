#include <gmock/gmock.h>

#include "grid/level_grids.h"
#include "grid/sight.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::HasSubstr;

GridSpec open_level(const Rect& bounds) {
  return {.bounds = bounds, .cells = std::vector<TerrainId>(bounds.area(), kFloor)};
}

Grid hall_and_cellar() {
  return must(Grid::create(must(
      merge_levels({{"hall", open_level({{}, 5, 4})}, {"cellar", open_level({{-3, 7}, 3, 3})}}))));
}

/// Holds one level of a grid to the same map on its own.
void expect_as_alone(const Grid& whole, int z, const Grid& alone, Random& random) {
  const Levels& levels = whole.levels();
  alone.bounds().for_each([&](Cell own) {
    const Cell cell = must(levels.in_grid(LevelCell{own, z}));
    ASSERT_EQ(levels.own(cell), (LevelCell{own, z}));
    ASSERT_EQ(whole.moves(cell).bits, alone.moves(own).bits);
    ASSERT_EQ(whole.step_costs(cell), alone.step_costs(own));
    const Cell other = random_cell(random, alone.bounds());
    ASSERT_EQ(whole.steps_between(cell, other + levels.shift(z)), alone.steps_between(own, other));
    ASSERT_EQ(line_of_sight(whole, cell, other + levels.shift(z)),
              line_of_sight(alone, own, other));
  });
}

TEST(Levels, EachIsJustAsItWouldBeAlone) {
  for_all(60, [](Random& random, int size) {
    std::vector<LevelGrid> parts;
    for (int z = 0, count = 2 + static_cast<int>(random.below(4)); z < count; ++z) {
      parts.push_back({std::to_string(z), random_spec(random, size / 3)});
      parts.back().grid.topology = parts.front().grid.topology;
      parts.back().grid.diagonals = parts.front().grid.diagonals;
      if (z > 0) parts.back().grid.edges.clear();  // they were made for another topology
    }
    const GridSpec merged = must(merge_levels(parts));
    const Grid whole = must(Grid::create(merged));
    for (int z = 0; z < std::ssize(parts); ++z) {
      expect_as_alone(whole, z, must(Grid::create(parts[z].grid)), random);
      expect_as_alone(whole, z, must(Grid::create(grid_of_level(merged, z))), random);
    }
  });
}

TEST(Levels, NoRangeAndNoLineOfSightReachesAnother) {
  const Grid grid = hall_and_cellar();
  const Cell hall = must(grid.levels().in_grid(LevelCell{{4, 0}}));
  const Cell cellar = must(grid.levels().in_grid(LevelCell{{-3, 7}, 1}));
  EXPECT_EQ(grid.steps_between(hall, cellar), kOnAnotherLevel);
  EXPECT_FALSE(line_of_sight(grid, hall, cellar));
  EXPECT_EQ(must(field_of_view(grid, hall, kMaxViewRange)).size(), 20);
  EXPECT_NE(grid.region(hall), grid.region(cellar));
}

TEST(Levels, NothingCanNameWhatLiesBetweenThem) {
  const Grid grid = hall_and_cellar();
  EXPECT_THAT(message_of(MoverGrid::create(grid, {.terrains = {{""}}})),
              HasSubstr("the grid has floor, wall"));
  EXPECT_FALSE(grid.edited({.terrains = {Terrain()}}));
  EXPECT_FALSE(grid.edited({.paints = {{grid.bounds(), "floor"}}}));
  GridSpec spec = grid.spec();
  *std::ranges::find(spec.cells, kGapTerrain) = 1;
  EXPECT_EQ(message_of(Grid::create(spec)), "levels: they do not match the cells");
}

TEST(Levels, MessagesGiveEachLevelsOwnCoordinates) {
  const Grid grid = hall_and_cellar();
  const Levels& levels = grid.levels();
  const Cell hall = must(levels.in_grid(LevelCell{{1, 1}}));
  const Cell cellar = must(levels.in_grid(LevelCell{{-2, 8}, 1}));
  EXPECT_EQ(message_of(grid.edited({.edges = {{hall, cellar}}})),
            "edges[0]: (1,1) and (-2,8,1) do not share an edge");
  EXPECT_THAT(message_of(grid.edited({.links = {{"loop", cellar, cellar}}})),
              HasSubstr("both ends are (-2,8,1)"));
  EXPECT_EQ(message_of(levels.in_grid(LevelCell{{0, 7}, 1})),
            R"((0,7,1) is off the level "cellar", which runs from (-3,7) to (-1,9))");
  EXPECT_EQ(message_of(levels.in_grid(LevelCell{{}, 2})), "there is no level 2; z is from 0 to 1");
  EXPECT_THAT(message_of(Levels().in_grid(LevelCell{{}, 1})), HasSubstr("the world has only one"));
}

TEST(Levels, TerrainsOfOneNameThatDifferAreKeptApart) {
  GridSpec muddy = open_level({{}, 2, 1});
  muddy.terrains[kFloor].cost = 3;
  const Grid grid =
      must(Grid::create(must(merge_levels({{"hall", open_level({{}, 2, 1})}, {"bog", muddy}}))));
  EXPECT_EQ(grid.terrain(grid.levels().all()[0].corner), (Terrain{"floor", 1}));
  EXPECT_EQ(grid.terrain(grid.levels().all()[1].corner),
            (Terrain{.name = "bog/floor", .cost = 3, .variant_of = "floor"}));
}

TEST(Levels, TooManyCellsAreRefusedBeforeTheyAreMade) {
  const PlacedLevel vast{"a", {{}, 4096, 4096}};
  EXPECT_THAT(message_of(Levels::lay_out({vast, {"b", {}}}, kMaxCells)), HasSubstr("max_cells"));
  EXPECT_THAT(message_of(Levels::lay_out({{"a", {}}, {"A", {}}}, kMaxCells)),
              HasSubstr("a second level is named"));
}

}  // namespace
}  // namespace prowl
