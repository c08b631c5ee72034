#include <gmock/gmock.h>

#include "sim/knowledge/camp.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

using testing::HasSubstr;

constexpr EntityId kRival{2};
constexpr const char* kChopper = R"(
  - pick: {into: job, among: objects, where: it.has(tree), least: it.distance, claim: true}
  - go_to: {at: job}
  - act: {name: chop, who: job, takes: 20s}
  - release: job
)";

/// The first woodcutter has the only tree.
Camp one_tree() {
  Camp camp("a...t...b");
  camp.object('t', 7, {"tree"});
  camp.npc('a', kChopper);
  camp.npc('b', kChopper, kRival);
  camp.events(6);
  return camp;
}

TEST(Claims, OneSlotGoesToTheFirstWhoEndsBesideIt) {
  const Camp camp = one_tree();
  EXPECT_EQ(camp.variable("job"), "7");
  EXPECT_EQ(camp.state().cell, (Cell{3, 0}));
  EXPECT_EQ(camp.state().decision.target, EntityId{7});
  EXPECT_EQ(camp.variable("job", kRival), "none");
}

TEST(Claims, NoHaltReloadOrRemovalLeaksOne) {
  const std::vector<std::function<void(Camp&)>> ways = {
      [](Camp& camp) { must(camp.world.apply(Remove{kNpc})); },
      [](Camp& camp) { must(camp.world.apply(Order{kNpc, OrderKind::hold})); },
      [](Camp& camp) { must(camp.world.apply(Afflict{kNpc, Effect::stun, 100})); },
      [](Camp& camp) { must(camp.teach("brain1", "idle\nvariables: {job: entity}")); },
      [](Camp& camp) {
        must(camp.teach("lazy", "idle"));
        must(camp.world.apply(SetBrain{kNpc, "lazy"}));
      },
      [](Camp& camp) { must(camp.world.apply(SetVariables{kNpc, {{"job", "none"}}})); },
      [](Camp& camp) { must(camp.world.apply(SetTraits{.id = EntityId{7}, .slots = 2})); }};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    Camp camp = one_tree();
    ways[i](camp);
    camp.events(4);
    EXPECT_EQ(camp.variable("job", kRival), "7") << i;
    must(camp.world.apply(Remove{EntityId{7}}));
    camp.events(250);
    EXPECT_EQ(camp.world.claimed_count(), 0U) << i;
  }
}

TEST(Claims, OneWithNoReleaseOutlastsItsSequenceAndAReload) {
  const std::string settler =
      "[{if: not bed.exists, pick: {into: bed, among: objects, claim: true}}, wait: "
      "1s]\nvariables: {bed: entity}";
  Camp camp("a.x.b");
  camp.object('x', 7, {});
  camp.npc('a', settler);
  camp.npc('b', settler, kRival);
  camp.events(30);
  must(camp.teach("brain1", settler));
  camp.events(30);
  EXPECT_EQ(camp.variable("bed"), "7");
  EXPECT_EQ(camp.variable("bed", kRival), "none");
}

TEST(Claims, TwoVariablesOfOneNpcDoNotShareASlot) {
  Camp camp("axy");
  camp.object('x', 7, {});
  camp.object('y', 8, {});
  camp.npc('a',
           "[pick: {into: one, among: objects, claim: true}, pick: {into: two, among: objects, "
           "claim: true}, idle]");
  camp.tick();
  EXPECT_EQ(camp.variable("one") + camp.variable("two"), "78");
}

TEST(Picks, AnExplanationHasScoresRefusalsAndClaims) {
  Camp camp = one_tree();
  must(camp.world.apply(
      Spawn{.id = EntityId{8}, .kind = EntityKind::object, .cell = {7, 0}, .tags = {"rock"}}));
  const Reasoning first = must(camp.world.explain(kNpc)).reasoning;
  EXPECT_EQ(first.picks.at(0).text, "job among objects");
  EXPECT_EQ(first.picks[0].options.at(0).score, 1);
  EXPECT_TRUE(first.picks[0].options[0].chosen);
  EXPECT_EQ(first.claims.at(0).what, "entity 7");

  const Reasoning second = must(camp.world.explain(kRival)).reasoning;
  EXPECT_EQ(second.picks.at(0).options.at(0).verdict,
            "`where` does not hold: it.has(tree) = false");
  EXPECT_EQ(second.picks[0].options.at(1).verdict, "no slot is free: 1 of 1 claimed");
  EXPECT_THAT(second.claims, testing::IsEmpty());
}

