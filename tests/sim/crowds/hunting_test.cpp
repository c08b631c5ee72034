// Packs, and targets that are hard or impossible to get at.
#include <set>

#include "sim/crowds/scene.h"

namespace prowl {
namespace {

const std::string biter =
    "{reactive_selector: [{if: target.in_reach, act: {name: bite, takes: 400ms}}, chase, idle]}";
const std::string sighted_biter = biter + "\nsenses: {sight: 12, remember: 5s}";

/// How many bite in the last five of 25 seconds.
std::size_t biters_in_the_end(Scene& scene) {
  scene.run(20);
  scene.events.clear();
  scene.run(5);
  std::set<EntityId> biters;
  for (const Event& event : scene.events) {
    if (event.kind == EventKind::act_started) biters.insert(event.id);
  }
  return biters.size();
}

std::size_t places_round_one(const WorldKind& kind) {
  return kind.continuous || kind.name == "hex" ? 6 : (kind.rule == DiagonalRule::never ? 4 : 8);
}

TEST(Hunting, APackFillsEveryPlaceInReachAndThenStandsStill) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const int width : {3, 15}) {
      Scene scene(kind, floor_of(30, width));
      for (int x = 0; x < 10; ++x) scene.npc({x, width / 2}, biter);
      scene.player({20, width / 2});
      EXPECT_GE(biters_in_the_end(scene), places_round_one(kind)) << width;
      EXPECT_EQ(scene.run(3), 0U) << width;
    }
  });
}

TEST(Hunting, InACorridorTwoWideTheFrontRowLetsOthersPast) {
  Scene scene({}, floor_of(30, 2));
  for (int x = 0; x < 5; ++x) scene.npc({2 * x, 0}, biter);
  scene.player({20, 0});
  EXPECT_EQ(biters_in_the_end(scene), 5U);
}

TEST(Hunting, APackGoesRoundToTheFarSideOfAPlayerInADoor) {
  for (const WorldKind& kind : {world_kinds()[0], world_kinds()[1], world_kinds()[3]}) {
    std::string rows = "ab.#.../...P.../...#...";
    for (int y = 0; y < 30; ++y) rows += "/...#...";
    Scene scene(kind, rows + "/.......");
    for (int y = 0; y < 6; ++y) scene.npc({0, y}, biter);
    scene.player(scene['P']);
    scene.run(25);
    EXPECT_TRUE(std::ranges::any_of(scene.world.cells(), [](Cell cell) {
      return cell.x == 4 && cell.y < 3;
    })) << kind.name;
  }
}

TEST(Hunting, AnEnemyThatItCanReachBeatsANearerOneThatItCannot) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind,
                "..........~~~~~/..........~~~~~/Q......N..~~P~~/..........~~~~~/..........~~~~~");
    const EntityId npc = scene.npc(scene['N'], sighted_biter);
    scene.player(scene['P']);
    scene.player(scene['Q']);
    scene.run(4);
    EXPECT_EQ(scene.steps(npc, scene['Q']), 1);
  });
}

TEST(Hunting, AOneWayLinkDoesNotMakeAnEnemyOnALedgeSeemReachable) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "Q.........~~..../..........~~..../........N.~~.P../..........~~....",
                {{.name = "jump", .from = {12, 3}, .to = {9, 3}, .one_way = true}});
    const EntityId npc = scene.npc(scene['N'], sighted_biter);
    const EntityId sniper = scene.player(scene['P']);
    scene.player(scene['Q']);
    scene.run(1);
    must(scene.world.apply(MovePlayer{sniper, {12, 1}}));
    scene.run(4);
    EXPECT_EQ(scene.steps(npc, scene['Q']), 1);
  });
}

TEST(Hunting, AThrongThatIsSealedOffDoesNotHideTheEnemyThatItCanReach) {
  std::string rows;
  for (int y = 0; y < 36; ++y) rows += fmt::format("{}{:.<36}#{:.<90}", y == 0 ? "" : "/", "", "");
  Scene scene({}, rows);
  const EntityId npc = scene.npc({38, 18}, biter);
  Rect{{0, 0}, 35, 35}.for_each([&](Cell cell) { scene.player(cell); });
  scene.player({120, 18});
  scene.run(20);
  EXPECT_EQ(scene.steps(npc, {120, 18}), 1);
}

