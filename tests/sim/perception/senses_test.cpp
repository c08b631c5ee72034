#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr EntityId kOther{101};
constexpr EntityId kAlly{2};

/// A brain that stands still, and whose action says what it knows.
std::string watcher(const std::string& senses) {
  return "{reactive_selector: [{while: target.visible, act: sees}, {while: target.exists, act: "
         "recalls},"
         " {while: last_known.exists, act: suspects}, act: calm]}\nsenses: " +
         senses;
}

TEST(Senses, SightEndsAtItsRangeAndAtWallsButNotAtWater) {
  for (const auto& [rows, action] :
       {std::pair("N~~P", "sees"), {"N.#P", "calm"}, {"N...P", "calm"}}) {
    Stage stage(rows);
    stage.player('P');
    stage.npc('N', watcher("{sight: 3}"));
    EXPECT_EQ(stage.actions(1), action) << rows;
  }
}

TEST(Senses, AConeHidesWhatIsBehindUntilItIsTheTarget) {
  Stage stage("...../..N../P....", DiagonalRule::strict);
  stage.player('P');
  stage.npc('N', watcher("{sight: 3, cone: 90}"));
  for (const auto& [cell, action] :
       {std::pair(Cell{0, 1}, "calm"), {{2, 2}, "calm"}, {{3, 2}, "sees"}, {{0, 1}, "sees"}}) {
    stage.move_player(cell);
    EXPECT_EQ(stage.actions(1), action) << cell;
  }
}

TEST(Senses, ATargetIsFollowedFurtherThenRememberedThenLost) {
  Stage stage("N.P....");
  stage.player('P');
  stage.npc('N', watcher("{sight: 2, lose_sight: 4, remember: 2 ticks}"));
  stage.tick();
  stage.move_player({4, 0});
  EXPECT_EQ(stage.actions(1), "sees");
  stage.move_player({5, 0});
  EXPECT_EQ(stage.actions(3), "recalls recalls suspects");
  EXPECT_EQ(must(stage.world.explain(kNpc)).last_known, (Cell{4, 0}));
}

TEST(Senses, AnEditBreaksTheSightOfTwoWhoStandStill) {
  Stage stage("N.P");
  stage.player('P');
  stage.npc('N', watcher("{sight: 2}"));
  stage.actions(2);
  must(stage.world.apply(paint({{1, 0}}, "wall")));
  EXPECT_EQ(stage.actions(1), "recalls");
}

TEST(Senses, AChaserGoesToWhereItLastSawItsTargetAndSearchesThere) {
  Stage stage("N...P./#####./......");
  stage.player('P');
  stage.npc('N',
            "{reactive_selector: [chase, search: {radius: 1, for: 3 ticks}, idle]}\nsenses: "
            "{sight: 5, remember: 1 tick}");
  stage.tick();
  stage.move_player({0, 2});
  EXPECT_EQ(stage.actions(3), "chase search search");
  EXPECT_EQ(stage.state().cell, (Cell{4, 0}));
  EXPECT_EQ(stage.actions(5), "search search search idle idle");
}

TEST(Senses, ChoosesItsTargetAsTheBrainSays) {
  constexpr EntityId kWeak{102};
  constexpr EntityId kLast{103};
  for (const auto& [choice, expected] : {std::pair("nearest", kPlayer),
                                         {"weakest", kWeak},
                                         {"most_threat", kOther},
                                         {"last_attacker", kLast}}) {
    Stage stage("NPQRS");
    stage.npc('N', watcher(fmt::format("{{sight: 9, choose: {}}}", choice)));
    for (int i = 0; i < 4; ++i) stage.player(static_cast<char>('P' + i), EntityId(100 + i));
    must(stage.world.apply(SetHealth{kWeak, 0.5}));
    for (const Hit& hit : {Hit{kNpc, kOther, 3}, Hit{kNpc, kOther, 3}, Hit{kNpc, kLast, 5}})
      must(stage.world.apply(hit));
    stage.tick();
    EXPECT_EQ(stage.state().decision.target, expected) << choice;
  }
}