TEST(Picks, APlaceGivesItsPropertiesAndItsSlots) {
  const std::string guest = R"(
  - pick: {into: inn, among: places, where: it.has(open), least: it.price, claim: true}
  - set: {paid: inn.price}
  - go_to: inn
  - act: stay
variables: {inn: place, paid: 0})";
  Camp camp(Drawing("abc....../........."),
            {region("shut", {{3, 1}}, {{"price", "1"}, {"open", "false"}}),
             region("cheap", {{8, 1}}, {{"Price", "2.5"}, {"open", "true"}, {"slots", "2"}}),
             region("dear", {{5, 1}}, {{"price", "9"}, {"open", "true"}})});
  for (const char letter : {'a', 'b', 'c'}) camp.npc(letter, guest, EntityId{letter - 'a' + 1U});
  camp.events(15);
  EXPECT_EQ(camp.variable("inn") + " " + camp.variable("paid"), "cheap 2.5");
  EXPECT_EQ(camp.variable("inn", kRival), "cheap");
  EXPECT_EQ(camp.variable("inn", EntityId{3}), "dear");
  EXPECT_EQ(camp.state(EntityId{3}).cell, (Cell{5, 1}));
}

TEST(Picks, OneThatFailsHaltsNothingAndEveryKeepsItsAnswer) {
  Camp camp("a..x..y");
  camp.npc('a',
           "{reactive_selector: [{reactive_sequence: [pick: {into: job, among: objects, every: "
           "1s}, act: {name: look, who: job}]}, act: rest]}");
  EXPECT_EQ(camp.events(5).size(), 1U);
  camp.object('y', 8, {});
  EXPECT_EQ(camp.actions(6), "rest rest rest rest rest look");
  camp.object('x', 7, {});
  camp.events(9);
  EXPECT_EQ(camp.variable("job"), "8");
  camp.tick();
  EXPECT_EQ(camp.variable("job"), "7");
  EXPECT_EQ(camp.state().decision.target, EntityId{8}) << "the act stays on its entity";
}

TEST(Picks, PastTheBudgetTheyTakeTurnsAndNobodyStarves) {
  constexpr int kPickers = 12;
  Camp camp(std::string(65, '.') + [] {
    std::string rows;
    for (int y = 0; y < 64; ++y) rows += "/" + std::string(65, '.');
    return rows;
  }());
  must(camp.teach("greedy",
                  "[pick: {into: spot, among: cells, within: 32, most: it.x, where: it.visible or "
                  "true}, set: {picks: picks + 1}]\nvariables: {picks: 0}"));
  for (int i = 0; i < kPickers; ++i)
    must(camp.world.apply(Spawn{.id = EntityId{i + 1U}, .cell = {26 + i, 32}, .brain = "greedy"}));
  camp.tick();
  EXPECT_EQ(camp.variable("picks"), "1");
  EXPECT_EQ(camp.state(EntityId{kPickers}).decision.label->reason, "waiting its turn to pick");
  camp.events(5);
  for (int i = 1; i <= kPickers; ++i) EXPECT_NE(camp.variable("picks", EntityId{i + 0U}), "0") << i;
}

TEST(Picks, ASuddenDemandIsSpreadOverTicksAndASteadyOneIsMetInFull) {
  constexpr int kPickers = 60;
  std::string rows(kPickers, '.');
  for (int y = 0; y < 16; ++y) rows += "/" + std::string(kPickers, '.');
  Camp camp(rows);
  must(camp.teach("b",
                  R"([pick: {into: spot, among: cells, within: 12, most: it.y}, wait: 1 tick])"));
  for (int i = 0; i < kPickers; ++i)
    must(camp.world.apply(Spawn{.id = EntityId{i + 1U}, .cell = {i, 8}, .brain = "b"}));
  const auto waiting = [&] {
    return std::ranges::count(camp.world.keyframe().entered, "waiting its turn to pick",
                              [](const EntityState& one) { return one.decision.label->reason; });
  };
  camp.tick();
  EXPECT_GT(waiting(), 0);
  World restored = must(World::restore(camp.world.snapshot(), kPickers));
  SerialFor serial;
  for (int tick = 0; tick < 10; ++tick) EXPECT_EQ(restored.tick(serial).hash, camp.tick().hash);
  EXPECT_EQ(waiting(), 0);
}

/// As threads might, it does the last piece of work first.
class LastFirst final : public ParallelFor {
 public:
  void run(std::size_t count, std::size_t /*grain*/, const Body& body) override {
    while (count-- > 0) body(count, count + 1);
  }
};

