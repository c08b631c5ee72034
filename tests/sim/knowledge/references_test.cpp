#include <gmock/gmock.h>

#include "grid/sight.h"
#include "sim/knowledge/camp.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

using testing::HasSubstr;

constexpr EntityId kComrade{2};

TEST(References, ThePriestHealsItsAllyAndNotItsAttacker) {
  Camp camp("pa........b");
  camp.player('p');
  camp.npc('a', R"(
  selector:
    - sequence:
        - pick: {into: patient, among: allies, within: 12, where: it.health < 0.7, least: it.health}
        - chase: {who: patient, range: 3}
        - act: {name: heal, who: patient, takes: 1s}
    - wait: 500ms
variables: {patient: entity}
faction: monks)");
  camp.npc('b', "idle\nfaction: monks", kComrade);
  must(camp.world.apply(Hit{kNpc, kPlayer}));
  must(camp.world.apply(SetHealth{kComrade, 0.5}));
  EXPECT_EQ(camp.next_deed("heal").target, kComrade);
  EXPECT_EQ(camp.steps_between(kNpc, kComrade), 3);
}

TEST(References, EachAttributeReadsTheEntityAndHasAValueForNone) {
  const auto value = [](const std::string& expression, const std::string& blank) {
    Camp camp(Drawing("a...p#q"), {region("Yard", {{3, 0}, 2, 1})});
    must(camp.world.apply(Spawn{.id = kPlayer,
                                .kind = EntityKind::player,
                                .cell = {4, 0},
                                .speed = 3,
                                .health = 0.5,
                                .tags = {"Iron key"},
                                .facts = {{"gold", 7}}}));
    camp.player('q', EntityId{101});
    camp.npc('a', fmt::format("[set: {{v: \"{}\"}}, idle]\nvariables: {{v: {}}}\nparameters: "
                              "{{near: entity, far: entity, gone: entity}}",
                              expression, blank));
    must(camp.world.apply(SetVariables{kNpc, {{"near", "100"}, {"far", 101.0}}}));
    must(camp.world.apply(Hit{kPlayer, EntityId{101}}));
    camp.tick();
    return camp.variable("v");
  };
  for (const char* truth : {"near.exists and near.visible and near.reachable and not near.in_reach",
                            "far.exists and not far.visible and not far.reachable",
                            "near.has(iron key) and near.in(yard) and not far.in(yard)",
                            "near.attacker == far and far.target == near and near.target == none",
                            "target == near and target.gold == 7",
                            "near.on(floor) and here.seen_by(near) and not self.seen_by(far)",
                            "not (gone.exists or gone.visible or gone.has(x) or gone.in(yard))",
                            "not (gone.attacker.exists or here.seen_by(gone))",
                            "gone.distance > 1000 and gone.health == 0 and not gone.cell.exists"}) {
    EXPECT_EQ(value(truth, "false"), "true") << truth;
  }
  EXPECT_EQ(value("near.distance * 1000 + near.gold * 100 + near.speed * 10 + near.health", "0"),
            "4730.5");
  EXPECT_EQ(value("far.x * 10 + distance(near, far) + here.y + near.silver", "0"), "62");
  EXPECT_EQ(value("near.attacker.cell", "cell"), "(6,0)");
  EXPECT_EQ(value("if(far.visible, far, near)", "entity"), "100");
}

TEST(References, AnActStaysOnItsEntityAndFailsIfThatLeaves) {
  Camp camp("a.p.q");
  camp.player('q');
  camp.npc('a', "{act: {name: hex, who: target, takes: 1s}}");
  camp.tick();
  camp.player('p', EntityId{101});
  EXPECT_EQ(camp.next_deed("hex").target, kPlayer);
  must(camp.world.apply(Remove{EntityId{101}}));
  camp.player('p', EntityId{101});
  EXPECT_EQ(camp.events(1).at(0).kind, EventKind::act_failed);
}

