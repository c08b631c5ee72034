// Getting to a goal among others, and resting there.
#include <set>

#include "sim/crowds/scene.h"

namespace prowl {
namespace {

constexpr EventKind kDone = EventKind::order_done;

TEST(Arriving, ALargeBodyEndsOnItsGoalAndSaysSoFromEverySide) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const int size : {2, 3}) {
      for (const Cell from : {Cell{2, 9}, Cell{16, 9}, Cell{9, 2}, Cell{9, 16}, Cell{2, 2}}) {
        Scene scene(kind, floor_of(19, 19));
        const EntityId npc = scene.send(scene.npc(from, "idle", size), {9, 9});
        scene.run(5);
        EXPECT_EQ(scene.cell(npc), (Cell{9, 9})) << from;
        scene.send(npc, from, 2);
        scene.run(5);
        EXPECT_EQ(scene.count(kDone), 2) << from;
        EXPECT_EQ(scene.run(1), 0U);
      }
    }
  });
}

TEST(Arriving, ALargeBodyAndTwoSmallOnesPassInAGapThatOnlyJustTakesIt) {
  Scene scene({}, "....######..../B...........a./............b./....######....");
  scene.send(scene.npc(scene['B'], "idle", 2), {12, 1});
  scene.send(scene.npc(scene['a']), {0, 1});
  scene.send(scene.npc(scene['b']), {0, 2});
  scene.run(20);
  EXPECT_EQ(scene.count(kDone), 3);
  EXPECT_THAT(scene.world.cells(), testing::ElementsAre(Cell{12, 1}, Cell{0, 1}, Cell{0, 2}));
}

TEST(Arriving, LargeBodiesPassHeadOnWhereBothMustKeepToAWall) {
  Scene scene(world_kinds()[1], floor_of(24, 5));
  scene.send(scene.npc({0, 1}, "idle", 3), {21, 1});
  scene.send(scene.npc({21, 1}, "idle", 2), {0, 1});
  scene.run(30);
  EXPECT_THAT(scene.world.cells(), testing::ElementsAre(Cell{21, 1}, Cell{0, 1}));
}

TEST(Arriving, FortyWhoShareAGoalAllSaySoAndComeToRestCloseToIt) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const std::uint32_t range : {0, 3}) {
      Scene scene(kind, floor_of(40, 21));
      const Cell goal{28, 10};
      Rect{{0, 6}, 5, 8}.for_each([&](Cell cell) { scene.send(scene.npc(cell), goal, range); });
      scene.run(25);
      EXPECT_EQ(scene.count(kDone), 40) << range;
      EXPECT_EQ(scene.run(5), 0U) << range;
      for (const Cell cell : scene.world.cells())
        EXPECT_LE(scene.world.grid()->steps_between(cell, goal), 7) << range;
    }
  });
}

TEST(Arriving, ThoseWhoShareAGoalInARoomAllGoIn) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const Cell goal : {Cell{13, 2}, Cell{11, 2}}) {
      Scene scene(kind,
                  "..........#...../..........#...../................/..........#...../"
                  "..........#.....");
      Rect{{0, 0}, 4, 5}.for_each([&](Cell cell) { scene.send(scene.npc(cell), goal); });
      scene.run(20);
      EXPECT_EQ(scene.count(kDone), 20) << goal;
      for (const Cell cell : scene.world.cells()) EXPECT_GE(cell.x, 10) << goal;
      EXPECT_EQ(scene.run(3), 0U) << goal;
    }
  });
}

TEST(Arriving, ThoseWhoAreSentUpTheStairsAllGoUp) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "....###...../....###...../....###...../....###...../....###.....",
                {{"stairs", {3, 2}, {9, 2}}});
    Rect{{0, 0}, 2, 5}.for_each([&](Cell cell) { scene.send(scene.npc(cell), {9, 2}); });
    scene.run(15);
    EXPECT_EQ(std::pair(scene.count(kDone), scene.count(EventKind::took_link)),
              std::pair(10L, 10L));
    for (const Cell cell : scene.world.cells()) EXPECT_GE(cell.x, 7);
  });
}

TEST(Arriving, AFastBodyOvertakesASlowOne) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(40, 7));
    const EntityId rider = scene.send(scene.npc({0, 3}, "idle\nspeed: 8"), {39, 3});
    scene.send(scene.npc({3, 3}, "idle\nspeed: 1"), {38, 3});
    scene.run(7);
    EXPECT_EQ(scene.cell(rider), (Cell{39, 3}));
  });
}

