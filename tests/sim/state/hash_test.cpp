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

TEST(FrameHash, CoversHealthGrudgesAndOrders) {
  expect_told_apart("idle", SetHealth{kNpc, 1}, SetHealth{kNpc, 2});
  expect_told_apart("{act: stare}", Hit{kNpc, kPlayer, 1}, Hit{kNpc, kPlayer, 2});
  expect_told_apart("idle", Order{kNpc, OrderKind::move, {}, {}, 1},
                    Order{kNpc, OrderKind::move, {}, {}, 2});
}

}  // namespace
}  // namespace prowl