TEST(Acts, WithNoAimStayOnTheTargetThatTheyBeganWith) {
  constexpr EntityId kNearer{101};
  Camp camp("a.p.q");
  camp.player('q');
  camp.npc('a', "{act: {name: hex, takes: 1s}}");
  camp.tick();
  camp.player('p', kNearer);
  camp.events(3);
  EXPECT_EQ(camp.state().decision.target, kPlayer);
  camp.world = must(World::restore(camp.world.snapshot(), 9));
  EXPECT_EQ(camp.next_deed("hex").target, kPlayer);
  EXPECT_EQ(camp.state().decision.target, kNearer);

  must(camp.world.apply(Remove{kNearer}));
  EXPECT_EQ(camp.next_deed("hex").target, std::nullopt);
  EXPECT_EQ(camp.next_deed("hex").target, kPlayer);

  camp.player('p', kNearer);
  camp.events(3);
  must(camp.world.apply(Remove{kPlayer}));
  camp.tick();
  EXPECT_EQ(camp.state().decision.target, std::nullopt);
}

TEST(Acts, WithNoAimLandOnNobodyOnceTheNpcHasDroppedItsTarget) {
  Camp camp("a.p");
  camp.player('p');
  camp.npc('a', "{act: {name: hex, takes: 1s}}\nsenses: {where: not it.has(safe)}");
  camp.tick();
  must(camp.world.apply(SetTraits{.id = kPlayer, .add_tags = {"safe"}}));
  EXPECT_EQ(camp.next_deed("hex").target, std::nullopt);
}

TEST(References, AnActStaysOnItsCell) {
  Camp camp("a.p..");
  camp.player('p');
  camp.npc('a', "{act: {name: bomb, at: target.cell, takes: 1s}}");
  EXPECT_EQ(camp.events(1).at(0).at, (Cell{2, 0}));
  camp.move_player({4, 0});
  const Event landed = camp.next_deed("bomb");
  EXPECT_EQ(landed.at, (Cell{2, 0}));
  EXPECT_EQ(landed.target, std::nullopt);
}

TEST(References, EveryActionTakesWhoAndFailsWithNone) {
  for (const ActionType* type : action_types()) {
    if (!type->takes_who) continue;
    const std::map<std::string_view, std::string> needs = {{"keep_distance", ", min: 3"},
                                                           {"wait", ", for: 9s"},
                                                           {"act", ", name: act"},
                                                           {"patrol", ", steps: [east]"}};
    const auto more = needs.find(type->name);
    Camp camp("....a.....#q");
    camp.player('q');
    camp.npc('a', fmt::format("{{reactive_selector: [{}: {{who: mate{}}}, act: "
                              "alone]}}\nparameters: {{mate: entity}}",
                              type->name, more == needs.end() ? "" : more->second));
    EXPECT_EQ(camp.actions(1), "alone") << type->name;
    if (type->name == "dodge") continue;
    must(camp.world.apply(SetVariables{kNpc, {{"mate", "100"}}}));
    EXPECT_EQ(camp.actions(1), type->name);
    EXPECT_EQ(camp.state().decision.target, kPlayer) << type->name;
  }
}

TEST(References, InAContinuousWorldItFollowsAndEndsBesideAnObject) {
  World world(std::make_shared<const Grid>(Drawing("........../..........").grid()),
              {.continuous = true});
  const File brain{"b",
                   "name: b\nparameters: {owner: entity}\nbehavior: [pick: {into: job, among: "
                   "objects}, go_to: job, follow: owner]"};
  must(world.load_brain(must(world.compile(brain))));
  must(world.apply(
      Spawn{.id = EntityId{7}, .kind = EntityKind::object, .cell = {9, 0}, .solid = true}));
  must(world.apply(Spawn{kPlayer, EntityKind::player, {0, 1}}));
  must(world.apply(
      Spawn{.id = kNpc, .cell = {2, 0}, .brain = "b", .parameters = {{"owner", "100"}}}));
  SerialFor serial;
  int furthest = 0;
  for (int tick = 0; tick < 100; ++tick) {
    world.tick(serial);
    furthest = std::max(furthest, must(world.body_info(kNpc)).cell.x);
  }
  EXPECT_EQ(furthest, 8);
  EXPECT_LE(must(world.body_info(kNpc)).cell.x, 2);
}

