// Which way a query with `max_cost` fails. A* with no layer is the rule, as it was in release
// 0.1.0.
#include <gmock/gmock.h>

#include "path/twin.h"
#include "support/drawing.h"

namespace prowl {
namespace {

PathStatus status_within(const Drawing& drawing, double max_cost, const Mover& mover = {}) {
  const MoverLayer layer(std::make_shared<const Grid>(drawing.grid()), mover);
  const PathQuery query{
      .start = drawing['S'], .goals = {{drawing['G']}}, .mover = mover, .max_cost = max_cost};
  return must(Pathfinder().find(layer.mover(), query)).status;
}

TEST(Statuses, AStartThatIsShutInIsUnreachableIfTheLimitCoversItsRoom) {
  Drawing drawing("S..G..................");
  drawing.spec.edges = {{{2, 0}, {1, 0}, EdgeKind::one_way}};
  EXPECT_EQ(status_within(drawing, 2), PathStatus::budget_exceeded);
  EXPECT_EQ(status_within(drawing, 3), PathStatus::unreachable);
}

TEST(Statuses, AGoalThatIsShutOffIsOverBudgetUnlessTheLimitCoversAllElse) {
  Drawing drawing(".....S.G");
  drawing.spec.edges = {{{7, 0}, {6, 0}, EdgeKind::one_way}};
  EXPECT_EQ(status_within(drawing, 11), PathStatus::budget_exceeded);
  EXPECT_EQ(status_within(drawing, 12), PathStatus::unreachable);
}

TEST(Statuses, OnlyTheRegionsOfFeetComeBeforeTheLimit) {
  const Drawing gap("S..#G./......");
  EXPECT_EQ(status_within(gap, 3, {.size = 2}), PathStatus::budget_exceeded);
  EXPECT_EQ(status_within(gap, 4, {.size = 2}), PathStatus::unreachable);
  EXPECT_EQ(status_within(Drawing("S..#G./...#.."), 3, {.size = 2}), PathStatus::unreachable);
}

TEST(Statuses, AHighLimitDoesNotMakeALargeMoverFloodTheMap) {
  const GridSpec open{.bounds = {{}, 600, 600}, .cells = std::vector<TerrainId>(360'000)};
  const Grid grid =
      must(must(Grid::create(open)).edited({.paints = {{{{590, 1}, 1, 599}, "wall"}}}));
  const Mover ogre{.size = 2};
  const MoverLayer layer(std::make_shared<const Grid>(grid), ogre);
  Pathfinder pathfinder;
  const Path path =
      must(pathfinder.find(layer.mover(), {.goals = {{{595, 5}}}, .mover = ogre, .max_cost = 1e6}));
  EXPECT_EQ(path.status, PathStatus::unreachable);
  EXPECT_LT(pathfinder.meter().steps(), 100'000);
}

TEST(Statuses, NeitherJumpsNorALayerNorAnIndexChangesOne) {
  for_all_grids(300, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    const Mover mover = random_mover(random, grid);
    const auto index = index_of(grid, mover);
    const MoverGrid& layered = index->layer().mover();
    const FittedIndex fitted(index, layered);
    const PlainGrid ground = plain.for_mover(mover);
    Pathfinder pathfinder;
    for (int round = 0; round < 12; ++round) {
      PathQuery query{.start = random_start(random, ground),
                      .goals = random_goals(random, grid),
                      .algorithm = Algorithm::astar,
                      .mover = mover,
                      .avoid = random_avoid(random, grid),
                      .partial = one_in(random, 3),
                      .escape = one_in(random, 2),
                      .max_cost = between(random, 0, one_in(random, 2) ? 15 : 100)};
      const auto outcome = [](const Result<Path>& path) {
        return std::tuple(path->status, path->partial_reason, path->cost);
      };
      const auto expected = outcome(pathfinder.find(grid, query));
      SCOPED_TRACE(describe(query));
      ASSERT_EQ(outcome(pathfinder.find(layered, query)), expected);
      query.algorithm = Algorithm::automatic;
      ASSERT_EQ(outcome(pathfinder.find(grid, query)), expected);
      ASSERT_EQ(outcome(pathfinder.find(layered, query)), expected);
      ASSERT_EQ(outcome(pathfinder.find(layered, query, &fitted)), expected);
    }
  });
}

}  // namespace
}  // namespace prowl
