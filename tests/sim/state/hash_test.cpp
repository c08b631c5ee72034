#include <gtest/gtest.h>

#include "sim/stage.h"

namespace prowl {
namespace {

/// The hash of the first tick after an input, for an NPC with this brain and a player far off.
std::uint64_t hash_after(const std::string& brain, const Input& input) {
  Stage stage("a#......p");
  stage.npc('a', brain);
  stage.player('p');
  stage.actions(2);
  must(stage.world.apply(input));
  return stage.tick().hash;
}

void expect_told_apart(const std::string& brain, const Input& one, const Input& other) {
  EXPECT_EQ(hash_after(brain, one), hash_after(brain, one));
  EXPECT_NE(hash_after(brain, one), hash_after(brain, other));
}

TEST(FrameHash, CoversADormantBrain) {
  expect_told_apart("idle\nsenses: {dormant_beyond: 2}\nvariables: {gold: 0}",
                    SetVariables{kNpc, {{"gold", 1.0}}}, SetVariables{kNpc, {{"gold", 2.0}}});
}

TEST(FrameHash, CoversTheMap) {
  const auto edit = [](const GridEdit& change) { return Input(change); };
  const Rect far{{4, 0}};
  expect_told_apart("idle", edit({.paints = {{far, "floor2"}}}),
                    edit({.paints = {{far, "floor3"}}}));
  expect_told_apart("idle", edit({.terrains = {{"mud", 2}}}), edit({.terrains = {{"mud", 3}}}));
  expect_told_apart("idle", edit({.edges = {{{4, 0}, {5, 0}, EdgeKind::one_way}}}),
                    edit({.edges = {{{5, 0}, {4, 0}, EdgeKind::one_way}}}));
  expect_told_apart("idle", edit({.links = {{"a", {3, 0}, {5, 0}, 1}}}),
                    edit({.links = {{"a", {3, 0}, {5, 0}, 2}}}));
}

TEST(FrameHash, CoversWhatASpawnIsGiven) {
  const Spawn plain{.id = EntityId{7}, .cell = {4, 0}, .brain = "brain1"};
  const auto with = [&](auto change) {
    Spawn spawn = plain;
    change(spawn);
    return spawn;
  };
  expect_told_apart("idle", plain, with([](Spawn& spawn) { spawn.faction = "cats"; }));
  expect_told_apart("idle", plain, with([](Spawn& spawn) { spawn.speed = 2; }));
  expect_told_apart("idle", plain, with([](Spawn& spawn) { spawn.route = {{5, 0}}; }));
  expect_told_apart("idle", plain, with([](Spawn& spawn) { spawn.mover.terrains = {{"water"}}; }));
}

TEST(FrameHash, CoversTheBrainsAndTheirActions) {
  const Input nothing = SetHealth{kNpc, 1};
  EXPECT_NE(hash_after("{act: stare}", nothing), hash_after("{act: glare}", nothing));
  EXPECT_NE(hash_after("[wait: 9s, idle]", nothing), hash_after("[wait: 9s, wander]", nothing));
}

TEST(FrameHash, CoversNoisesHazardsAndTheScript) {
  const auto hash_with = [](const Input& input, bool is_scripted) {
    Stage stage("a#......p");
    must(is_scripted ? stage.world.set_script({{9, 0, input}}) : stage.world.apply(input));
    SerialFor serial;
    return stage.world.hash(serial);
  };
  for (const bool is_scripted : {false, true}) {
    EXPECT_NE(hash_with(Noise{{4, 0}, 1}, is_scripted), hash_with(Noise{{4, 0}, 2}, is_scripted));
    EXPECT_NE(hash_with(Hazard{1, Rect{{4, 0}}, 5}, is_scripted),
              hash_with(Hazard{1, Rect{{5, 0}}, 5}, is_scripted));
  }
}

TEST(FrameHash, CoversHealthThreatsAndOrders) {
  expect_told_apart("idle", SetHealth{kNpc, 1}, SetHealth{kNpc, 2});
  expect_told_apart("{act: stare}", Hit{kNpc, kPlayer, 1}, Hit{kNpc, kPlayer, 2});
  expect_told_apart("idle", Order{kNpc, OrderKind::move, {}, {}, 1},
                    Order{kNpc, OrderKind::move, {}, {}, 2});
}

}  // namespace
}  // namespace prowl