TEST(SensesWhere, ATargetIsDroppedWhenItHidesOrEntersASafeZone) {
  Camp camp(Drawing("a....p...."), {region("temple", {{8, 0}, 2, 1})});
  camp.player('p');
  camp.npc('a',
           "{act: stare}\nsenses: {sight: 10, where: not it.has(invisible) and not it.in(temple)}");
  const auto target_after = [&](const Input& input) {
    must(camp.world.apply(input));
    camp.tick();
    return camp.state().decision.target;
  };
  EXPECT_EQ(target_after(SetTraits{.id = kPlayer, .add_tags = {"invisible"}}), std::nullopt);
  EXPECT_EQ(target_after(Hit{kNpc, kPlayer}), std::nullopt);
  EXPECT_EQ(must(camp.world.explain(kNpc)).candidates.at(0).verdict,
            "`senses.where` does not hold");
  EXPECT_EQ(target_after(SetTraits{.id = kPlayer, .remove_tags = {"Invisible"}}), kPlayer);
  EXPECT_EQ(target_after(MovePlayer{kPlayer, {8, 0}}), std::nullopt);
  EXPECT_EQ(target_after(MovePlayer{kPlayer, {7, 0}}), kPlayer);
  EXPECT_THAT(message_of(camp.teach("b", "idle\nsenses: {where: target.visible}")),
              HasSubstr("reads `it`"));
}

TEST(WorldVariables, EveryBrainReadsThemAndABadValueChangesNone) {
  const std::string watch =
      "{reactive_selector: [{while: world.Alarm, act: run}, act: rest]}\nworld: {Alarm: false, "
      "hour: 0}";
  Camp camp("a.b");
  camp.npc('a', watch);
  EXPECT_EQ(camp.actions(3), "rest rest rest");
  EXPECT_THAT(message_of(camp.world.apply(SetWorldVariables{{{"alarm", true}, {"hour", "noon"}}})),
              HasSubstr("world.hour of the brain"));
  EXPECT_EQ(camp.actions(1), "rest");
  must(camp.world.apply(SetWorldVariables{{{"ALARM", true}}}));
  EXPECT_EQ(camp.actions(1), "run");
  EXPECT_EQ(camp.variable("world.Alarm"), "true");
  camp.npc('b', watch, kComrade);
  EXPECT_EQ(camp.actions(1, kComrade), "run");
  EXPECT_THAT(message_of(camp.teach("odd", "idle\nworld: {alarm: 3}")),
              HasSubstr("expected a number"));
  EXPECT_THAT(message_of(camp.teach("odd", "{check: world.alram}\nworld: {alarm: false}")),
              HasSubstr("did you mean \"world.alarm\""));
  must(camp.world.apply(SetWorldVariables{{}, {"alarm"}}));
  EXPECT_EQ(camp.actions(1), "rest");
}

TEST(Extends, AnHeirKeepsWhatItDoesNotSayAndFollowsItsBase) {
  const auto beast = [](const std::string& act) {
    return "{reactive_selector: [use: attack, act: " + act + R"(]}
faction: beasts
speed: pace
senses: {sight: eyes}
parameters: {eyes: {value: 2, max: 20}, pace: 1}
subtrees: {attack: [chase, act: bite]})";
  };
  Camp camp("a.....p/b......");
  camp.player('p');
  must(camp.teach("beast", beast("doze")));
  const auto load_heir = [&](const std::string& text) -> Status {
    return camp.world.load_brain(PROWL_TRY(camp.world.compile({"heir.yaml", text})));
  };
  must(
      load_heir("{name: hawk, extends: beast, parameters: {eyes: 9, pace: 10}, subtrees: {attack: "
                "[chase, act: peck]}}"));
  must(camp.world.apply(Spawn{.id = kNpc, .cell = camp.drawing['a'], .brain = "hawk"}));
  must(camp.world.apply(Spawn{
      .id = kComrade, .cell = camp.drawing['b'], .brain = "hawk", .parameters = {{"eyes", 1.0}}}));
  EXPECT_EQ(camp.actions(6), "chase chase chase chase chase peck");
  EXPECT_EQ(camp.actions(1, kComrade), "doze");
  EXPECT_EQ(must(camp.world.brain("hawk"))->faction, "beasts");

  must(camp.teach("beast", beast("snore")));
  EXPECT_EQ(camp.actions(1, kComrade), "snore");
  must(camp.world.apply(SetVariables{kComrade, {{"eyes", 12.0}, {"pace", 5.0}}}));
  EXPECT_EQ(camp.trail(4, kComrade).size(), 2U);

  EXPECT_THAT(message_of(camp.teach("beast", "idle\nparameters: {eyes: {value: 1, max: 3}}")),
              HasSubstr("\"hawk\", which extends it"));
  EXPECT_THAT(message_of(load_heir("{name: owl, extends: baest}")),
              HasSubstr("did you mean \"beast\""));
  EXPECT_THAT(message_of(load_heir("{name: beast, extends: hawk}")),
              HasSubstr("would extend itself"));
  EXPECT_THAT(message_of(camp.teach("b", "idle\nvariables: {eyes: 3}\nsenses: {sight: eyes}")),
              HasSubstr("only `parameters`"));
}

