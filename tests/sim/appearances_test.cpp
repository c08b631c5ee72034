#include <gmock/gmock.h>

#include "sim/stage.h"
#include "sim/state/facing.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(Appearances, HaveTheLookTheTagsAndTheNameOfTheFaction) {
  Stage stage("N.P");
  stage.player('P');
  stage.npc('N', "idle\nfaction: wolves");
  must(stage.world.apply(Spawn{.id = EntityId{2},
                               .cell = {1, 0},
                               .brain = "brain1",
                               .faction = "tame",
                               .tags = {"old", "grey"},
                               .look = "wolf.png"}));
  EXPECT_EQ(*stage.state().appearance, Appearance{.faction = "wolves"});
  EXPECT_EQ(*stage.state(kPlayer).appearance, Appearance{.faction = "players"});
  EXPECT_EQ(*stage.state(EntityId{2}).appearance,
            (Appearance{"wolf.png", "tame", {"grey", "old"}}));
}

TEST(Appearances, AChangeIsInTheNextFrameOnceAndOnlyIfClientsCanTell) {
  Stage stage("N");
  stage.npc('N', "idle");
  must(stage.world.apply(SetTraits{.id = kNpc, .look = "egg"}));
  EXPECT_THAT(stage.tick().updated, testing::IsEmpty()) << "it has only just entered";
  must(stage.world.apply(SetTraits{.id = kNpc, .facts = {{"gold", 3}}, .look = "egg"}));
  EXPECT_THAT(stage.tick().updated, testing::IsEmpty());

  must(stage.world.apply(SetTraits{.id = kNpc, .look = "chick"}));
  must(stage.world.apply(SetTraits{.id = kNpc, .facing = Heading::north}));
  const std::vector<EntityState> updated = stage.tick().updated;
  ASSERT_EQ(updated.size(), 1U);
  EXPECT_EQ(std::pair(updated[0].appearance->look, updated[0].facing),
            std::pair(std::string("chick"), Heading::north));

  must(stage.teach("brain1", "idle\nfaction: hens"));
  EXPECT_EQ(stage.tick().updated.at(0).appearance->faction, "hens");
  must(stage.world.apply(SetTraits{.id = kNpc, .look = "hen"}));
  must(stage.world.apply(Remove{kNpc}));
  EXPECT_THAT(stage.tick().updated, testing::IsEmpty());
}

TEST(Appearances, FactionsKeepTheirNamesWhileThousandsComeAndGo) {
  Stage stage("NP");
  stage.npc('N', "idle");
  stage.player('P');
  for (int i = 0; i < 3'000; ++i)
    must(stage.world.apply(SetTraits{.id = kPlayer, .faction = std::to_string(i)}));
  EXPECT_EQ(stage.state().appearance->faction, "brain1");
  EXPECT_EQ(stage.state(kPlayer).appearance->faction, "2999");
  must(stage.world.apply(SetTraits{.id = kPlayer, .faction = ""}));
  EXPECT_EQ(stage.state(kPlayer).appearance->faction, "players");
}

TEST(Facing, IsTheHeadingOfTheLatestStepOnEveryTopology) {
  for (const Topology& topology : all_topologies()) {
    for (const Direction direction : topology.neighbors()) {
      const auto [x, y] = kLatticeSteps[direction];
      EXPECT_EQ(topology.direction_of(heading_of(topology, {1.0 * x, 1.0 * y})), direction);
    }
  }
  EXPECT_EQ(heading_of({}, {0.95, -0.3}), Heading::east);
  EXPECT_EQ(heading_of({}, {0.9, -0.44}), Heading::northeast);

  Stage stage("./N");
  stage.npc('N', "{go_to: [0, 0]}");
  EXPECT_EQ(stage.tick().entered.at(0).facing, Heading::north);
  must(stage.teach("brain1", "{go_to: [0, 1]}"));
  EXPECT_EQ(stage.tick().moves.at(0).facing, Heading::south);
}

TEST(Keyframes, HaveTheMovesThatAreUnderWay) {
  Stage stage("N.");
  stage.npc('N', "{go_to: [1, 0]}", kNpc, 2.5);
  for (const std::uint32_t left : {4U, 3U, 2U, 1U}) {
    stage.tick();
    const MoveUnderWay move = stage.state().move;
    EXPECT_EQ(std::tuple(move.from, move.ticks, move.ticks_left), std::tuple(Cell{0, 0}, 4U, left));
  }
  EXPECT_THAT(stage.tick().stopped, testing::ElementsAre(kNpc));
  EXPECT_EQ(stage.state().move.ticks_left, 0U);
}

}  // namespace
}  // namespace prowl
