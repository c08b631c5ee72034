// What an NPC notices does not depend on how many others there are, or on who had an id before.
#include <gtest/gtest.h>

#include "sim/stage.h"

namespace prowl {
namespace {

constexpr EntityId kFellow{2};
constexpr std::string_view kHearer =
    "{machine: {states: {calm: {transitions: {on: call, to: up}}, up: {do: {act: comes}}}}}";

/// An open field with `N` near its west end, `A` further east, and `P` at the east end.
std::string field_of(int width, int height, std::string_view wall_row = {}) {
  std::string rows = "N" + std::string(18, '.') + "A" + std::string(width - 21, '.') + "P";
  if (!wall_row.empty()) rows += "/" + std::string(width, wall_row[0]);
  for (int y = 1; y < height; ++y) rows += "/" + std::string(width, '.');
  return rows;
}

void fill(Stage& stage, const Rect& area, Spawn spawn) {
  spawn.id = EntityId{1'000};
  area.for_each([&](Cell cell) {
    spawn.id = EntityId{number(spawn.id) + 1};
    spawn.cell = cell;
    must(stage.world.apply(spawn));
  });
}

TEST(Throngs, ACallReachesTheOnlyAllyAmongStrangers) {
  Stage stage(field_of(24, 24), DiagonalRule::strict);
  stage.npc('N', "[call_allies: 20, idle]\nfaction: pack");
  stage.npc('A', std::string(kHearer) + "\nfaction: pack", kFellow);
  must(stage.teach("stranger", "idle\nfaction: strangers"));
  fill(stage, {{0, 1}, 18, 18}, {.brain = "stranger"});
  stage.actions(2);
  EXPECT_EQ(stage.state(kFellow).decision.label->action, "comes");
}

TEST(Throngs, EnemiesBehindAWallDoNotHideOneInPlainView) {
  Stage stage(field_of(24, 24, "#"), DiagonalRule::strict);
  stage.npc('N', "chase\nsenses: {sight: 30}");
  fill(stage, {{0, 2}, 18, 18}, {.kind = EntityKind::player});
  stage.player('P');
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

/// A row of callers, each with a hearer beside it, in ticks 1 to 3. Gives how many hear in each.
std::array<std::ptrdiff_t, 3> hearers_of(int pairs, int radius) {
  GridSpec spec{.bounds = {{}, 4 * pairs, 1}};
  spec.cells.resize(spec.bounds.area());
  World world(std::make_shared<const Grid>(must(Grid::create(spec))), {});
  for (const std::string& text :
       {fmt::format("{{name: caller, faction: pack, behavior: [call_allies: {}, idle]}}", radius),
        fmt::format("{{name: hearer, faction: pack, behavior: {}}}", kHearer)}) {
    must(world.load_brain(must(compile_brain({"b.yaml", text}, 20))));
  }
  for (int i = 0; i < 2 * pairs; ++i) {
    must(world.apply(Spawn{EntityId(i),
                           EntityKind::npc,
                           {(i / 2 * 4) + (i % 2), 0},
                           i % 2 == 0 ? "caller" : "hearer"}));
  }
  SerialFor serial;
  std::array<std::ptrdiff_t, 3> heard{};
  for (std::ptrdiff_t& in_tick : heard) {
    in_tick = std::ranges::count(world.tick(serial).events, EventKind::act_started, &Event::kind);
  }
  return heard;
}

TEST(Throngs, EveryCallOfATickIsHeard) {
  EXPECT_EQ(hearers_of(12'000, 1), (std::array<std::ptrdiff_t, 3>{0, 12'000, 0}));
  const auto heard = hearers_of(2'400, 64);
  EXPECT_GT(heard[1], 1'200);
  EXPECT_GT(heard[2], 0);
  EXPECT_EQ(heard[1] + heard[2], 2'400);
}

TEST(Throngs, ALoneCallDoesNotWaitBehindThoseOfAThrong) {
  Stage stage(field_of(220, 40));
  must(stage.teach("crier", "[call_allies: 64, idle]\nfaction: pack"));
  fill(stage, {{180, 1}, 39, 39}, {.brain = "crier"});
  stage.npc('N', "[call_allies: 20, idle]\nfaction: pack");
  stage.npc('A', fmt::format("{}\nfaction: pack", kHearer), kFellow);
  EXPECT_EQ(stage.actions(2, kFellow), "idle comes");
}

TEST(Throngs, ALoudNoiseThatDoesNotFitInATickIsHeardInTheNext) {
  Stage stage(field_of(80, 1));
  stage.npc('N', "{reactive_selector: [sequence: [check: event.noise, wait: 1s], idle]}");
  for (int n = 0; n < 100; ++n) must(stage.world.apply(Noise{stage.drawing['P'], 20}));
  must(stage.world.apply(Noise{stage.drawing['A'], 20}));
  EXPECT_EQ(stage.actions(2), "idle wait");
}

TEST(Throngs, WithNoSightItFindsTheWeakestBehindThousands) {
  Stage stage(field_of(200, 40));
  stage.npc('N', "chase\nsenses: {choose: weakest}", kNpc, 1);
  fill(stage, {{2, 1}, 39, 39}, {.kind = EntityKind::player});
  stage.player('P');
  must(stage.world.apply(SetHealth{kPlayer, 0.1}));
  stage.actions(10);
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Throngs, WithNoSightItChasesATargetAtAnyDistance) {
  Stage stage("N" + std::string(30'000, '.') + "P");
  stage.npc('N', "chase");
  stage.player('P');
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Throngs, ALateAttackerThatDealsTheMostThreatBecomesTheTarget) {
  Stage stage(field_of(24, 3), DiagonalRule::strict);
  stage.npc('N', "{act: stare}\nsenses: {sight: 30, choose: most_threat}");
  fill(stage, {{0, 1}, 20, 1}, {.kind = EntityKind::player});
  stage.player('P');
  for (int round = 0; round < 5; ++round) {
    must(stage.world.apply(Hit{kNpc, kPlayer, 1}));
    for (int i = 1; i <= 20; ++i)
      must(stage.world.apply(Hit{kNpc, EntityId(1'000 + i), round == 0 ? 3.0 : 0.0}));
    stage.tick();
  }
  EXPECT_EQ(stage.state().decision.target, kPlayer);
}

TEST(Respawning, AnIdThatComesBackIsNobodysTargetAndHasNoPast) {
  for (const bool is_ordered : {false, true}) {
    Stage stage("N#A.");
    stage.npc('N', "chase\nsenses: {sight: 5, choose: most_threat, remember: 60s}");
    stage.npc('A', "[wait: 2 ticks, idle]\nfaction: rats", kFellow);
    must(stage.world.apply(is_ordered ? Input(Order{kNpc, OrderKind::follow, {}, kFellow})
                                      : Hit{kNpc, kFellow}));
    stage.actions(4);
    ASSERT_EQ(stage.world.npcs_with_a_target(), 1U);

    must(stage.world.apply(Remove{kFellow}));
    must(stage.world.apply(Spawn{kFellow, EntityKind::npc, {3, 0}, "brain2"}));
    stage.tick();
    EXPECT_EQ(stage.world.npcs_with_a_target(), 0U) << is_ordered;
    EXPECT_EQ(must(stage.world.explain(kFellow)).changes.size(), 1U);
  }
}

TEST(Respawning, AQueuedOrderDoesNotPassToTheNewEntity) {
  Stage stage("N..../...#A");
  stage.npc('N', "idle");
  stage.npc('A', "idle", kFellow);
  must(stage.world.apply(Order{kNpc, OrderKind::move, {2, 0}}));
  must(stage.world.apply(
      Order{.id = kNpc, .kind = OrderKind::attack, .target = kFellow, .queue = true}));
  must(stage.world.apply(Remove{kFellow}));
  must(stage.world.apply(Spawn{kFellow, EntityKind::npc, {0, 1}, "brain2"}));
  stage.actions(10);
  EXPECT_EQ(stage.world.npcs_with_a_target(), 0U);
  EXPECT_EQ(stage.state().cell, (Cell{2, 0}));
}

TEST(Respawning, AnEvaderDoesNotFleeAHiddenPlayerInTheIndexOfARemovedThreat) {
  const auto trail = [](bool has_hidden) {
    Stage stage(field_of(64, 64), DiagonalRule::strict);
    must(stage.teach("hare", "{evade: {distance: 40}}\nsenses: {sight: 12, every: 5s}"));
    must(stage.world.apply(Spawn{kNpc, EntityKind::npc, {32, 32}, "hare", 2}));
    must(stage.world.apply(Spawn{EntityId{2}, EntityKind::player, {26, 32}}));
    must(stage.world.apply(Spawn{EntityId{3}, EntityKind::player, {32, 24}}));
    Spawn fourth{EntityId{4}, EntityKind::player, has_hidden ? Cell{44, 32} : Cell{0, 63}};
    fourth.hidden = true;
    must(stage.world.apply(fourth));
    while (stage.trail(1).empty()) {
    }
    must(stage.world.apply(Remove{EntityId{3}}));
    return stage.trail(40);
  };
  EXPECT_EQ(trail(true), trail(false));
}

TEST(Respawning, ARepeatedOrderTakesTheNewEntity) {
  Stage stage("N#A.");
  stage.npc('N', "idle");
  stage.npc('A', "idle", kFellow);
  const Order order{kNpc, OrderKind::follow, {}, kFellow};
  must(stage.world.apply(order));
  stage.tick();
  must(stage.world.apply(Remove{kFellow}));
  must(stage.world.apply(Spawn{kFellow, EntityKind::npc, {3, 0}, "brain2"}));
  must(stage.world.apply(order));
  stage.tick();
  EXPECT_EQ(stage.state().decision.target, kFellow);
}

}  // namespace
}  // namespace prowl