TEST(Arriving, AnyCellOfARegionWillDo) {
  const Rect yard{{20, 3}, 6, 5};
  in_every_kind_of_world([&](const WorldKind& kind) {
    Scene scene(kind, floor_of(30, 11), {}, {{"yard", "", PlaceKind::region, {{22, 5}}, {yard}}});
    Rect{{0, 3}, 3, 4}.for_each(
        [&](Cell cell) { scene.npc(cell, "[go_to: yard, act: {name: done, takes: 99s}]"); });
    scene.run(25);
    EXPECT_EQ(scene.count(EventKind::act_started), 12);
    for (const Cell cell : scene.world.cells()) EXPECT_TRUE(yard.contains(cell)) << cell;
  });
}

TEST(Arriving, APlayerOnAMonstersHomeDoesNotDisarmIt) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(12, 5));
    const EntityId npc = scene.npc({9, 2}, "[return_home, chase, act: {name: bite, takes: 1s}]");
    must(scene.world.apply(Teleport{npc, {1, 2}}));
    scene.player({9, 2});
    scene.run(4);
    EXPECT_GT(scene.count(EventKind::act_started), 0);
  });
}

TEST(Arriving, OneWhoStandsBesideItsGoalMovesUpOnceThatIsFree) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(12, 5));
    const EntityId bystander = scene.npc({9, 2});
    const EntityId npc = scene.send(scene.npc({1, 2}), {9, 2});
    scene.run(5);
    EXPECT_EQ(scene.count(kDone), 1);
    EXPECT_EQ(std::pair(scene.cell(bystander), scene.steps(npc, {9, 2})), std::pair(Cell{9, 2}, 1));
    must(scene.world.apply(Remove{bystander}));
    scene.run(2);
    EXPECT_EQ(scene.cell(npc), (Cell{9, 2}));
  });
}

TEST(Arriving, WhoeverPlugsADoorIsGoneRoundAtAnyDistance) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const int other_door : {4, 6, 150}) {
      for (const bool chases : {false, true}) {
        Scene scene(kind, wall_with_doors(160, {2, other_door}));
        const EntityId npc = scene.npc(
            {2, 2}, chases ? "{chase: {}}\nsenses: {enemies: [prey]}" : "{go_to: [18, 2]}");
        if (chases)
          must(scene.world.apply(Spawn{
              .id = EntityId{99}, .kind = EntityKind::player, .cell = {19, 2}, .faction = "prey"}));
        scene.player({10, 2});
        scene.run(8 + (other_door / 2.0));
        EXPECT_LE(scene.steps(npc, {19, 2}), 1) << other_door << (chases ? " chasing" : "");
      }
    }
  });
}

TEST(Arriving, ItRemembersTheDoorsThatWerePlugged) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, wall_with_doors(150, {40, 2, 145}));
    const EntityId npc = scene.send(scene.npc({2, 40}), {18, 40});
    scene.player({10, 40});
    scene.npc({10, 2}, "{act: {name: guard, takes: 999s}}");
    scene.run(75);
    EXPECT_EQ(scene.cell(npc), (Cell{18, 40}));
  });
}

TEST(Arriving, ItTurnsBackOnceTheDoorIsFree) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, wall_with_doors(70, {2, 68}));
    const EntityId npc = scene.send(scene.npc({6, 2}), {18, 2});
    const EntityId player = scene.player({10, 2});
    scene.run(3);
    ASSERT_GT(scene.cell(npc).y, 5);
    must(scene.world.apply(MovePlayer{player, {12, 0}}));
    scene.run(6);
    EXPECT_EQ(scene.cell(npc), (Cell{18, 2}));
  });
}

TEST(Arriving, ThoseWhoWaitAtTheOnlyDoorStandStillAndThenGoThrough) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, wall_with_doors(15, {7}));
    for (int y = 2; y < 12; ++y) scene.send(scene.npc({2, y}), {18, y});
    const EntityId player = scene.player({10, 7});
    scene.run(20);
    EXPECT_LE(scene.run(5), 10U);
    must(scene.world.apply(Remove{player}));
    scene.run(10);
    EXPECT_EQ(scene.count(kDone), 10);
  });
}

TEST(Arriving, APatrolThatKeepsToItsStepsIsGoneRound) {
  std::string rows = ".......#######......./...................../.......#######......./";
  Scene scene({}, rows + wall_with_doors(16, {14}));
  scene.npc({10, 1}, "{patrol: {steps: [east, east, west, west]}}");
  const EntityId npc = scene.send(scene.npc({2, 1}), {18, 1});
  scene.run(20);
  EXPECT_EQ(scene.cell(npc), (Cell{18, 1}));
}

TEST(Arriving, ItTakesTheFreeHalfOfAWideDoor) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, wall_with_doors(9, {4, 5}));
    scene.send(scene.npc({2, 4}), {18, 4});
    scene.player({10, 4});
    scene.run(6);
    EXPECT_EQ(scene.count(kDone), 1);
  });
}

