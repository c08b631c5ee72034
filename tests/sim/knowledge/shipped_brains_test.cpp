#include <set>

#include <gmock/gmock.h>

#include "grid/sight.h"
#include "sim/knowledge/camp.h"

namespace prowl {
namespace {

TEST(ShippedBrains, HealersShareTheHurtAndNeverHealAnEnemy) {
  Camp camp("a.b.........x/............./p...........y");
  camp.shipped('a', "healer");
  camp.shipped('b', "healer", EntityId{2});
  camp.player('p');
  camp.npc('x', "idle\nfaction: healer", EntityId{3});
  camp.npc('y', "idle\nfaction: healer", EntityId{4});
  must(camp.world.apply(SetHealth{kPlayer, 0.1}));
  must(camp.world.apply(Hit{kNpc, kPlayer}));
  EXPECT_THAT(camp.deeds("heal", 20), testing::IsEmpty());

  must(camp.world.apply(SetHealth{EntityId{3}, 0.6}));
  must(camp.world.apply(SetHealth{EntityId{4}, 0.2}));
  std::set<std::uint64_t> healed;
  for (const Event& event : camp.deeds("heal", 80)) {
    healed.insert(number(*event.target));
    EXPECT_LE(camp.steps_between(event.id, *event.target), 3);
  }
  EXPECT_THAT(healed, testing::ElementsAre(3, 4));
  EXPECT_NE(camp.variable("patient"), camp.variable("patient", EntityId{2}));
}

TEST(ShippedBrains, APetFollowsItsOwnerAndFightsForIt) {
  constexpr EntityId kRat{2};
  constexpr EntityId kBat{3};
  Camp camp("a.......p....r/............../b.............");
  camp.shipped('a', "pet", kNpc, {{"owner", 100.0}});
  camp.npc('r', "idle", kRat);
  camp.npc('b', "idle", kBat);
  EXPECT_EQ(camp.actions(2), "idle idle");
  camp.player('p');
  camp.events(20);
  EXPECT_EQ(camp.steps_between(kNpc, kPlayer), 2);

  must(camp.world.apply(Hit{kPlayer, kRat}));
  EXPECT_EQ(camp.next_deed("bite").target, kRat);
  EXPECT_EQ(camp.steps_between(kNpc, kRat), 1);
  must(camp.world.apply(Remove{kRat}));
  must(camp.world.apply(Hit{kBat, kPlayer}));
  EXPECT_EQ(camp.next_deed("bite").target, kBat);
  camp.events(130);
  EXPECT_EQ(camp.state().decision.label->action, "follow");
  EXPECT_EQ(camp.steps_between(kNpc, kPlayer), 2);
}

TEST(ShippedBrains, ASummonerAsksForMinionsUntilItHasEnough) {
  Camp camp("............/..a.......p./............");
  camp.shipped('a', "summoner");
  camp.player('p');
  must(camp.world.load_brain(must(camp.world.compile(load("config/brains/pet.yaml")))));
  for (const std::uint64_t minion : {2, 3}) {
    const Event summons = camp.next_deed("summon");
    EXPECT_GT(summons.at->x, summons.cell.x);
    must(camp.world.apply(Spawn{.id = EntityId{minion},
                                .cell = *summons.at,
                                .brain = "pet",
                                .parameters = {{"owner", 1.0}},
                                .faction = "summoner"}));
  }
  EXPECT_THAT(camp.deeds("summon", 100), testing::IsEmpty());
  must(camp.world.apply(Remove{EntityId{2}}));
  EXPECT_THAT(camp.deeds("summon", 15), testing::SizeIs(1));
}

TEST(ShippedBrains, AThiefRobsTheRichestOutsideTheTempleAndRunsToTheNearestHideout) {
  constexpr EntityId kPoor{101};
  Camp camp(Drawing("p..a..q............./...................."),
            {region("temple", {{0, 0}, 2, 2}), region("hideout", {{19, 0}}),
             region("hideout", {{11, 1}})});
  camp.shipped('a', "thief");
  must(camp.world.apply(Spawn{.id = kPlayer,
                              .kind = EntityKind::player,
                              .cell = camp.drawing['p'],
                              .facts = {{"Gold", 90}}}));
  must(camp.world.apply(Spawn{
      .id = kPoor, .kind = EntityKind::player, .cell = camp.drawing['q'], .facts = {{"gold", 2}}}));
  EXPECT_EQ(camp.next_deed("steal").target, kPoor);
  EXPECT_EQ(camp.next_deed("stash").cell, (Cell{11, 1}));
  camp.move_player({3, 1});
  camp.next_deed("steal");
  EXPECT_EQ(camp.next_deed("steal").target, kPlayer);
}

TEST(ShippedBrains, ATankTauntsWhatAttacksAnother) {
  constexpr EntityId kOgre{2};
  Camp camp("a....o.p/........");
  camp.shipped('a', "tank");
  camp.player('p');
  camp.npc('o',
           "[chase, act: {name: smash, takes: 500ms}]\nfaction: monsters\nsenses: {sight: 9, "
           "choose: most_threat}",
           kOgre);
  must(camp.world.apply(Hit{kOgre, kPlayer, 50}));
  const Event taunt = camp.next_deed("taunt");
  EXPECT_EQ(taunt.target, kOgre);
  must(camp.world.apply(ChangeThreat{kOgre, ThreatChange::taunt, kNpc, 0, 30}));
  must(camp.world.apply(Hit{kOgre, kNpc, 5}));
  EXPECT_EQ(camp.next_deed("bash").target, kOgre);
  EXPECT_THAT(camp.deeds("taunt", 100), testing::IsEmpty());
  EXPECT_EQ(camp.state(kOgre).decision.target, kNpc);
}

TEST(ShippedBrains, WoodcuttersTakeATreeEachByDayAndABedEachByNight) {
  Camp camp("ab......t..u/cd........../.....s..v..w/x.y.........");
  for (const char letter : {'a', 'b', 'c', 'd'})
    camp.shipped(letter, "woodcutter", EntityId{letter - 'a' + 1U});
  for (const char letter : {'t', 'u', 'v', 'w'}) camp.object(letter, letter, {"tree"});
  camp.object('s', 's', {"store"});
  camp.object('x', 'x', {"bed"}, 2);
  camp.object('y', 'y', {"bed"});
  const auto held = [&](const std::string& name) {
    std::multiset<std::string> all;
    for (std::uint64_t id = 1; id <= 4; ++id) all.insert(camp.variable(name, EntityId{id}));
    return all;
  };
  camp.tick();
  EXPECT_THAT(held("job"), testing::ElementsAre("116", "117", "118", "119"));
  EXPECT_EQ(camp.next_deed("unload").target, EntityId{'s'});

  must(camp.world.apply(SetWorldVariables{{{"hour", 47.0}}}));
  EXPECT_THAT(camp.deeds("chop", 100), testing::IsEmpty());
  EXPECT_THAT(held("bed"), testing::ElementsAre("120", "120", "121", "none"));
  EXPECT_THAT(held("job"), testing::Each("none"));

  must(camp.world.apply(SetWorldVariables{{{"hour", 54.0}}}));
  camp.next_deed("chop");
  EXPECT_THAT(held("bed"), testing::Each("none"));
}

TEST(ShippedBrains, ASniperShootsInSightAndReloadsOutOfIt) {
  Camp camp("............../..a.........p./..##........../..##........../..............");
  camp.shipped('a', "sniper");
  camp.player('p');
  const auto is_seen = [&](Cell cell) {
    return line_of_sight(*camp.world.grid(), cell, camp.drawing['p']);
  };
  for (int round = 0; round < 3; ++round) {
    const Event shot = camp.next_deed("shoot");
    EXPECT_EQ(shot.target, kPlayer);
    EXPECT_TRUE(is_seen(shot.cell));
    EXPECT_FALSE(is_seen(camp.next_deed("reload").cell));
  }
}

TEST(ShippedBrains, APetDefendsItselfAndBitesNeitherItselfNorItsOwnerNorTheHidden) {
  constexpr EntityId kRat{2};
  Camp camp("a.p..r/......");
  camp.shipped('a', "pet", kNpc, {{"owner", 100.0}});
  camp.player('p');
  camp.npc('r', "idle", kRat);
  must(camp.world.apply(Hit{kNpc, kPlayer}));
  must(camp.world.apply(Hit{kPlayer, kNpc}));
  EXPECT_THAT(camp.deeds("bite", 20), testing::IsEmpty());
  must(camp.world.apply(Hit{kNpc, kRat}));
  EXPECT_EQ(camp.next_deed("bite").target, kRat);
  must(camp.world.apply(SetTraits{.id = kRat, .hidden = true}));
  EXPECT_THAT(camp.deeds("bite", 20), testing::IsEmpty());
}

TEST(ShippedBrains, AHealerStopsOnceItsPatientIsWell) {
  Camp camp("a.x");
  camp.shipped('a', "healer");
  camp.npc('x', "idle\nfaction: healer", EntityId{3});
  must(camp.world.apply(SetHealth{EntityId{3}, 0.2}));
  camp.next_deed("heal");
  must(camp.world.apply(SetHealth{EntityId{3}, 1}));
  EXPECT_THAT(camp.deeds("heal", 30), testing::IsEmpty());
}

TEST(ShippedBrains, AThiefLosesAMarkThatHides) {
  Camp camp(Drawing("a.......p"), {region("temple", {{0, 0}}), region("hideout", {{1, 0}})});
  camp.shipped('a', "thief");
  camp.player('p');
  must(camp.world.apply(SetTraits{.id = kPlayer, .facts = {{"gold", 9}}}));
  EXPECT_EQ(camp.actions(2), "sneak sneak");
  must(camp.world.apply(SetTraits{.id = kPlayer, .hidden = true}));
  EXPECT_THAT(camp.deeds("steal", 50), testing::IsEmpty());
}

TEST(ShippedBrains, WoodcuttersWhoComeFromOneSideAllSleepInTwoBunks) {
  Camp camp(".x..y./....../....../....../.a..b./.c..d.");
  must(camp.world.apply(SetWorldVariables{{{"hour", 23.0}}}));
  for (const char letter : {'a', 'b', 'c', 'd'})
    camp.shipped(letter, "woodcutter", EntityId{letter - 'a' + 1U});
  for (const char letter : {'x', 'y'}) camp.object(letter, letter, {"bed"}, 2);
  camp.events(80);
  for (std::uint64_t id = 1; id <= 4; ++id) {
    const Decision decision = camp.state(EntityId{id}).decision;
    ASSERT_EQ(decision.label->action, "sleep") << id;
    EXPECT_LE(camp.steps_between(EntityId{id}, *decision.target), 1);
  }
}

}  // namespace
}  // namespace prowl