TEST(Picks, TheOrderInWhichWorkersRunChangesNoClaimAndNoTarget) {
  const auto make = [] {
    Camp camp("......../......../......../......../.......t");
    must(camp.teach("b", R"(
  - pick: {into: job, among: objects, where: it.has(tree), claim: true, every: 1 tick}
  - pick: {into: mate, among: allies, least: it.target.distance}
  - wait: 100ms * (1 + mate.x % 3)
  - release: job
senses: {enemies: b})"));
    for (int i = 0; i < 16; ++i) {
      must(camp.world.apply(
          Spawn{.id = EntityId{i + 1U}, .cell = {i % 8, i / 8 * 3}, .brain = "b"}));
      for (std::size_t k = 0; i == 7 && k < kBatchSize; ++k)
        camp.object('t', 100 + k, {k < 5 ? "tree" : "rock"});
    }
    return camp;
  };
  Camp serial = make();
  Camp shuffled = make();
  LastFirst last_first;
  for (int tick = 0; tick < 20; ++tick) {
    ASSERT_EQ(shuffled.world.tick(last_first).hash, serial.tick().hash) << tick;
    EXPECT_EQ(serial.world.claimed_count(), 5U);
  }
}

TEST(Picks, AMistakeIsNamedWithItsLineAndNearMiss) {
  Camp camp("a");
  const auto error = [&](const std::string& pick) {
    return message_of(
        camp.teach("b", "\n  pick: {" + pick + "}\nvariables: {patient: entity, count: 0}"));
  };
  EXPECT_THAT(error("into: patient, among: alies"),
              testing::AllOf(HasSubstr("b.yaml:3:"), HasSubstr("did you mean \"allies\"")));
  EXPECT_THAT(error("into: patinet, among: allies"), HasSubstr("did you mean \"patient\""));
  EXPECT_THAT(error("into: patient, among: allies, least: it.helth"),
              HasSubstr("did you mean \"it.health\""));
  EXPECT_THAT(error("into: patient, among: allies, where: it.hass(x)"),
              HasSubstr("did you mean \"it.has\""));
  EXPECT_THAT(error("into: count, among: allies"), HasSubstr("gives an entity"));
  EXPECT_THAT(error("into: spot, among: cells, least: it.health"), HasSubstr("a cell has"));
  EXPECT_THAT(error("into: spot, among: cells, within: 33"), HasSubstr("32"));
  EXPECT_THAT(error("into: patient, among: allies, least: 1, most: 1"), HasSubstr("not both"));
  EXPECT_THAT(message_of(camp.teach("b", "{check: it.exists}")), HasSubstr("have an `it`"));
  must(camp.teach("b", "{pick: {into: mark, among: enemies, most: it.wealth + it.fact(helth)}}"));
}

TEST(Picks, OneInATransitionWaitsItsTurnAndLosesNoEvent) {
  constexpr std::uint64_t kPickers = 12;
  std::string rows(65, '.');
  for (int y = 0; y < 64; ++y) rows += "/" + std::string(65, '.');
  Camp camp(rows);
  must(camp.teach("post", R"(
  machine:
    states:
      calm: {transitions: {on: alarm, to: manned}}
      manned:
        enter:
          pick: {into: spot, among: cells, within: 32, most: it.x, where: it.visible, claim: true}
        exit: {release: spot}
        do: {act: {name: watch, at: spot}}
        transitions: {on: alarm, to: calm}
events: alarm)"));
  const auto sound_alarm = [&] {
    for (std::uint64_t id = 1; id <= kPickers; ++id)
      must(camp.world.apply(Signal{EntityId{id}, "alarm"}));
    camp.tick();
  };
  for (int i = 0; i < int{kPickers}; ++i)
    must(camp.world.apply(Spawn{.id = EntityId{i + 1U}, .cell = {26 + i, 32}, .brain = "post"}));
  sound_alarm();
  EXPECT_EQ(camp.state().decision.label->action, "watch");
  EXPECT_EQ(camp.state(EntityId{kPickers}).decision.label->reason.find("waiting its turn"), 0U);
  camp.events(5);
  EXPECT_EQ(camp.state(EntityId{kPickers}).decision.label->action, "watch");
  EXPECT_EQ(camp.world.claimed_count(), kPickers);
  sound_alarm();
  EXPECT_EQ(camp.world.claimed_count(), 0U);
}

}  // namespace
}  // namespace prowl