TEST(Arriving, ALargeBodyGoesRoundALargePlayer) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(44, 28));
    const EntityId npc = scene.send(scene.npc({4, 12}, "idle", 4), {34, 12});
    scene.player({16, 12}, 4);
    scene.run(15);
    EXPECT_EQ(scene.cell(npc), (Cell{34, 12}));
  });
}

TEST(Arriving, ABystanderInALongCorridorIsGoneRoundAndNotPushedAlongIt) {
  const std::string corridor(90, '.');
  const std::string ring = corridor + "/." + std::string(88, '#') + "./" + corridor;
  for (const WorldKind& kind : {world_kinds()[0], world_kinds()[3]}) {
    Scene scene(kind, ring);
    const EntityId bystander = scene.npc({40, 0});
    scene.send(scene.npc({35, 0}), {80, 0});
    for (int tick = 0; tick < 45 * Scene::kRate; ++tick) {
      scene.tick();
      ASSERT_LE(scene.steps(bystander, {40, 0}), 2) << kind.name;
    }
    EXPECT_THAT(scene.world.cells(), testing::ElementsAre(Cell{40, 0}, Cell{80, 0})) << kind.name;
  }
}

TEST(Arriving, AScriptedPlayerComesOutBesideOneWhoRestsOnTheFarEndOfALink) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, wall_with_doors(5, {}), {{"trapdoor", {5, 2}, {15, 2}}});
    scene.npc({15, 2});
    const EntityId player{100};
    must(scene.world.apply(
        Spawn{.id = player, .kind = EntityKind::player, .cell = {0, 2}, .route = {{19, 2}}}));
    scene.run(4);
    EXPECT_EQ(scene.cell(player), (Cell{19, 2}));
    EXPECT_EQ(scene.count(EventKind::stuck), 0);
  });
}

TEST(Arriving, ItDoesNotJumpIntoARoomWhoseDoorsArePlugged) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind,
                "N.........../###########./##...######./##...######./##P#Q######./##.#.######./"
                "G...........",
                {{.name = "pit", .from = {2, 0}, .to = {3, 2}, .one_way = true}});
    const EntityId npc = scene.send(scene.npc(scene['N']), scene['G']);
    scene.player(scene['P']);
    scene.player(scene['Q']);
    scene.run(12);
    EXPECT_EQ(scene.cell(npc), scene['G']);
  });
}

TEST(Arriving, NoneOfACrowdCrossesAOneWayEdgeIntoARoomWhoseDoorsArePlugged) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const int size : {1, 2}) {
      Scene scene(kind,
                  "................../................../................../................../"
                  "###...#########.../##.....########.../##.....########.../##.....########.../"
                  "##..#..########.../##..#..########.../................../................../"
                  "................../..................");
      GridEdit ledge;
      for (int x = 3; x < 6; ++x) {
        const Cell above{x, 3};
        for (const Cell below : {Cell{x - 1, 4}, Cell{x, 4}, Cell{x + 1, 4}}) {
          const auto direction = kind.topology.direction_to(above, below);
          if (direction && !scene.world.grid()->is_diagonal(*direction))
            ledge.edges.push_back({above, below, EdgeKind::one_way});
        }
      }
      must(scene.world.apply(ledge));
      const EntityId bystander = scene.npc({3, 3});
      std::vector<std::pair<EntityId, Cell>> travellers;
      for (int x = 1; x < 13; x += (2 * size) - 1)
        travellers.emplace_back(scene.npc({x, 1}, "idle", size), Cell{13 - x, 12});
      for (const int x : {2, 3, 5, 6}) scene.player({x, 8});
      for (const auto& [npc, goal] : travellers) scene.send(npc, goal);
      scene.run(30);
      for (const auto& [npc, goal] : travellers) EXPECT_EQ(scene.cell(npc), goal) << size;
      EXPECT_EQ(scene.cell(bystander), (Cell{3, 3})) << size;
    }
  });
}

TEST(Arriving, ItReportsALinkThatItTakesInItsFirstTick) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "N#.G", {{"stairs", {0, 0}, {2, 0}}});
    scene.send(scene.npc(scene['N']), scene['G']);
    scene.tick();
    EXPECT_EQ(scene.count(EventKind::took_link), 1);
  });
}

