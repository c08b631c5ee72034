// Acts, orders and reloads, as a game meets them.
#include <map>

#include <gmock/gmock.h>

#include "sim/stage.h"
#include "support/corpus.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Cells = std::vector<Cell>;
using enum EventKind;

std::vector<EventKind> kinds_of(const std::vector<Event>& events) {
  std::vector<EventKind> kinds(events.size());
  std::ranges::transform(events, kinds.begin(), &Event::kind);
  return kinds;
}

void load_shipped(World& world, const std::string& name) {
  must(world.load_brain(
      must(compile_brain(load("config/brains/" + name + ".yaml"), world.settings().tick_rate))));
}

TEST(Acts, EachStartHasOneEndOnDespawnReloadOrderAndStunToo) {
  const std::string brain = "{parallel: [act: a, machine: {states: {s: {do: {act: b}}}}]}";
  const std::vector<std::optional<Input>> ends = {Remove{kNpc}, Order{kNpc, OrderKind::hold},
                                                  Afflict{kNpc, Effect::stun, 5}, std::nullopt};
  for (const std::optional<Input>& end : ends) {
    Stage stage("N");
    stage.npc('N', brain);
    EXPECT_THAT(kinds_of(stage.events(3)), ElementsAre(act_started, act_started));
    must(end ? stage.world.apply(*end) : stage.teach("brain1", "idle"));
    EXPECT_THAT(kinds_of(stage.events(3)), ElementsAre(act_halted, act_halted));
  }
}

TEST(Acts, NameTheirTargetAndWaitForTheGamesReport) {
  Stage stage("NP");
  stage.player('P');
  stage.npc('N', "[act: swipe, idle]");
  const Event started = stage.events(5).at(0);
  EXPECT_EQ(std::tuple(started.id, started.name, started.target),
            std::tuple(kNpc, "swipe", kPlayer));
  must(stage.world.apply(FinishAct{kNpc, "swipe", true, 1}));
  EXPECT_THAT(kinds_of(stage.events(2)), ElementsAre(act_succeeded));
}

TEST(Reload, KeepsVariablesAndAnInvalidBrainChangesNothing) {
  const std::string counting = "[set: {n: n + 1}, wander]\nvariables: {n: 0}";
  Stage stage("N....");
  Stage twin("N....");
  for (Stage* each : {&stage, &twin}) {
    each->npc('N', counting);
    each->tick();
  }
  EXPECT_FALSE(stage.teach("brain1", "{chace: }"));
  EXPECT_FALSE(stage.teach("brain1", "{go_to: [9, 9]}"));
  EXPECT_EQ(stage.tick().hash, twin.tick().hash);
  must(stage.teach("brain1", "{if: n == 1 and fresh, act: kept}\nvariables: {fresh: true, n: 7}"));
  EXPECT_EQ(stage.actions(1), "kept");
}

TEST(Reload, ManyReloadsAndRemovalsMixUpNobodysVariables) {
  Stage stage(std::string(40, '.'));
  must(stage.teach("b", "idle\nvariables: {n: 0}"));
  for (int x = 0; x < 40; ++x) {
    must(stage.world.apply(
        Spawn{.id = EntityId(x), .cell = {x, 0}, .brain = "b", .parameters = {{"n", 1.0 * x}}}));
    if (x % 3 == 2) must(stage.world.apply(Remove{EntityId(x - 2)}));
    must(stage.teach(
        "b", x % 2 == 0 ? "{wait: 1s}\nvariables: {n: 0, m: 0}" : "idle\nvariables: {n: 0}"));
  }
  for (const EntityId id : stage.world.ids()) {
    EXPECT_EQ(must(stage.world.explain(id)).reasoning.variables.at(0).value,
              Value(1.0 * number(id)));
  }
}

TEST(Machines, ACycleIsReportedOnce) {
  Stage stage("N");
  stage.npc('N', "{machine: {states: {a: {transitions: {to: b}}, b: {transitions: {to: a}}}}}");
  const auto events = stage.events(5);
  ASSERT_THAT(kinds_of(events), ElementsAre(brain_fault));
  EXPECT_THAT(events[0].name, HasSubstr("over 32 transitions"));
}

