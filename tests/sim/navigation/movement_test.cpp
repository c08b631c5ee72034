#include <set>

#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

using testing::IsEmpty;
using Cells = std::vector<Cell>;
constexpr DiagonalRule kStrict = DiagonalRule::strict;

Cells trail_of(std::string_view rows, const std::string& behavior, DiagonalRule rule) {
  Stage stage(rows, rule);
  stage.player('P');
  stage.npc('N', behavior);
  return stage.trail(20);
}

TEST(Chase, DirectShrinksEachDifferenceAndStopsBesideTheTarget) {
  EXPECT_EQ(trail_of("N....../......./......P", "{chase: direct}", kStrict),
            (Cells{{1, 1}, {2, 2}, {3, 2}, {4, 2}, {5, 2}}));
}

TEST(Chase, LineFollowsBresenham) {
  EXPECT_EQ(trail_of("N....../......./......P", "{chase: line}", kStrict),
            (Cells{{1, 0}, {2, 1}, {3, 1}, {4, 1}, {5, 2}}));
}

TEST(Chase, OnlySmartGoesAroundAWall) {
  constexpr std::string_view kWalled = "N.#P/#.#./#...";
  EXPECT_EQ(trail_of(kWalled, "{chase: direct}", kStrict), (Cells{{1, 0}}));
  EXPECT_EQ(trail_of(kWalled, "{chase: line}", kStrict), (Cells{{1, 0}}));
  EXPECT_EQ(trail_of(kWalled, "chase", kStrict),
            (Cells{{1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {3, 1}}));
}

TEST(Chase, SmartAvoidsDearGround) {
  EXPECT_EQ(trail_of("N9.P/....", "chase", DiagonalRule::never).front(), (Cell{0, 1}));
}

TEST(Chase, SmartStepsRoundSomebodyInTheWay) {
  Stage stage("NI..P/.....");
  stage.player('P');
  stage.npc('I', "idle", EntityId{2});
  stage.npc('N', "chase");
  EXPECT_EQ(stage.world.grid()->steps_between(stage.trail(10).back(), stage.drawing['P']), 1);
}

TEST(Chase, SmartFindsATargetFarBeyondItsField) {
  Stage stage("N" + std::string(299, '.') + "/" + std::string(299, '#') + "./P" +
              std::string(299, '.'));
  stage.player('P');
  stage.npc('N', "chase");
  EXPECT_EQ(stage.trail(610).back(), (Cell{1, 2}));
}

TEST(Chase, TwelveChasersTakeTheEightCellsAroundTheTarget) {
  Stage stage(
      "abcdefghijkl/............/............/............/.....P....../............/............",
      kStrict);
  stage.player('P');
  for (char letter = 'a'; letter <= 'l'; ++letter) {
    stage.npc(letter, "chase", EntityId(letter - 'a'));
  }
  stage.trail(40);
  std::set<Cell> beside;
  for (const EntityState& entity : stage.world.keyframe().entered) {
    if (stage.world.grid()->steps_between(entity.cell, {5, 4}) == 1) beside.insert(entity.cell);
  }
  EXPECT_EQ(beside.size(), 8U);
}

TEST(Chase, TakesTheNearestPlayerAndReactsAtItsNextStep) {
  Stage stage("Q....N...P.....");
  stage.player('P');
  stage.player('Q', EntityId{0});
  stage.npc('N', "chase");
  EXPECT_EQ(stage.trail(1), (Cells{{6, 0}}));
  EXPECT_EQ(stage.state().decision.target, kPlayer);
  must(stage.world.apply(MovePlayer{kPlayer, {14, 0}}));
  EXPECT_EQ(stage.trail(1), (Cells{{5, 0}}));
  EXPECT_EQ(stage.state().decision.target, EntityId{0});
}

TEST(Chase, DoesNotTurnBackAndForthBetweenTwoPlayers) {
  Stage stage("...N......./.#########./.#P......../.##########/........Q##");
  stage.player('P');
  stage.player('Q', EntityId{0});
  stage.npc('N', "chase");
  stage.trail(60);
  EXPECT_THAT(stage.trail(5), IsEmpty());
  EXPECT_EQ(stage.world.grid()->steps_between(stage.state().cell,
                                              stage.state(*stage.state().decision.target).cell),
            1);
}

TEST(Chase, PrefersAPlayerThatItCanReach) {
  Stage stage("P#N....Q");
  stage.player('P');
  stage.player('Q', EntityId{0});
  stage.npc('N', "chase");
  EXPECT_EQ(stage.trail(9).back(), (Cell{6, 0}));
}

TEST(Evade, SlipsOutSidewaysFromBetweenTwoPlayersOrElseKeepsStill) {
  for (const auto& [rows, end_row] :
       {std::pair("P..N..Q/......./......./.......", 3), std::pair("P..N...Q", 0)}) {
    Stage stage(rows, kStrict);
    stage.player('P');
    stage.player('Q', EntityId{0});
    stage.npc('N', "evade");
    stage.trail(20);
    EXPECT_THAT(stage.trail(5), IsEmpty());
    EXPECT_EQ(stage.state().cell.y, end_row);
    for (const char player : {'P', 'Q'}) {
      EXPECT_GE(stage.world.grid()->steps_between(stage.state().cell, stage.drawing[player]), 3);
    }
  }
}

TEST(Patrol, APatternWaitsForWhoeverIsInTheWay) {
  Stage stage(".NP.");
  stage.player('P');
  stage.npc('N', "{patrol: {steps: [east, west]}}");
  EXPECT_THAT(stage.trail(30), IsEmpty());
  must(stage.world.apply(Remove{kPlayer}));
  EXPECT_EQ(stage.trail(2), (Cells{{2, 0}, {1, 0}}));
}

TEST(Chase, AChanceLetsThePlayerGainGround) {
  Stage stage("N" + std::string(2000, '.') + "P");
  stage.player('P');
  stage.npc('N', "{chase: {chance: 0.7, style: direct}}");
  EXPECT_NEAR(static_cast<double>(stage.trail(2000).size()), 1400, 70);
}

TEST(Chase, ReactsToAnEditInTheNextTick) {
  for (const char* behavior : {"chase", "{patrol: {waypoints: [[3, 0]]}}"}) {
    Stage stage("N..P/..../....");
    stage.player('P');
    stage.npc('N', behavior);
    EXPECT_EQ(stage.trail(1), (Cells{{1, 0}}));
    must(stage.world.apply(paint({{2, 0}, {2, 1}}, "wall")));
    EXPECT_EQ(stage.trail(2), (Cells{{1, 1}, {1, 2}}));
  }
}

TEST(Evade, DirectGrowsEachDifferenceUntilItIsSafe) {
  EXPECT_EQ(
      trail_of("P....../..N..../......./.......", "{evade: {style: direct, distance: 5}}", kStrict),
      (Cells{{3, 2}, {4, 3}, {5, 3}}));
}

TEST(Evade, LineKeepsItsBearingFromTheThreat) {
  EXPECT_EQ(trail_of("P........../...N......./.........../.........../...........",
                     "{evade: {style: line, distance: 9}}", kStrict),
            (Cells{{4, 1}, {5, 2}, {6, 2}, {7, 2}, {8, 3}, {9, 3}}));
}

TEST(Evade, SmartPassesUpADeadEnd) {
  EXPECT_EQ(
      trail_of("P.N../##.##/##.##/##.##/##.##", "{evade: {distance: 6}}", DiagonalRule::never),
      (Cells{{2, 1}, {2, 2}, {2, 3}, {2, 4}}));
}

TEST(Evade, SmartCountsWalkingDistanceAndKeepsStillWhenSafeOrCornered) {
  EXPECT_THAT(trail_of("P#N/.#./.#./...", "{evade: {distance: 6}}", kStrict), IsEmpty());
  EXPECT_THAT(trail_of("P.N", "evade", kStrict), IsEmpty());
}

TEST(Evade, EveryStyleGetsOutFromUnderAPlayer) {
  for (const char* style : {"smart", "direct", "line"}) {
    Stage stage(".../.N./...", kStrict);
    stage.npc('N', fmt::format("{{evade: {}}}", style));
    stage.player('N');
    EXPECT_THAT(stage.trail(5), testing::Not(IsEmpty())) << style;
  }
}

TEST(Wander, VisitsEveryCellOfItsRadiusAndNoOther) {
  Stage stage("......./......./......./...N.../......./......./.......", kStrict);
  stage.npc('N', "{wander: {radius: 2}}");
  std::set<Cell> expected;
  Rect{{1, 1}, 5, 5}.for_each([&](Cell cell) { expected.insert(cell); });
  const Cells trail = stage.trail(1000);
  EXPECT_EQ(std::set(trail.begin(), trail.end()), expected);
}

TEST(Wander, WalksHomeAfterAChase) {
  Stage stage("N.#.P/.....");
  stage.player('P');
  stage.npc('N', "chase");
  stage.trail(10);
  must(stage.teach("brain1", "{wander: {radius: 1}}"));
  EXPECT_LE(stage.world.grid()->steps_between(stage.trail(10).back(), {0, 0}), 1);
}

TEST(Patrol, LoopsOverItsWaypointsAndSkipsOneInAWall) {
  Stage stage("N#./...");
  stage.npc('N', "{patrol: {waypoints: [[2, 0], [1, 0], [0, 0]]}}");
  EXPECT_EQ(stage.trail(10),
            (Cells{{0, 1}, {1, 1}, {2, 1}, {2, 0}, {2, 1}, {1, 1}, {0, 1}, {0, 0}, {0, 1}}));
}

TEST(Patrol, RepeatsAPatternOfSteps) {
  Stage stage("N../...");
  stage.npc('N', "{patrol: {steps: [east, S, w, north]}}");
  EXPECT_EQ(stage.trail(5), (Cells{{1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}}));
}

TEST(Patrol, AScriptedPlayerTurnsBackFromABlockedCorridor) {
  Stage stage("P..N.");
  stage.npc('N', "idle");
  must(stage.world.apply(Spawn{kPlayer, EntityKind::player, {0, 0}, "", 10, {{4, 0}, {0, 0}}}));
  EXPECT_EQ(stage.trail(14, kPlayer), (Cells{{1, 0}, {2, 0}, {1, 0}, {0, 0}}));
}

TEST(Speed, FractionsOfATickCarryOver) {
  Stage stage("N" + std::string(400, '.'));
  stage.npc('N', "{patrol: {steps: [east]}}", kNpc, 3);
  EXPECT_EQ(stage.trail(1000).size(), 300U);
}

TEST(Speed, AMoveSaysHowLongItTakes) {
  Stage stage("N.3./....", kStrict);
  stage.npc('N', "{patrol: {steps: [e, e, se], speed: 2x}}", kNpc, 0.5);
  std::vector<std::pair<Tick, std::uint32_t>> moves;
  for (int i = 0; i < 45; ++i) {
    const Frame& frame = stage.tick();
    for (const Move& move : frame.moves) moves.emplace_back(frame.tick, move.ticks);
  }
  EXPECT_THAT(moves, testing::ElementsAre(std::pair(11, 30), std::pair(41, 14)));
}

}  // namespace
}  // namespace prowl
