// Inputs that were accepted when NPCs stood elsewhere.
#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

constexpr EntityId kSecond{2};

/// The input is refused when applied, and counts when insisted on.
void insist(Stage& stage, const Input& input) {
  const std::uint64_t before = stage.world.accepted_inputs();
  EXPECT_FALSE(stage.world.apply(input));
  must(stage.world.insist(input));
  EXPECT_EQ(stage.world.accepted_inputs(), before + 1);
}

TEST(Insisting, ASpawnOnATakenCellGoesToTheNearestFreeOne) {
  Stage stage("an..");
  stage.npc('a', "idle");
  insist(stage, Spawn{kSecond, EntityKind::npc, stage.drawing['a'], "brain1"});
  EXPECT_EQ(stage.state(kSecond).cell, stage.drawing['n']);
}

TEST(Insisting, ATeleportIntoAFullRoomEndsBeyondItsWall) {
  Stage stage("a#n..b");
  stage.npc('a', "idle");
  stage.npc('b', "idle", kSecond);
  insist(stage, Teleport{kSecond, stage.drawing['a']});
  EXPECT_EQ(stage.state(kSecond).cell, stage.drawing['n']);
}

TEST(Insisting, AnEditThatBuriesAnNpcWithNoWayOutIsMade) {
  Stage stage("a#n.");
  stage.npc('a', "idle");
  insist(stage, GridEdit{.paints = {{{stage.drawing['a']}, "wall"}}});
  EXPECT_FALSE(stage.world.grid()->is_open(stage.drawing['a']));
  EXPECT_EQ(stage.state().cell, stage.drawing['n']);
}

TEST(Insisting, WhatHasLostItsMeaningDoesNothing) {
  Stage stage("a..");
  stage.npc('a', "idle");
  stage.tick();
  insist(stage, Veto{kNpc, 1});
  insist(stage, FinishAct{kNpc, "swipe"});
  insist(stage, Hazard{1, Projectile{.from = {0.5, 0.5}, .aimed_at = kNpc}, 5});
  EXPECT_THAT(stage.events(1), testing::IsEmpty());
}

TEST(Insisting, AnEntityCanBeMissingOnlyWhereAScriptMayHaveFailedToSpawnIt) {
  Stage stage("a..");
  EXPECT_EQ(stage.world.insist(Remove{kNpc}).error().code, Code::not_found);
  EXPECT_EQ(stage.world.accepted_inputs(), 0U);
  must(stage.world.set_script({{1, 0, Spawn{kNpc, EntityKind::npc, {}, "lion"}}}));
  insist(stage, Remove{kNpc});
}

TEST(Insisting, WhatCouldNeverHaveBeenAcceptedIsStillRefused) {
  Stage stage("aw");
  stage.npc('a', "idle");
  EXPECT_FALSE(stage.world.insist(Teleport{kNpc, {9, 9}}));
  EXPECT_FALSE(stage.world.insist(Spawn{kNpc, EntityKind::npc, stage.drawing['w'], "brain1"}));
}

}  // namespace
}  // namespace prowl