TEST(Senses, AHitGivesAwayAnUnseenAttackerAndANoiseOnlyAPlace) {
  Stage stage("N#P#A");
  stage.player('P');
  stage.npc('N', watcher("{sight: 9}"));
  stage.npc('A', watcher("{sight: 9, hearing: 0.5}"), kAlly);
  must(stage.world.apply(Noise{{2, 0}, 2, kPlayer}));
  EXPECT_EQ(stage.actions(1), "suspects");
  EXPECT_EQ(stage.state(kAlly).decision.label->action, "calm");
  must(stage.world.apply(Hit{kNpc, kPlayer}));
  EXPECT_EQ(stage.actions(1), "recalls");
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Senses, FactionsSayWhoIsHuntedAndWhoAnswersACall) {
  constexpr EntityId kSheep{3};
  constexpr EntityId kStranger{4};
  Stage stage("S.PN#A#B");
  stage.player('P');
  stage.npc('S', "idle\nfaction: sheep", kSheep);
  const std::string wolves = "{sight: 9, enemies: sheep}\nfaction: wolves";
  stage.npc('N',
            "[check: allies == 1 and enemies == 1, call_allies: 5, act: howl]\nsenses: " + wolves);
  stage.npc('A', watcher(wolves), kAlly);
  stage.npc('B', watcher("{sight: 9, enemies: sheep}"), kStranger);
  EXPECT_EQ(stage.events(1).at(0).kind, EventKind::called_allies);
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kSheep);
  EXPECT_EQ(stage.state(kAlly).decision.target, kSheep);
  EXPECT_EQ(stage.state(kStranger).decision.label->action, "calm");
}

TEST(Senses, AlliesDoNotRemindEachOtherOfALostTargetForEver) {
  const std::string caller =
      "{if: target.exists, call_allies: 9}\nsenses: {sight: 3, remember: 4 ticks}";
  Stage stage("P.NA.......");
  stage.player('P');
  stage.npc('N', caller);
  stage.npc('A', caller, kAlly);
  for (const int x : {0, 6, 6, 10}) {
    stage.move_player({x, 0});
    stage.tick();
  }
  EXPECT_EQ(stage.world.npcs_with_a_target(), 2U);
  stage.actions(12);
  EXPECT_EQ(stage.world.npcs_with_a_target(), 0U);
}

TEST(Senses, ATargetThatJoinsItsFactionIsLetGo) {
  Stage stage("N.A");
  stage.npc('N', watcher("{enemies: prey}"));
  stage.npc('A', "idle\nfaction: prey", kAlly);
  must(stage.world.apply(Hit{kNpc, kAlly}));
  EXPECT_EQ(stage.actions(1), "sees");
  must(stage.world.apply(SetBrain{kAlly, "brain1"}));
  EXPECT_EQ(stage.actions(1), "calm");
}

TEST(Senses, ForgettingShedsAnAttackerThatIsNoEnemy) {
  Stage stage("N.A");
  stage.npc('N', "{if: target.exists, forget: }\nsenses: {sight: 5}");
  stage.npc('A', "idle", kAlly);
  must(stage.world.apply(Hit{kNpc, kAlly}));
  stage.actions(2);
  EXPECT_TRUE(must(stage.world.explain(kNpc)).reasoning.conditions.at(0).terms.at(0).value ==
              Value(false));
}

TEST(Dormancy, AValueThatTheGameSetsIsNotUndoneByCatchingUp) {
  Stage stage("N");
  stage.npc('N',
            "{if: age < 1, act: young}\nsenses: {dormant_beyond: 4}\nvariables: {age: {value: 0, "
            "rate: 1}}");
  stage.actions(50);
  must(stage.world.apply(SetVariables{kNpc, {{"age", 0.0}}}));
  stage.player('N');
  EXPECT_EQ(stage.actions(1), "young");
}