TEST(Hunting, APackGetsAtAPlayerOnTheFarEndOfALinkOrBesideIt) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const Cell player : {Cell{9, 2}, Cell{10, 2}}) {
      Scene scene(kind, "....###....../....###....../....###....../....###....../....###......",
                  {{"stairs", {3, 2}, {9, 2}}});
      for (int y = 0; y < 4; ++y) scene.npc({0, y}, biter);
      scene.player(player);
      scene.run(5);
      EXPECT_EQ(scene.count(EventKind::took_link), 4) << player;
      EXPECT_EQ(biters_in_the_end(scene), 4U) << player;
      EXPECT_EQ(std::set(scene.world.cells().begin(), scene.world.cells().end()).size(), 5U);
    }
  });
}

TEST(Hunting, APackComesThroughALinkBehindALargeLeader) {
  in_every_kind_of_world([](const WorldKind& kind) {
    const std::string rows = wall_with_doors(13, {});
    for (const auto& [leader, player] : {std::pair(2, 1), std::pair(3, 1), std::pair(2, 2)}) {
      Scene scene(kind, rows, {{"stairs", {5, 6}, {15, 6}}});
      scene.npc({4, 3}, biter, leader);
      scene.npc({0, 11}, biter);
      scene.npc({1, 12}, biter);
      scene.player({15, 6}, player);
      scene.run(10);
      EXPECT_EQ(scene.count(EventKind::took_link), 3) << leader << player;
      EXPECT_EQ(biters_in_the_end(scene), 3U) << leader << player;
    }
  });
}

TEST(Hunting, OneThatCannotComeOutOfALinkLetsOthersThrough) {
  in_every_kind_of_world([](const WorldKind& kind) {
    const std::string rock = ".........######";
    const std::string closet =
        kind.topology.shape() == Shape::hex ? ".........#...##" : ".........##..##";
    const std::string first = kind.topology.shape() == Shape::hex ? closet : rock;
    Scene scene(kind, fmt::format("{0}/{0}/{0}/{2}/{1}/{1}/{0}/{0}/{0}", rock, closet, first),
                {{"hatch", {5, 4}, {11, 4}}});
    const EntityId ogre = scene.npc({4, 2}, biter, 2);
    const EntityId goblin = scene.npc({0, 8}, biter + "\nspeed: 2");
    scene.player({11, 4});
    scene.run(20);
    EXPECT_LT(scene.cell(ogre).x, 9);
    EXPECT_EQ(scene.steps(goblin, {11, 4}), 1);
  });
}

TEST(Hunting, AChaserThatLeadsCutsOffATargetOfItsOwnSpeed) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, floor_of(60, 20));
    scene.npc({24, 19}, "[chase: {lead: 3s}, act: {name: bite, takes: 9s}]");
    must(scene.world.apply(Spawn{
        .id = EntityId{100}, .kind = EntityKind::player, .cell = {0, 0}, .route = {{59, 0}}}));
    scene.run(9);
    EXPECT_EQ(scene.count(EventKind::act_started), 1);
  });
}

TEST(Hunting, OneThatDoesNotFitADoorLetsOthersThrough) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const bool chases : {false, true}) {
      Scene scene(kind, wall_with_doors(15, {7}));
      scene.npc({6, 7}, biter, 2);
      const EntityId goblin = scene.npc({0, 7}, (chases ? biter : "idle") + "\nspeed: 2");
      scene.player({15, 7});
      if (!chases) scene.send(goblin, {16, 7});
      scene.run(15);
      EXPECT_EQ(scene.steps(goblin, {15, 7}), 1) << chases;
    }
  });
}

TEST(Hunting, AnAllyThatIsContentWithItsRangeDoesNotPlugACorridor) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const std::string ally : {"{reactive_selector: [chase: {range: 6}, idle]}",
                                   "[chase: {range: 6}, act: {name: shoot, takes: 1s}]"}) {
      const std::string wall = fmt::format("......{:#<18}......", "");
      Scene scene(kind, fmt::format("{0}/{0}/{1}/{0}/{0}", wall, floor_of(30, 1)));
      const EntityId melee = scene.npc({0, 2}, biter + "\nspeed: 3");
      scene.npc({5, 2}, ally);
      scene.player({26, 2});
      scene.run(20);
      EXPECT_EQ(scene.steps(melee, {26, 2}), 1) << ally;
    }
  });
}

TEST(Hunting, WithNoWayItGoesAsNearAsItCanAndIsThenStuck) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "..~~~~~~~~~../N.~~~~~~P~G../..~~~~~~~~~../.........~.../.............");
    const EntityId npc =
        scene.npc(scene['N'],
                  "{selector: [{while: not stuck, chase: {}}, act: {name: give_up, takes: 60s}]}");
    scene.player(scene['P']);
    scene.run(8);
    EXPECT_EQ(scene.steps(npc, scene['P']), 2);
    EXPECT_EQ(std::pair(scene.count(EventKind::stuck), scene.count(EventKind::act_started)),
              std::pair(1L, 1L));
  });
}

