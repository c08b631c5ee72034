#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

/// An NPC that wants to be beyond a wall, and a door through it that is limited.
class Gatehouse : public testing::TestWithParam<bool> {
 protected:
  Gatehouse() {
    stage.world = World(stage.world.grid(), {.seed = 1, .tick_rate = 10, .continuous = GetParam()});
  }

  void put_door(std::vector<std::string> tags, std::vector<std::string> factions = {}) {
    must(stage.world.apply(GridEdit{
        .links = {
            {"door", {1, 0}, {3, 0}, 1, false, true, std::move(tags), std::move(factions)}}}));
  }
  bool gets_through() {
    stage.trail(15);
    return stage.state().cell.x > 2;
  }

  Stage stage{"N.#...P"};
};

INSTANTIATE_TEST_SUITE_P(, Gatehouse, testing::Bool());

TEST_P(Gatehouse, OpensWhenAnNpcIsGivenTheKeyAndSaysSo) {
  put_door({"key"});
  stage.npc('N', "{go_to: [5, 0]}", kNpc, 10);
  EXPECT_FALSE(gets_through());
  must(stage.world.apply(SetTraits{.id = kNpc, .add_tags = {"Key"}}));
  const std::vector<Event> events = stage.events(15);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(std::tuple(events[0].id, events[0].kind, events[0].name, events[0].cell),
            std::tuple(kNpc, EventKind::took_link, "door", Cell{3, 0}));
  EXPECT_EQ(stage.state().cell, (Cell{5, 0}));
}

TEST_P(Gatehouse, ShutsWhenTheKeyIsTakenOnTheWay) {
  put_door({"key"});
  stage.npc('N', "{go_to: [5, 0]}", kNpc, 3);
  must(stage.world.apply(SetTraits{.id = kNpc, .add_tags = {"key"}}));
  stage.tick();
  must(stage.world.apply(SetTraits{.id = kNpc, .remove_tags = {"key"}}));
  EXPECT_FALSE(gets_through());
}

TEST_P(Gatehouse, FollowsAnEditOfTheLinkAndAChaserToo) {
  put_door({}, {"guards"});
  stage.player('P');
  stage.npc('N', "chase\nfaction: orcs", kNpc, 10);
  EXPECT_FALSE(gets_through());
  put_door({}, {"guards", "orcs"});
  EXPECT_TRUE(gets_through());
}

TEST_P(Gatehouse, GoesByTheFactionOfANewBrainAndOutlastsANewMover) {
  put_door({}, {"guards"});
  stage.npc('N', "{go_to: [5, 0]}", kNpc, 10);
  EXPECT_FALSE(gets_through());
  must(stage.teach("brain1", "{go_to: [5, 0]}\nfaction: guards"));
  must(stage.world.apply(SetTraits{.id = kNpc, .mover = Mover{{{"water"}}}}));
  EXPECT_TRUE(gets_through());
}

TEST(LinkEvents, AreNotForAStepBesideADearerLinkNorForATeleport) {
  Stage stage("N..");
  must(stage.world.apply(
      GridEdit{.links = {{"dear", {0, 0}, {1, 0}, 5}, {"far", {1, 0}, {0, 0}, 9}}}));
  stage.npc('N', "{go_to: [1, 0]}");
  EXPECT_THAT(stage.events(3), testing::IsEmpty());
  must(stage.world.apply(Teleport{kNpc, {0, 0}}));
  EXPECT_EQ(stage.events(4).size(), 1U) << "it was displaced";
}

TEST(LinkPasses, ComeFromTheEntityAndNeverFromItsMover) {
  Stage stage("N");
  must(stage.teach("b", "idle"));
  EXPECT_THAT(message_of(stage.world.apply(Spawn{.brain = "b", .mover = {.tags = {"key"}}})),
              testing::HasSubstr("are for queries"));
}

TEST(LinkPasses, PastTheLimitOnMoversAnNpcIsToldThatItHasNone) {
  Stage stage(std::string(300, '.'));
  must(stage.teach("b", "idle"));
  GridEdit edit;
  for (int i = 1; i <= 257; ++i) {
    const std::string key = fmt::format("key{}", i);
    edit.links.push_back({key, {0, 0}, {i, 0}, 1, false, true, {key}});
    must(stage.world.apply(Spawn{.id = EntityId(i), .cell = {i, 0}, .brain = "b", .tags = {key}}));
  }
  must(stage.world.apply(edit));
  const std::vector<Event> events = stage.events(1);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_THAT(events[0].name, testing::HasSubstr("limit of 256"));
}

TEST(LinkPasses, OfPlayersThatTheGameMovesUseUpNoMovers) {
  Stage stage(std::string(300, '.'));
  must(stage.teach("b", "idle"));
  GridEdit edit;
  for (int i = 2; i < 299; ++i) {
    const std::string key = fmt::format("key{}", i);
    edit.links.push_back({key, {0, 0}, {i, 0}, 1, false, true, {key}});
    must(stage.world.apply(
        Spawn{.id = EntityId(i), .kind = EntityKind::player, .cell = {i, 0}, .tags = {key}}));
  }
  must(stage.world.apply(edit));
  must(stage.world.apply(Spawn{
      .id = EntityId{1}, .cell = {1, 0}, .brain = "b", .mover = {.terrains = {{"floor", 2}}}}));
  EXPECT_THAT(stage.events(1), testing::IsEmpty());
  EXPECT_THAT(must(stage.world.body_info(EntityId{298})).mover.tags,
              testing::ElementsAre("key298"));
}

}  // namespace
}  // namespace prowl
