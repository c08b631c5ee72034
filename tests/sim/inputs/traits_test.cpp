#include <gmock/gmock.h>

#include "sim/stage.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::HasSubstr;

constexpr EntityId kCrate{7};

Spawn crate(Cell cell, bool is_solid) {
  return {.id = kCrate, .kind = EntityKind::object, .cell = cell, .solid = is_solid};
}

TEST(Objects, OnlyASolidOneBarsACorridor) {
  for (const bool is_solid : {false, true}) {
    Stage stage("a.o.b");
    must(stage.world.apply(crate(stage.drawing['o'], is_solid)));
    stage.npc('a', "{go_to: [4, 0]}");
    stage.trail(20);
    EXPECT_EQ(stage.state().cell, (is_solid ? Cell{1, 0} : Cell{4, 0}));
    EXPECT_EQ(stage.state(kCrate).cell, stage.drawing['o']);
    EXPECT_EQ(stage.state(kCrate).kind, EntityKind::object);
    EXPECT_EQ(stage.world.npc_count(), 1U);
  }
}

TEST(Objects, OneMayStandInAWallButHasNoBrain) {
  Stage stage("a#");
  must(stage.world.apply(crate({1, 0}, true)));
  EXPECT_THAT(message_of(stage.world.apply(Signal{kCrate, "x"})), HasSubstr("is an object"));
  EXPECT_THAT(message_of(stage.world.apply(Spawn{.kind = EntityKind::object, .brain = "b"})),
              HasSubstr("no brain"));
}

TEST(Objects, OneIsATargetOnlyIfItHasAFaction) {
  Stage stage("a...o");
  must(stage.world.apply(crate(stage.drawing['o'], true)));
  stage.npc('a', "chase");
  EXPECT_TRUE(stage.trail(5).empty());
  must(stage.world.apply(SetTraits{.id = kCrate, .faction = "players"}));
  EXPECT_EQ(stage.trail(5).size(), 3U);
}

TEST(Traits, AHiddenPlayerIsSeenOnlyFromWithinSeesHidden) {
  Stage stage("a..p.b");
  stage.player('p');
  stage.npc('a', "{act: stare}\nsenses: {sight: 9, remember: 0s, sees_hidden: 2}");
  stage.npc('b', "{act: stare}\nsenses: {sight: 9, remember: 0s, sees_hidden: 2}", EntityId{2});
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
  must(stage.world.apply(SetTraits{.id = kPlayer, .hidden = true}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, std::nullopt);
  EXPECT_EQ(stage.state(EntityId{2}).decision.target, kPlayer);
  EXPECT_EQ(must(stage.world.explain(kNpc)).candidates.at(0).verdict, "hidden");
  must(stage.world.apply(SetTraits{.id = kPlayer, .hidden = false}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Traits, ACharmedNpcFightsItsFormerSideUntilItIsGivenBack) {
  constexpr EntityId kMate{2};
  Stage stage("pa...b");
  stage.player('p');
  stage.npc('a', "{act: bite}\nfaction: wolves");
  stage.npc('b', "{act: bite}\nfaction: wolves", kMate);
  must(stage.world.apply(SetTraits{.id = kNpc, .faction = "players"}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kMate);
  EXPECT_EQ(stage.state(kMate).decision.target, kNpc);
  must(stage.world.apply(SetTraits{.id = kNpc, .faction = ""}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
  EXPECT_EQ(stage.state(kMate).decision.target, kPlayer);
}

TEST(Traits, SpeedAndMoverChangeOnTheWay) {
  Stage stage("a.........#.b");
  stage.npc('a', "{go_to: [9, 0]}\nspeed: 2", kNpc, 1);
  EXPECT_EQ(stage.trail(10).size(), 1U);
  must(stage.world.apply(SetTraits{.id = kNpc, .speed = 10}));
  EXPECT_EQ(stage.trail(10).size(), 8U);

  const Mover ghost{{{stage.world.grid()->terrain({10, 0}).name}}};
  must(stage.world.apply(SetTraits{.id = kNpc, .mover = ghost}));
  must(stage.world.apply(Teleport{kNpc, {10, 0}}));
  must(stage.world.apply(SetTraits{.id = kNpc, .mover = Mover()}));
  EXPECT_NE(stage.state().cell, (Cell{10, 0}));
}

TEST(Traits, FacingTurnsTheCone) {
  Stage stage("p..a..");
  stage.player('p');
  stage.npc('a', "{act: stare}\nsenses: {sight: 9, cone: 90}");
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, std::nullopt);
  must(stage.world.apply(SetTraits{.id = kNpc, .facing = Heading::west}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Traits, ARefusedChangeChangesNothing) {
  Stage stage("a.");
  stage.npc('a', "idle");
  SerialFor serial;
  const std::uint64_t before = stage.world.hash(serial);
  const auto refusal = [&](SetTraits set) {
    set.id = kNpc;
    set.hidden = true;
    return message_of(stage.world.apply(set));
  };
  EXPECT_THAT(refusal({.add_tags = std::vector<std::string>(33, "x")}), HasSubstr("32"));
  EXPECT_THAT(refusal({.facts = {{"gold", NAN}}}), HasSubstr("gold"));
  EXPECT_THAT(refusal({.speed = -1}), HasSubstr("speed"));
  EXPECT_THAT(refusal({.mover = Mover{.size = 3}}), HasSubstr("no free cell"));
  EXPECT_THAT(refusal({.look = std::string(129, 'x')}), HasSubstr("128"));
  EXPECT_EQ(stage.world.hash(serial), before);
}

TEST(Traits, ACharmAndAHasteEndWithTheSideAndTheSpeedOfTheSpawn) {
  Stage stage("..");
  must(stage.teach("soldier", "idle"));
  must(stage.world.apply(Spawn{.id = kNpc, .brain = "soldier", .speed = 3, .faction = "red"}));
  for (const char* side : {"blue", "players", "", ""})
    must(stage.world.apply(SetTraits{.id = kNpc, .faction = side, .speed = *side == 0 ? 0 : 9}));
  EXPECT_EQ(stage.state().appearance->faction, "red");
  EXPECT_EQ(must(stage.world.body_info(kNpc)).speed, 3);
}

TEST(Traits, WithSpareAlliesOneBrainServesTwoArmies) {
  Stage stage(".....");
  must(stage.teach("soldier", "{act: strike}\nsenses: {enemies: [red, blue], spare_allies: true}"));
  for (const auto& [x, side] : {std::pair(0, "red"), {1, "red"}, {4, "blue"}})
    must(stage.world.apply(
        Spawn{.id = EntityId{x + 1U}, .cell = {x, 0}, .brain = "soldier", .faction = side}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, EntityId{5});
  EXPECT_EQ(stage.state(EntityId{5}).decision.target, EntityId{2});
}

TEST(Traits, ASolidObjectBarsAPlayersMoveUnlessItIsHidden) {
  Stage stage("p.");
  stage.player('p');
  must(stage.world.apply(
      Spawn{.id = EntityId{7}, .kind = EntityKind::object, .cell = {1, 0}, .solid = true}));
  EXPECT_TRUE(must(stage.world.is_barred(kPlayer, {1, 0}, {1.5, 0.5})));
  must(stage.world.apply(SetTraits{.id = EntityId{7}, .hidden = true}));
  EXPECT_FALSE(must(stage.world.is_barred(kPlayer, {1, 0}, {1.5, 0.5})));
}

}  // namespace
}  // namespace prowl