TEST(Hunting, ReachNeverSpansALink) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "....#####..../N..A#####P.../....#####....", {{"stairs", {3, 1}, {9, 1}}});
    const EntityId npc = scene.npc(scene['N'], biter);
    scene.player(scene['P']);
    for (int tick = 0; tick < 100; ++tick) {
      const std::size_t blows =
          std::ranges::count(scene.tick().events, EventKind::act_started, &Event::kind);
      ASSERT_TRUE(blows == 0 || scene.steps(npc, scene['P']) <= 1);
    }
    EXPECT_GE(scene.cell(npc).x, 3);
  });
}

TEST(Hunting, AChaserFollowsATargetThatItSawTakeALink) {
  in_every_kind_of_world([](const WorldKind& kind) {
    const std::string rock(30, '#');
    Scene scene(kind, fmt::format("........{0}....../N......P{0}B...../........{0}......", rock),
                {{"stairs", {7, 1}, {38, 1}}});
    scene.npc(scene['N'], sighted_biter);
    const EntityId player = scene.player(scene['P']);
    scene.run(0.5);
    for (int x = 0; x < 4; ++x) {
      must(scene.world.apply(MovePlayer{player, scene['B'] + Cell{x, 0}}));
      scene.run(0.2);
    }
    scene.run(4);
    EXPECT_GT(scene.count(EventKind::act_started), 0);
  });
}

TEST(Hunting, ALargeBodySeesAndIsSeenAlikeOnEverySide) {
  const auto notices = [](Cell npc, int npc_size, Cell player, int player_size) {
    Scene scene({}, floor_of(21, 21));
    scene.npc(npc,
              "{selector: [{if: target.exists, act: {name: shout}}, idle]}\nsenses: {sight: 5}",
              npc_size);
    scene.player(player, player_size);
    scene.run(1);
    return scene.count(EventKind::act_started) > 0;
  };
  for (const auto& [near, far] :
       {std::pair(Cell{4, 9}, Cell{3, 9}), std::pair(Cell{16, 9}, Cell{17, 9}),
        std::pair(Cell{11, 4}, Cell{11, 3}), std::pair(Cell{9, 16}, Cell{9, 17})}) {
    EXPECT_TRUE(notices({9, 9}, 3, near, 1) && notices(near, 1, {9, 9}, 3)) << near;
    EXPECT_FALSE(notices({9, 9}, 3, far, 1) || notices(far, 1, {9, 9}, 3)) << far;
  }
}

TEST(Hunting, ALargeBodyIsSeenByAnyCellThatSticksOut) {
  for (const bool is_flipped : {false, true}) {
    Scene scene({}, is_flipped ? "N......./...###../...###../...###.."
                               : "...###../...###../...###../N.......");
    scene.npc(scene['N'],
              "{selector: [{if: target.exists, act: {name: shout}}, idle]}\nsenses: {sight: 9}");
    scene.player({6, is_flipped ? 0 : 2}, 2);
    scene.run(1);
    EXPECT_EQ(scene.count(EventKind::act_started), 1) << is_flipped;
  }
}

TEST(Hunting, AChaserWalksRoundALinkThatItCannotComeOutOf) {
  in_every_kind_of_world([](const WorldKind& kind) {
    Scene scene(kind, "N.P", {{.name = "hop", .from = {0, 0}, .to = {2, 0}, .cost = 0.01}});
    scene.player(scene['P']);
    const EntityId npc = scene.npc(scene['N'], "chase");
    scene.run(3);
    EXPECT_EQ(scene.steps(npc, scene['P']), 1);
  });
}

TEST(Hunting, ATargetThatLeansIntoANicheDoesNotPlugTheStairsInIt) {
  Scene scene(world_kinds().back(), "N.#S..", {{.name = "stairs", .from = {1, 0}, .to = {3, 0}}});
  must(scene.world.apply(
      Spawn{.id = EntityId{9}, .kind = EntityKind::player, .position = Vec2{4.1, 0.5}}));
  const EntityId npc = scene.npc(scene['N'], "chase");
  scene.run(3);
  EXPECT_EQ(scene.cell(npc), scene['S']);
}

}  // namespace
}  // namespace prowl
