// Long trips, large bodies and edits: what each costs, and whom it holds up.
#include <gmock/gmock.h>

#include "path/pathfinder.h"
#include "sim/yard.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/swamp.h"

namespace prowl {
namespace {

TEST(PathCorridors, ALargeBodyLearnsFromItsRegionsThatItCannotPass) {
  Yard yard(must(swamp(200).edited({.paints = {{{{100, 1}, 1, 199}, "wall"}}})),
            {.tick_rate = 10, .path_budget = 10});
  const auto ogre = yard.go_to(yard.add({5, 5}, Driver::brain, {.size = 2}), {190, 190});
  yard.run(3);
  EXPECT_EQ(yard.progress(ogre), Progress::unreachable);

  must(yard.edit(paint({{100, 1}}, "floor")));
  yard.tick();
  EXPECT_NE(yard.progress(ogre), Progress::unreachable);
}

TEST(PathCorridors, ALongSearchHoldsNobodyElseUp) {
  Yard yard(swamp(400), {.tick_rate = 10, .path_budget = 3'000});
  const auto follower = yard.go_to(yard.add({0, 0}), {399, 399});
  const auto neighbor = yard.add({200, 0});
  yard.run(2);
  yard.go_to(neighbor, {210, 12});
  EXPECT_EQ(yard.trail(neighbor, 1).size(), 1U);
  EXPECT_EQ(yard.cell(follower), (Cell{0, 0}));
  yard.run(1'500);
  EXPECT_EQ(yard.progress(follower), Progress::arrived);
}

TEST(PathCorridors, AWayThatOpensDuringASearchIsFound) {
  const GridEdit pocket{.paints = {{{{1, 0}, 1, 2}, "wall"}},
                        .edges = {{{0, 1}, {0, 0}, EdgeKind::one_way}}};
  Yard yard(must(swamp(200).edited(pocket)), {.tick_rate = 10, .path_budget = 2'000});
  const auto npc = yard.go_to(yard.add({0, 0}), {150, 150});
  yard.tick();
  must(yard.edit({.edges = {{{0, 1}, {0, 0}, EdgeKind::open}}}));
  for (int tick = 0; tick < 600; ++tick) {
    yard.tick();
    ASSERT_NE(yard.progress(npc), Progress::unreachable) << tick;
  }
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(PathCorridors, ARouteCostsAtMostATwentiethMoreThanTheBest) {
  int walked = 0;
  for_all(60, [&](Random& random, int) {
    const Grid grid = must(Grid::create(roomy_spec(random, {.links = true})));
    const PathQuery query{
        random_open_cell(random, grid), {{random_open_cell(random, grid)}}, Algorithm::dijkstra};
    const Path best = must(Pathfinder().find(grid, query));
    if (best.status != PathStatus::found) return;
    Yard yard(grid, {.tick_rate = 1});
    const auto npc = yard.go_to(yard.add(query.start), query.goals[0].cell);
    Cost cost = 0;
    for (int tick = 0; tick < 5'000 && yard.progress(npc) != Progress::arrived; ++tick) {
      const Cell from = yard.cell(npc);
      yard.tick();
      cost += must(Pathfinder().find(grid, {from, {{yard.cell(npc)}}})).cost;
    }
    ASSERT_EQ(yard.cell(npc), query.goals[0].cell) << describe(grid);
    ASSERT_LE(to_steps(cost), 1.05 * to_steps(best.cost) + 1e-9) << describe(grid);
    ++walked;
  });
  EXPECT_GT(walked, 20);
}

TEST(PathCorridors, OneOnAStraightLineTakesAShortCutThatOpensBesideIt) {
  const std::vector<GridEdit> short_cuts = {
      {.links = {{"lift", {2, 0}, {58, 0}}}},
      {.terrains = {{"ice", 0.1}}, .paints = {{{{0, 0}, 60, 1}, "ice"}}}};
  for (const GridEdit& short_cut : short_cuts) {
    GridSpec open{.bounds = {{}, 60, 8}};
    open.cells.resize(open.bounds.area());
    Yard yard(must(Grid::create(open)), {.tick_rate = 10});
    const auto npc = yard.go_to(yard.add({0, 7}), {59, 7});
    yard.run(2);
    must(yard.edit(short_cut));
    EXPECT_THAT(yard.trail(npc, 15), testing::Contains(testing::Field(&Cell::y, 0)));
  }
}

TEST(PathCorridors, AFarEditLeavesAPathAsItIs) {
  Yard yard(swamp(200), {.tick_rate = 10, .path_budget = 1});  // so it can afford one search
  const auto npc = yard.go_to(yard.add({0, 0}), {40, 20});
  yard.run(2);
  for (int i = 0; i < 10; ++i) {
    must(yard.edit(paint({{190, 190}}, i % 2 == 0 ? "wall" : "floor")));
    ASSERT_EQ(yard.trail(npc, 1).size(), 1U);
  }
}

TEST(PathCorridors, AFarCrowdSharesOneFieldAndGoesRoundADoorThatShuts) {
  const GridEdit wall{.paints = {{{{200, 1}, 1, 298}, "wall"}}};
  Yard yard(must(swamp(300).edited(wall)), {.tick_rate = 10, .path_budget = 5'000});
  Rect{{}, 10, 10}.for_each([&](Cell cell) { yard.go_to(yard.add(cell), {290, 10}, 8); });
  yard.run(40);
  EXPECT_GT(yard.tick().moves.size(), 30U);
  must(yard.edit(paint({{200, 0}}, "wall")));
  yard.run(1'500);
  for (Yard::Body npc = 0; npc < 100; ++npc) EXPECT_GT(yard.cell(npc).x, 260) << npc;
}

TEST(PathCorridors, ANewMoversLayerIsMadeOverTicksAndGivenBack) {
  Yard yard(swamp(1'000), {.tick_rate = 10});
  const auto walker = yard.go_to(yard.add({0, 0}), {30, 0});
  yard.tick();
  const std::size_t before = yard.motion.navigation_bytes();
  const auto ogre = yard.go_to(yard.add({500, 500}, Driver::brain, {.size = 3}), {530, 500});
  EXPECT_EQ(yard.trail(walker, 1).size(), 1U);
  EXPECT_EQ(yard.cell(ogre), (Cell{500, 500}));
  yard.run(60);
  EXPECT_EQ(yard.progress(ogre), Progress::arrived);
  const std::size_t with_layer = yard.motion.navigation_bytes();
  EXPECT_GT(with_layer, before + 500'000);

  yard.motion.remove(ogre);
  yard.requests.pop_back();
  yard.tick();
  EXPECT_LT(yard.motion.navigation_bytes(), with_layer - 500'000);
}

TEST(PathCorridors, AWallOnAnyCellOfALargeBodyMovesIt) {
  Rect{{2, 2}, 3, 3}.for_each([](Cell cell) {
    Yard yard(swamp(12), {.tick_rate = 10});
    const auto ogre = yard.add({2, 2}, Driver::brain, {.size = 3});
    must(yard.edit(paint({cell}, "wall")));
    EXPECT_FALSE((Rect{yard.cell(ogre), 3, 3}.contains(cell))) << cell;
  });
}

}  // namespace
}  // namespace prowl
