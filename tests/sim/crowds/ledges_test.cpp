// Nobody goes over a ledge that it need not cross, and those below one give up and rest.
#include "sim/crowds/scene.h"
#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

/// Makes each edge from this row to the next lead only down, left of column `end`.
void put_ledge_below(Scene& scene, int row, int end) {
  const Grid& grid = *scene.world.grid();
  GridEdit ledge;
  Rect{{0, row}, end, 1}.for_each([&](Cell above) {
    for (const Direction direction : grid.topology().edges()) {
      const Cell below = grid.neighbor(above, direction);
      if (below.y > row && grid.bounds().contains(below))
        ledge.edges.push_back({above, below, EdgeKind::one_way});
    }
  });
  must(scene.world.apply(ledge));
}

int lowest_row(const Scene& scene) { return std::ranges::max(scene.world.cells(), {}, &Cell::y).y; }

/// The way down on the left ends at a door. The way round is on the right.
constexpr const char* kTwoWaysDown =
    "..................../..................../..................../..................../"
    "........##########../........##########../........##########../##..##############../"
    "..................../..................../....................";

TEST(Ledges, APackStaysOnItsTargetsTerrace) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const char* pace : {"", "\nspeed: 3"}) {
      Scene scene(kind, floor_of(12, 4));
      put_ledge_below(scene, 1, 12);
      scene.player({8, 1});
      Rect{{}, 4, 2}.for_each(
          [&](Cell cell) { scene.npc(cell, std::string("chase") + (cell.x == 3 ? pace : "")); });
      scene.run(15);
      EXPECT_EQ(lowest_row(scene), 1);
    }
  });
}

TEST(Ledges, ALineThatEndsOffTheMapHasNoWayBack) {
  Scene scene({"square"}, floor_of(4, 4));
  put_ledge_below(scene, 1, 4);
  const MoverGrid feet(*scene.world.grid());
  EXPECT_TRUE(has_way_back(feet, {0.5, 0.5}, {3.5, 1.5}));
  EXPECT_FALSE(has_way_back(feet, {0.5, 0.5}, {0.5, -200}));
}

TEST(Ledges, AWandererStaysOnItsTerrace) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(12, 4));
    put_ledge_below(scene, 1, 12);
    for (int x = 0; x < 12; x += 3) scene.npc({x, 1}, "wander");
    EXPECT_GT(scene.run(20), 100U);
    EXPECT_LE(lowest_row(scene), 1);
  });
}

TEST(Ledges, ChasersBelowTheirTargetComeAsNearAsTheyCanAndRest) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(12, 4));
    put_ledge_below(scene, 1, 12);
    scene.player({8, 1});
    Rect{{0, 2}, 4, 2}.for_each([&](Cell cell) { scene.npc(cell, "chase"); });
    scene.run(15);
    const std::vector<Cell> cells = scene.world.cells();
    for (int tick = 0; tick < 5 * Scene::kRate; ++tick) {
      scene.tick();
      ASSERT_EQ(scene.world.cells(), cells);
    }
    EXPECT_THAT(scene.world.cells(), testing::Contains(Cell{8, 2}));
    EXPECT_THAT(scene.count(EventKind::stuck), testing::AllOf(testing::Ge(8), testing::Le(16)));
  });
}

TEST(Ledges, AChaserAtALockedDoorGoesToTheNearestCellByAnyWay) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "N..#...~P/...#...~./.......~.",
                {{.name = "lock", .from = {6, 2}, .to = {8, 2}, .tags = {"key"}}});
    scene.player(scene['P']);
    const EntityId npc = scene.npc(scene['N'], "chase");
    scene.run(5);
    EXPECT_EQ(scene.steps(npc, scene['P']), 2);
    EXPECT_EQ(scene.count(EventKind::stuck), 1);
  });
}

TEST(Ledges, AFormationHasNoSlotBelowOne) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const Formation formation : {Formation::box, Formation::line, Formation::wedge}) {
      Scene scene(kind, floor_of(30, 6));
      put_ledge_below(scene, 2, 30);
      Order order{.kind = OrderKind::move, .cell = {26, 2}, .formation = formation};
      Rect{{}, 3, 3}.for_each([&](Cell cell) { order.ids.push_back(scene.npc(cell)); });
      must(scene.world.apply(order));
      scene.run(25);
      EXPECT_EQ(scene.count(EventKind::order_done), 9);
      EXPECT_EQ(lowest_row(scene), 2);
    }
  });
}

TEST(Ledges, ASquadGoesRoundOneThatLeadsToAPluggedDoor) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const Formation formation : {Formation::box, Formation::column}) {
      Scene scene(kind, kTwoWaysDown);
      put_ledge_below(scene, 3, 9);
      Order order{.kind = OrderKind::move, .cell = {2, 9}, .formation = formation};
      for (int x = 1; x < 5; ++x) order.ids.push_back(scene.npc({x, 2}));
      for (const int x : {2, 3}) scene.player({x, 7});
      must(scene.world.apply(order));
      scene.run(25);
      EXPECT_EQ(scene.count(EventKind::order_done), 4);
      for (const EntityId id : order.ids) EXPECT_GT(scene.cell(id).y, 7);
    }
  });
}

TEST(Ledges, ASquadTurnsAwayFromOneIfTheDoorIsPluggedWhileItMarches) {
  in_every_kind_of_world([](const WorldKind& kind) {
    std::string rows;
    for (int y = 0; y < 20; ++y) rows += "..................../";
    Scene scene(kind, rows + kTwoWaysDown);
    put_ledge_below(scene, 23, 9);
    Order order{.kind = OrderKind::move, .cell = {2, 29}, .formation = Formation::box};
    for (int x = 1; x < 5; ++x) order.ids.push_back(scene.npc({x, 0}));
    must(scene.world.apply(order));
    scene.run(1);
    for (const int x : {2, 3}) scene.player({x, 27});
    scene.run(30);
    for (const EntityId id : order.ids) EXPECT_GT(scene.cell(id).y, 27);
  });
}

// They can see their goal through that door, from nearer than the crowd lets them come.
TEST(Arriving, ThoseWhoShareAGoalDoNotGoBackToAPluggedDoor) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, kTwoWaysDown);
    for (const int x : {2, 3}) scene.player({x, 7});
    Rect{{}, 8, 4}.for_each([&](Cell cell) { scene.send(scene.npc(cell), {2, 9}); });
    scene.run(25);
    EXPECT_EQ(scene.count(EventKind::order_done), 32);
  });
}

}  // namespace
}  // namespace prowl