TEST(Orders, ASignalWaitsForTheBrainToRunAgain) {
  Stage stage("N");
  stage.npc('N',
            "{machine: {states: {a: {do: {act: a}, transitions: {on: go, to: b}}, b: {do: {act: "
            "b}}}}}\nevents: [go]");
  must(stage.world.apply(Order{kNpc, OrderKind::hold}));
  must(stage.world.apply(Signal{kNpc, "go"}));
  EXPECT_EQ(stage.actions(2), "hold hold");
  must(stage.world.apply(Order{kNpc, OrderKind::release}));
  stage.tick();
  EXPECT_EQ(stage.actions(1), "b");
}

TEST(Orders, OverrideTheBrainUntilReleased) {
  Stage stage("N..#.");
  stage.npc(
      'N',
      "{machine: {states: {a: {transitions: {on: go, to: b}}, b: {do: {act: b}}}}}\nevents: [go]");
  must(stage.world.apply(Signal{kNpc, "go"}));
  stage.tick();
  must(stage.world.apply(Order{kNpc, OrderKind::move, {2, 0}}));
  EXPECT_THAT(kinds_of(stage.events(6)), ElementsAre(act_halted, order_done));
  EXPECT_EQ(std::pair(stage.state().cell, stage.actions(1)),
            std::pair(Cell{2, 0}, std::string("move")));
  must(stage.world.apply(Order{kNpc, OrderKind::move, {4, 0}}));
  EXPECT_THAT(kinds_of(stage.events(4)), ElementsAre(order_failed));
  must(stage.world.apply(Order{kNpc, OrderKind::release}));
  EXPECT_EQ(stage.actions(1), "b");
}

TEST(Orders, FollowAndAttackKnowWhereTheirTargetIs) {
  Stage stage("N#..P/.....");
  stage.player('P');
  stage.npc('N', "idle\nsenses: {sight: 1}");
  must(stage.world.apply(Order{.id = kNpc, .kind = OrderKind::follow, .target = kPlayer}));
  EXPECT_EQ(stage.world.grid()->steps_between(stage.trail(9).back(), {4, 0}), 2);
  must(stage.world.apply(Order{.id = kNpc, .kind = OrderKind::attack, .target = kPlayer}));
  EXPECT_EQ(stage.actions(3), "approach attack attack");
  must(stage.world.apply(Order{.id = kNpc, .kind = OrderKind::attack, .target = kPlayer}));
  EXPECT_TRUE(stage.events(1).empty());
  must(stage.world.apply(Remove{kPlayer}));
  EXPECT_THAT(kinds_of(stage.events(2)), ElementsAre(order_done));
  EXPECT_THAT(message_of(stage.world.apply(
                  Order{.id = kNpc, .kind = OrderKind::follow, .target = kPlayer})),
              HasSubstr("follow_id: there is no entity 100"));
}

TEST(Frames, CountTheInputsThatTheyInclude) {
  Stage stage("NP");
  stage.player('P');
  EXPECT_FALSE(stage.world.apply(Remove{kNpc}));
  EXPECT_EQ(stage.tick().inputs, 1U);
  stage.move_player({0, 0});
  EXPECT_EQ(stage.tick().inputs, stage.world.accepted_inputs());
  EXPECT_EQ(stage.world.accepted_inputs(), 2U);
}

TEST(Script, PlaysEachCueWhenItIsDue) {
  Stage stage("N");
  stage.npc('N', "{reactive_selector: [{while: event.hit, act: ow}, idle: {as: _}]}");
  must(stage.world.set_script({{2, 3, Hit{kNpc}}, {3, 0, Hit{kNpc}}}));
  EXPECT_EQ(stage.actions(8), "_ ow ow _ ow _ _ ow");
}

TEST(Cornered, TheBrainTurnsAndFightsWithNoJitter) {
  Stage stage("P.N");
  stage.player('P');
  stage.npc('N', "{reactive_selector: [evade, act: fight]}");
  EXPECT_THAT(kinds_of(stage.events(30)), ElementsAre(cornered, act_started));
}

TEST(Guard, PulledPastItsLeashGoesHomeOnceAndTakesNoBystander) {
  Stage stage("N.....P........./................/.B..............");
  load_shipped(stage.world, "guard");
  must(stage.world.apply(
      Spawn{.id = kNpc, .brain = "guard", .speed = 100, .parameters = {{"leash", 5.0}}}));
  stage.player('P');
  stage.move_player({8, 0});
  EXPECT_EQ(stage.trail(6).back(), (Cell{6, 0}));
  stage.move_player({15, 0});
  must(stage.world.apply(Spawn{EntityId{101}, EntityKind::player, {3, 2}}));
  for (int x = 5; x >= 1; --x) {
    EXPECT_EQ(stage.actions(1), "return_home");
    EXPECT_EQ(std::pair(stage.state().cell, stage.world.npcs_with_a_target() * (x < 5 ? 1 : 0)),
              std::pair(Cell{x, 0}, 0UL));
  }
}