TEST(Senses, InAThrongItStillTakesTheNearest) {
  Stage stage(std::string(900, '.') + "N" + std::string(900, '.'));
  stage.npc('N', watcher("{}"));
  for (int x = 0; x < 1'800; ++x) {
    if (x < 890 || x > 905)
      must(stage.world.apply(Spawn{EntityId(1'000 + x), EntityKind::player, {x, 0}}));
  }
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, EntityId{1'906});
}

TEST(Dormancy, APlayerAnOrderAHitOrANoiseWakesIt) {
  for (const Input& input :
       std::vector<Input>{MovePlayer{kPlayer, {4, 0}}, Order{kNpc, OrderKind::hold}, Hit{kNpc},
                          Noise{{1, 0}, 1}}) {
    Stage stage("N....P");
    stage.player('P');
    stage.npc('N', "wander\nsenses: {dormant_beyond: 4}");
    EXPECT_EQ(stage.actions(2), "dormant dormant");
    EXPECT_EQ(stage.state().cell, (Cell{0, 0}));
    must(stage.world.apply(input));
    EXPECT_NE(stage.actions(1), "dormant") << input.index();
  }
}

TEST(Senses, ALargeNpcHearsAndWakesAlikeOnEverySide) {
  const std::string rows = fmt::format("{0}/{0}/{0}/{0}", std::string(24, '.'));
  const auto reacts = [&](const std::string& brain, const auto& disturb) {
    std::string seen;
    for (const int x : {4, 5, 18, 19}) {
      Stage stage(rows);
      must(stage.teach("giant", brain + "\nfaction: pack"));
      must(stage.world.apply(
          Spawn{.id = kNpc, .cell = {10, 0}, .brain = "giant", .mover = {.size = 4}}));
      stage.actions(12);
      disturb(stage, Cell{x, 1});
      seen += stage.actions(2).ends_with("wait") ? 'y' : 'n';
    }
    return seen;
  };
  const auto on = [](std::string_view condition) {
    return fmt::format("{{reactive_selector: [sequence: [check: {}, wait: 1s], idle]}}", condition);
  };
  const auto with_ally = [](const std::string& behavior) {
    return [behavior](Stage& stage, Cell cell) {
      must(stage.teach("ally", behavior + "\nfaction: pack"));
      must(stage.world.apply(Spawn{EntityId{2}, EntityKind::npc, cell, "ally"}));
    };
  };
  EXPECT_EQ(reacts(on("event.noise"),
                   [](Stage& stage, Cell cell) { must(stage.world.apply(Noise{cell, 5})); }),
            "nyyn");
  EXPECT_EQ(reacts(on("event.call"), with_ally("[call_allies: 5, idle]")), "nyyn");
  EXPECT_EQ(reacts(on("allies > 0") + "\nsenses: {sight: 5}", with_ally("idle")), "nyyn");
  EXPECT_EQ(reacts("{wait: 9s}\nsenses: {sight: 5, dormant_beyond: 5}",
                   [](Stage& stage, Cell cell) {
                     must(stage.world.apply(Spawn{kPlayer, EntityKind::player, cell}));
                   }),
            "nyyn");
}

TEST(Senses, ATargetThatShrinksOutOfRangeIsLostFromSight) {
  Stage stage("P.......N/........./........./.........");
  stage.npc('N',
            "{reactive_selector: [{while: target.visible, wait: 9s}, idle]}\nsenses: {sight: 5, "
            "lose_sight: 5}");
  must(stage.world.apply(Spawn{.id = kPlayer, .kind = EntityKind::player, .mover = {.size = 4}}));
  ASSERT_EQ(stage.actions(3), "wait wait wait");
  SetTraits shrink{kPlayer};
  shrink.mover = Mover{};
  must(stage.world.apply(shrink));
  EXPECT_EQ(stage.actions(1), "idle");
}

TEST(Dormancy, TimersAndRatesKeepRunning) {
  Stage stage("NP.......");
  stage.player('P');
  stage.npc('N',
            "[wait: 1s, check: age > 1.9, act: up]\nsenses: {dormant_beyond: 4}\nvariables: {age: "
            "{value: 0, rate: 1}}");
  stage.tick();
  stage.move_player({8, 0});
  stage.actions(20);
  stage.move_player({1, 0});
  EXPECT_EQ(stage.actions(1), "up");
}

TEST(Explain, TellsTheActiveNodesConditionsCandidatesPathAndChanges) {
  Stage stage("Q#N.....P..R");
  stage.npc('N',
            "\n  reactive_selector:\n  - {while: target.distance <= 1, act: bite}\n  - chase\n  - "
            "idle\nsenses: {sight: 7}");
  stage.tick();
  stage.player('P');
  stage.player('Q', kOther);
  stage.player('R', EntityId{102});
  stage.tick();
  const Explanation told = must(stage.world.explain(kNpc));
  ASSERT_EQ(told.reasoning.active.size(), 2U);
  EXPECT_EQ(std::pair(told.reasoning.active[1].kind, told.reasoning.active[1].line),
            std::pair(std::string("chase"), 5U));
  const Reasoning::Condition& condition = told.reasoning.conditions.at(0);
  EXPECT_FALSE(condition.holds);
  EXPECT_THAT(condition.terms, ElementsAre(NamedValue{"target.distance", 6.0}));
  std::vector<std::string> verdicts;
  verdicts.reserve(told.candidates.size());
  for (const auto& candidate : told.candidates) {
    verdicts.push_back(fmt::format("{} {}", number(candidate.id), candidate.verdict));
  }
  EXPECT_THAT(verdicts,
              ElementsAre("100 its target", "101 behind a wall", "102 beyond its sight of 7"));
  EXPECT_EQ(told.path.at(0), (Cell{4, 0}));
  ASSERT_EQ(told.changes.size(), 2U);
  EXPECT_EQ(std::pair(told.changes[1].tick, told.changes[1].decision.label->action),
            std::pair(2UL, std::string("chase")));
  EXPECT_THAT(message_of(stage.world.explain(kPlayer)), HasSubstr("is a player"));
}

}  // namespace
}  // namespace prowl
