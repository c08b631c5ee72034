#include <gmock/gmock.h>

#include "sim/stage.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr EntityId kTank{100};
constexpr EntityId kMage{101};

/// A boss between a tank and a mage, who is the nearer.
class Raid : public Stage {
 public:
  explicit Raid(const std::string& senses) : Stage("t...a.m") {
    player('t', kTank);
    player('m', kMage);
    npc('a', "{act: roar}\nsenses: {sight: 9, " + senses + "}");
  }

  std::optional<EntityId> target_after(const Input& input) {
    must(world.apply(input));
    tick();
    return state().decision.target;
  }
};

TEST(Threat, ARivalMustPassTheTargetByTheMargin) {
  Raid raid("choose: most_threat, threat: {margin: 10%}");
  EXPECT_EQ(raid.target_after(Hit{kNpc, kTank, 100}), kTank);
  EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 109}), kTank);
  EXPECT_EQ(raid.target_after(ChangeThreat{kNpc, ThreatChange::add, kMage, 2}), kMage);
  EXPECT_EQ(raid.target_after(ChangeThreat{kNpc, ThreatChange::set, kMage, 95}), kMage);
  EXPECT_EQ(raid.target_after(ChangeThreat{kNpc, ThreatChange::add, kMage, -10}), kTank);
}

TEST(Threat, OldThreatDecaysByItsHalfLife) {
  Raid raid("choose: most_threat, threat: {half_life: 1s}");
  must(raid.world.apply(Hit{kNpc, kTank, 100}));
  raid.events(20);
  EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 24}), kTank);
  EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 2}), kMage);
}

TEST(Threat, ATauntHoldsForItsTicksWhateverTheBrainWouldChoose) {
  for (const char* choice : {"choose: nearest", "choose: most_threat", "choose: last_attacker"}) {
    Raid raid(choice);
    EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 50}), kMage);
    EXPECT_EQ(raid.target_after(ChangeThreat{kNpc, ThreatChange::taunt, kTank, 0, 3}), kTank);
    EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 500}), kTank);
    EXPECT_EQ(raid.target_after(Hit{kNpc, kMage, 500}), kTank);
    EXPECT_EQ(raid.target_after(SetHealth{kMage, 1}), kMage) << choice;
  }
}

TEST(Threat, WhenTheTopAttackerGoesTheNextTakesItsPlace) {
  for (const Input& input : {Input(ChangeThreat{kNpc, ThreatChange::clear, EntityId{102}}),
                             Input(Remove{EntityId{102}})}) {
    Raid raid("choose: most_threat, every: 5s");
    must(raid.world.apply(Spawn{EntityId{102}, EntityKind::player, {1, 0}}));
    must(raid.world.apply(Hit{kNpc, kTank, 5}));
    EXPECT_EQ(raid.target_after(Hit{kNpc, EntityId{102}, 9}), EntityId{102});
    EXPECT_EQ(raid.target_after(input), kTank);
  }
}

TEST(Threat, ClearingAllLeavesTheNearest) {
  Raid raid("choose: most_threat");
  EXPECT_EQ(raid.target_after(Hit{kNpc, kTank, 5}), kTank);
  EXPECT_EQ(raid.target_after(ChangeThreat{kNpc, ThreatChange::clear}), kMage);
}

TEST(Threat, AFullTableKeepsItsTopAttacker) {
  ThreatTable table;
  table.add({kTank, 1e6});
  for (std::uint64_t id = 1'000; id < 4'000; ++id) table.add({EntityId{id}, 1});
  EXPECT_EQ(table.all().size(), ThreatTable::kMaxAttackers);
  EXPECT_EQ(table.threat_of(kTank, 0), 1e6);
}

TEST(Threat, ARefusalNamesTheField) {
  Raid raid("choose: most_threat");
  const auto refusal = [&](const ChangeThreat& change) {
    return message_of(raid.world.apply(change));
  };
  EXPECT_THAT(refusal({kNpc, ThreatChange::add}), testing::StartsWith("attacker_id"));
  EXPECT_THAT(refusal({kNpc, ThreatChange::add, EntityId{9}}), testing::StartsWith("attacker_id"));
  EXPECT_THAT(refusal({kNpc, ThreatChange::set, kTank, -1}), testing::StartsWith("set"));
  EXPECT_THAT(refusal({kTank, ThreatChange::clear}), testing::HasSubstr("is a player"));
}

TEST(Threat, WhenItsTargetLeavesItTurnsToTheHighestEvenBehindAWall) {
  Stage stage("t.a#m/....r");
  stage.player('t', kTank);
  stage.player('m', kMage);
  stage.player('r', EntityId{102});
  stage.npc('a', "{act: roar}\nsenses: {sight: 9, choose: most_threat, remember: 1s}");
  for (const auto& [id, threat] : {std::pair(100U, 100.0), {101U, 50.0}, {102U, 5.0}})
    must(stage.world.apply(Hit{kNpc, EntityId{id}, threat}));
  must(stage.world.apply(ChangeThreat{kNpc, ThreatChange::taunt, kTank, 0, 9}));
  stage.tick();
  const auto candidates = must(stage.world.explain(kNpc)).candidates;
  EXPECT_EQ(candidates.at(0).verdict, "its target; threat 100; its taunt lasts 8 more ticks");
  EXPECT_EQ(candidates.at(1).verdict, "behind a wall; threat 50");
  must(stage.world.apply(Remove{kTank}));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kMage);
  stage.events(12);
  EXPECT_NE(stage.state().decision.target, kMage);
}

}  // namespace
}  // namespace prowl