TEST(Archer, ShootsAcrossWaterAndNeverThroughAWall) {
  for (const auto& [rows, shoots] : {std::pair("N~P", true), {"N#P", false}}) {
    Stage stage(rows);
    load_shipped(stage.world, "archer");
    must(stage.world.apply(Spawn{.id = kNpc, .brain = "archer", .parameters = {{"range", 4.0}}}));
    stage.player('P');
    must(stage.world.apply(Hit{kNpc, kPlayer}));
    EXPECT_EQ(stage.actions(20).find("shoot") != std::string::npos, shoots) << rows;
  }
}

TEST(Lions, AllThreeMakeTheSameDecisionsOnTheSameInputs) {
  std::map<std::string, int> seen;
  SerialFor serial;
  for_all(30, [&](Random& random, int /*size*/) {
    const auto grid = std::make_shared<const Grid>(must(Grid::create(random_spec(random, 40, {}))));
    const Cell den = random_open_cell(random, *grid);
    if (!grid->is_open(den)) return;
    std::vector<World> worlds;
    for (const char* name : {"lion", "lion-flat", "lion-nested"}) {
      load_shipped(worlds.emplace_back(grid, WorldSettings{.seed = 3, .tick_rate = 10}), name);
      must(worlds.back().apply(Spawn{kNpc, EntityKind::npc, den, name}));
    }
    for (int tick = 0; tick < 1'000; ++tick) {
      const EntityId player{100 + random.below(2)};
      const Cell cell = random_open_cell(random, *grid);
      const std::vector<Input> inputs = {Spawn{player, EntityKind::player, cell},
                                         Remove{player},
                                         Remove{player},
                                         MovePlayer{player, cell},
                                         Hit{kNpc, player},
                                         SetVariables{kNpc, {{"fatigue", 79.0}}}};
      const std::size_t drawn = random.below(60);
      std::vector<std::string> told;
      for (World& world : worlds) {
        if (drawn < inputs.size()) static_cast<void>(world.apply(inputs[drawn]));
        std::string text;
        for (const Event& event : world.tick(serial).events)
          text += fmt::format("{} {}, ", static_cast<int>(event.kind), event.name);
        const EntityState lion = world.keyframe().entered.at(0);
        told.push_back(fmt::format("{}{} {} {}", text, lion.decision.label->action, lion.cell,
                                   number(lion.decision.target.value_or(kNpc))));
        ++seen[lion.decision.label->action];
      }
      ASSERT_THAT(told, testing::Each(told[0])) << tick;
    }
  });
  for (const char* action : {"wander", "sleep", "seek", "charge", "swipe"})
    EXPECT_GT(seen[action], 500) << action;
}

TEST(Isolation, AnNpcDecidesTheSameAloneOrAmongTenThousandCopies) {
  std::string rows = "N.......#" + std::string(100, '.');
  for (int y = 1; y < 110; ++y)
    rows += "/" + std::string(8, y < 8 ? '.' : '#') + "#" + std::string(100, '.');
  Stage alone(rows);
  Stage among(rows);
  for (Stage* stage : {&alone, &among}) load_shipped(stage->world, "lion-nested");
  for (int i = 0; i < 10'000; ++i) {
    must(among.world.apply(Spawn{.id = EntityId(1'000 + i),
                                 .cell = {9 + (i % 100), i / 100},
                                 .brain = "lion-nested",
                                 .parameters = {{"fatigue", i % 100 * 1.0}}}));
  }
  for (Stage* stage : {&alone, &among}) {
    must(stage->world.apply(
        Spawn{.id = kNpc, .brain = "lion-nested", .parameters = {{"fatigue", 70.0}}}));
  }
  for (int tick = 0; tick < 40; ++tick) {
    alone.tick();
    among.tick();
    const Explanation lone = must(alone.world.explain(kNpc));
    const Explanation other = must(among.world.explain(kNpc));
    ASSERT_EQ(std::tie(lone.entity.cell, *lone.entity.decision.label, lone.reasoning.variables),
              std::tie(other.entity.cell, *other.entity.decision.label, other.reasoning.variables));
  }
  EXPECT_EQ(alone.state().decision.label->action, "sleep");
}

}  // namespace
}  // namespace prowl
