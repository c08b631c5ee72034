#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Inputs, ARefusedInputSaysWhyAndChangesNothing) {
  Stage stage("N.#P");
  Stage twin("N.#P");
  for (Stage* each : {&stage, &twin}) {
    each->npc('N', "wander");
    each->player('P');
  }
  const auto refusal = [&](const Input& input) { return message_of(stage.world.apply(input)); };
  const auto npc = [](Cell cell, const char* brain) {
    return Spawn{EntityId{2}, EntityKind::npc, cell, brain};
  };
  EXPECT_EQ(refusal(npc({2, 0}, "brain1")), "cell: (2,0) is blocked by \"wall\"");
  EXPECT_EQ(refusal(npc({3, 0}, "brain1")), "cell: (3,0) is taken by another entity");
  EXPECT_THAT(refusal(npc({1, 0}, "lion")), HasSubstr("none named \"lion\""));
  EXPECT_EQ(refusal(Spawn{kPlayer, EntityKind::player}), "id: entity 100 already exists");
  EXPECT_THAT(refusal(Spawn{.kind = EntityKind::player, .speed = 0}),
              HasSubstr("speed: 0 is outside"));
  EXPECT_THAT(refusal(Spawn{.kind = EntityKind::player, .route = {{9, 9}}}),
              HasSubstr("route: (9,9)"));
  EXPECT_EQ(refusal(MovePlayer{kPlayer, {2, 0}}), "cell: (2,0) is blocked by \"wall\"");
  EXPECT_THAT(refusal(MovePlayer{kPlayer, {4, 0}}), HasSubstr("off the map"));
  EXPECT_THAT(refusal(MovePlayer{kNpc, {1, 0}}), HasSubstr("is an NPC"));
  EXPECT_THAT(refusal(SetBrain{kPlayer, "brain1"}), HasSubstr("is a player"));
  EXPECT_EQ(refusal(Remove{EntityId{7}}), "id: there is no entity 7");
  EXPECT_THAT(refusal(paint({{0, 0}, {1, 0}}, "wall")), HasSubstr("would bury entity 1 at (0,0)"));
  EXPECT_THAT(message_of(stage.teach("brain1", "{patrol: {waypoints: [[9, 0]]}}")),
              HasSubstr("brain1.yaml:2:33: waypoints: (9,0) is off the map"));
  EXPECT_THAT(message_of(stage.teach("brain1", "{patrol: {steps: [ne]}}")),
              HasSubstr("no step goes northeast"));
  EXPECT_EQ(stage.tick().hash, twin.tick().hash);
}

TEST(Inputs, AReportedPlayerMayJumpAndOverlapAnNpc) {
  Stage stage("N.#P");
  stage.npc('N', "idle");
  stage.player('P');
  stage.tick();
  must(stage.world.apply(MovePlayer{kPlayer, {1, 0}, 9}));
  must(stage.world.apply(MovePlayer{kPlayer, {0, 0}, 3}));
  const Frame& frame = stage.tick();
  ASSERT_EQ(frame.moves.size(), 1U);
  EXPECT_EQ(std::pair(frame.moves[0].to, frame.moves[0].ticks), std::pair(Cell{0, 0}, 3U));
}

TEST(Inputs, AWallPutsAnNpcOnTheNearestFreeCell) {
  Stage stage("..IN#.");
  stage.npc('N', "{patrol: {steps: [west]}}");
  stage.npc('I', "idle", EntityId{2});
  stage.tick();
  must(stage.world.apply(paint({{3, 0}}, "wall")));
  const Frame& frame = stage.tick();
  ASSERT_EQ(frame.moves.size(), 1U);
  EXPECT_EQ(std::pair(frame.moves[0].to, frame.moves[0].ticks), std::pair(Cell{1, 0}, 0U));
  EXPECT_EQ(frame.edits.at(0).revision, 2U);
}

TEST(Inputs, ASwitchedBrainDecidesInTheNextTick) {
  Stage stage("..N..P");
  stage.player('P');
  stage.npc('N', "chase");
  must(stage.teach("coward", "{evade: {as: bolt}}"));
  stage.tick();
  must(stage.world.apply(SetBrain{kNpc, "coward"}));
  const Frame& frame = stage.tick();
  ASSERT_EQ(frame.decisions.size(), 1U);
  EXPECT_EQ(*frame.decisions[0].decision.label,
            (Label{"bolt", "keeping away from the nearest player", "coward"}));
  EXPECT_EQ(frame.decisions[0].decision.target, kPlayer);
  EXPECT_EQ(stage.state().cell, (Cell{2, 0}));
  EXPECT_TRUE(stage.tick().decisions.empty());
}

TEST(Inputs, RemovalFreesTheCellAndTheTarget) {
  Stage stage("NP.");
  stage.player('P');
  stage.npc('N', "chase");
  stage.tick();
  must(stage.world.apply(Remove{kPlayer}));
  stage.npc('P', "idle", EntityId{2});
  EXPECT_THAT(stage.tick().left, ElementsAre(kPlayer));
  EXPECT_EQ(stage.state().decision.target, std::nullopt);
  EXPECT_EQ(std::pair(stage.world.npc_count(), stage.world.player_count()), std::pair(2UL, 0UL));
}

TEST(Inputs, ABacklogTooLongToKeepMakesAKeyframe) {
  Stage stage("P");
  for (std::size_t i = 0; i <= kMaxBacklog; ++i) {
    stage.player('P');
    must(stage.world.apply(Remove{kPlayer}));
  }
  EXPECT_TRUE(stage.tick().is_keyframe());
  EXPECT_FALSE(stage.tick().is_keyframe());
}

}  // namespace
}  // namespace prowl