TEST(Arriving, ItWaitsAtAOneWayStepUntilALongSearchHasAnswered) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const bool has_way_round : {true, false}) {
      std::string rows = fmt::format("{:.<150}/{:#<149}{}", "N", "", has_way_round ? '.' : '#');
      rows += fmt::format("/{:#<149}./{:#<149}.", "#...", "##P");
      for (int y = 0; y < 150; ++y) {
        rows += '/';
        for (int x = 0; x < 150; ++x) rows += y % 2 == 1 && (x + y) % 4 == 0 ? '#' : '.';
      }
      Scene scene(kind, rows, {{.name = "pit", .from = {0, 0}, .to = {2, 2}, .one_way = true}});
      const EntityId npc = scene.send(scene.npc(scene['N']), {2, 150});
      scene.player(scene['P']);
      scene.run(3);
      EXPECT_EQ(scene.count(EventKind::took_link, npc), has_way_round ? 0 : 1);
      EXPECT_EQ(scene.cell(npc).x > 8, has_way_round);
    }
  });
}

TEST(Arriving, ALongRowTurnsRoundInADeadEnd) {
  constexpr int kLength = 24;
  std::string rows;
  for (int y = 0; y < 7; ++y)
    rows += (y == 0 ? "......." : "/.......") + std::string(kLength, y == 3 ? '.' : '#');
  in_every_kind_of_world([&](const WorldKind& kind) {
    Scene scene(kind, rows);
    for (int k = 0; k < kLength; ++k) scene.send(scene.npc({7 + k, 3}), {6 + kLength - k, 3});
    scene.run(40);
    for (int k = 0; k < kLength; ++k) EXPECT_EQ(scene.world.cells()[k], (Cell{6 + kLength - k, 3}));
    EXPECT_EQ(scene.run(2), 0U);
  });
}

TEST(Arriving, ACrowdThatCannotChangeItsOrderStopsShoving) {
  Scene scene({}, "............/###.#######./###########./##.#.######./............");
  for (int x = 0; x < 10; ++x) scene.send(scene.npc({x, 0}), {x, 4});
  scene.run(240);
  EXPECT_EQ(scene.run(20), 0U);
}

TEST(Arriving, WithNoWayForBothTheyStopShoving) {
  Scene scene({}, "a..b...");
  scene.send(scene.npc(scene['a']), {4, 0});
  scene.send(scene.npc(scene['b']), scene['b']);
  scene.run(30);
  EXPECT_EQ(scene.run(20), 0U);
}

TEST(Arriving, TwoWhoCannotPassInACorridorGiveUp) {
  Scene scene({}, floor_of(21, 1));
  scene.send(scene.npc({0, 0}), {20, 0});
  scene.send(scene.npc({20, 0}), {0, 0});
  scene.run(90);
  EXPECT_EQ(scene.run(20), 0U);
}

// Those who come through first are soon enclosed by the crowd that waits on the other side.
TEST(Arriving, TwoCrowdsPassThroughOneDoorToTheLast) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    std::string rows;
    for (int y = 0; y < 60; ++y)
      rows += fmt::format("{}{:.<60}{}{:.<60}", y == 0 ? "" : "/", "", y == 30 ? '.' : '#', "");
    Scene scene({}, rows);
    Random random(seed, 0);
    std::set<Cell> used;
    const auto draw = [&](bool is_east) {
      for (;;) {
        const Cell cell{static_cast<int>(random.next() % 50) + (is_east ? 71 : 0),
                        static_cast<int>(random.next() % 60)};
        if (used.insert(cell).second) return cell;
      }
    };
    for (int k = 0; k < 200; ++k) {
      const EntityId npc = scene.npc(draw(k % 2 == 0));
      scene.send(npc, draw(k % 2 != 0));
    }
    scene.run(110);
    EXPECT_EQ(scene.count(kDone), 200) << seed;
  }
}

TEST(Arriving, TwoWayTrafficThroughADoorKeepsHalfTheOneWayRate) {
  const auto crossings = [](const WorldKind& kind, bool is_two_way) {
    Scene scene(kind, wall_with_doors(31, {15}));
    std::vector<Cell> starts;
    Rect{{0, 0}, 8, 30}.for_each([&](Cell cell) {
      const Cell across{20 - cell.x, cell.y};
      const bool goes_west = is_two_way && (cell.x + cell.y) % 2 == 0;
      starts.push_back(goes_west ? across : cell);
      scene.send(scene.npc(starts.back()), goes_west ? cell : across);
    });
    scene.run(30);
    int crossed = 0;
    for (std::size_t i = 0; i < starts.size(); ++i)
      crossed += (starts[i].x - 10) * (scene.world.cells()[i].x - 10) < 0 ? 1 : 0;
    return crossed;
  };
  in_every_kind_of_world([&](const WorldKind& kind) {
    const int one_way = crossings(kind, false);
    const int two_way = crossings(kind, true);
    std::cout << fmt::format("{}: {} cross one way, and {} both ways\n", kind.name, one_way,
                             two_way);
    EXPECT_GT(one_way, 80);
    EXPECT_GE(2 * two_way, one_way);
  });
}

}  // namespace
}  // namespace prowl