TEST(GoTo, WithSightItStopsWhereItFirstSeesTheGoal) {
  Camp camp("a.#...g/..#..../.......");
  camp.npc('a', "[go_to: {at: [6, 0], line_of_sight: true}, idle]");
  const std::vector<Cell> trail = camp.trail(20);
  ASSERT_GE(trail.size(), 2U);
  EXPECT_TRUE(line_of_sight(*camp.world.grid(), trail.back(), camp.drawing['g']));
  EXPECT_FALSE(line_of_sight(*camp.world.grid(), trail[trail.size() - 2], camp.drawing['g']));
}

TEST(GoTo, OfPlacesThatShareANameItTakesTheNearestThatItCanReach) {
  Camp camp(Drawing("..#a......"),
            {region("well", {{1, 0}}), region("well", {{9, 0}}), region("well", {{7, 0}})});
  camp.npc('a', "[go_to: well, idle]");
  EXPECT_EQ(camp.trail(12).back(), (Cell{7, 0}));
}

TEST(Wander, WithAPauseItStandsBetweenWalks) {
  Camp camp("........./....a..../.........");
  camp.npc('a', "{wander: {walk: 500ms, pause: 1s}}");
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(camp.trail(5).size(), 5U);
    EXPECT_THAT(camp.trail(10), testing::IsEmpty());
  }
}

TEST(Speed, OfAnActionCanBeAnExpression) {
  Camp camp("a...........");
  camp.npc('a', "{go_to: {at: [11, 0], speed: self.speed * haste}}\nvariables: {haste: 2}", kNpc,
           1);
  EXPECT_EQ(camp.trail(10).size(), 2U);
  must(camp.world.apply(SetVariables{kNpc, {{"haste", 5.0}}}));
  EXPECT_EQ(camp.trail(10).size(), 5U);
}

TEST(Acts, OneThatIsAimedTurnsTheNpcAndFramesSaySo) {
  Camp camp("p.a/..b");
  camp.player('p');
  camp.npc('a', "[wait: 1 tick, act: {name: thrust, who: target}]");
  camp.npc('b', "[wait: 1 tick, act: thrust]", kComrade);
  camp.tick();
  const Frame& frame = camp.tick();
  ASSERT_EQ(frame.updated.size(), 1U);
  EXPECT_EQ(std::pair(frame.updated[0].id, frame.updated[0].facing),
            std::pair(kNpc, Heading::west));
  SerialFor serial;
  EXPECT_EQ(frame.hash, camp.world.hash(serial));
  EXPECT_EQ(camp.state(kComrade).facing, Heading::east);
}

TEST(References, ACellKnowsWhetherItIsBehindAnEntity) {
  Camp camp("..a../..p../.....");
  camp.player('p');
  camp.npc('a',
           "{pick: {into: spot, among: cells, where: it.behind(target), least: 'distance(it, "
           "target)'}}");
  for (const auto& [facing, spot] :
       {std::pair(Heading::east, Cell{1, 1}), {Heading::west, {3, 1}}}) {
    must(camp.world.apply(SetTraits{.id = kPlayer, .facing = facing}));
    camp.tick();
    EXPECT_EQ(camp.variable("spot"), fmt::format("{}", spot));
  }
}

}  // namespace
}  // namespace prowl
