#include <set>

#include <gmock/gmock.h>

#include "sim/stage.h"

namespace prowl {
namespace {

using testing::HasSubstr;
using Cells = std::vector<Cell>;

Stage village() {
  return Stage(Drawing("N..../....."),
               {{"gate", "", PlaceKind::point, {{0, 1}}, {{{0, 1}}}},
                {"pen", "", PlaceKind::region, {{4, 0}}, {{{3, 0}, 2, 1}, {{4, 1}}}},
                {"beat", "", PlaceKind::route, {{2, 0}, {0, 0}}, {{{2, 0}}, {{0, 0}}}}});
}

TEST(Places, NpcsThatSpawnAtOneGatherRoundIt) {
  Stage stage = village();
  must(stage.teach("still", "idle"));
  for (const EntityId id : {kNpc, EntityId{2}}) {
    must(stage.world.apply(Spawn{.id = id, .brain = "still", .place = "Gate"}));
  }
  EXPECT_EQ(stage.state().cell, (Cell{0, 1}));
  EXPECT_EQ(stage.state(EntityId{2}).cell, (Cell{1, 1}));
  EXPECT_THAT(message_of(stage.world.apply(Spawn{.brain = "still", .place = "inn"})),
              HasSubstr("there is no place \"inn\"; the map has \"gate\""));
}

TEST(Places, APatrolNamesARouteOrItsPoints) {
  Stage stage = village();
  stage.npc('N', "{patrol: {waypoints: beat}}");
  EXPECT_EQ(stage.trail(4), (Cells{{1, 0}, {2, 0}, {1, 0}, {0, 0}}));
  must(stage.teach("brain1", "{patrol: {waypoints: [gate, [1, 1]]}}"));
  EXPECT_EQ(stage.trail(3), (Cells{{0, 1}, {1, 1}, {0, 1}}));
  EXPECT_THAT(message_of(stage.teach("b", "{patrol: {waypoints: inn}}")),
              HasSubstr("b.yaml:2:21: waypoints: there is no place"));
}

TEST(Places, AScriptedPlayerNamesItsRoute) {
  Stage stage = village();
  must(stage.world.apply(
      Spawn{.id = kPlayer, .kind = EntityKind::player, .speed = 10, .route_place = "beat"}));
  EXPECT_EQ(stage.trail(3, kPlayer), (Cells{{1, 0}, {2, 0}, {1, 0}}));
}

TEST(Places, AWandererWalksToItsRegionAndKeepsToIt) {
  Stage stage = village();
  stage.npc('N', "{wander: {within: pen}}");
  stage.trail(3);
  const Cells trail = stage.trail(100);
  EXPECT_EQ(std::set(trail.begin(), trail.end()), (std::set<Cell>{{3, 0}, {4, 0}, {4, 1}}));
}

TEST(Links, AChaserTakesOneOnlyWhileItIsEnabled) {
  Drawing drawing("N.#..P");
  drawing.spec.links = {{"stairs", {1, 0}, {3, 0}, 3, false, false}};
  Stage stage(drawing);
  stage.player('P');
  stage.npc('N', "chase", kNpc, 10);
  EXPECT_EQ(stage.trail(5), (Cells{{1, 0}}));
  must(stage.world.apply(GridEdit{.switch_links = {{"stairs", true}}}));
  const Move jump = stage.tick().moves.at(0);
  EXPECT_EQ(std::pair(jump.to, jump.ticks), std::pair(Cell{3, 0}, 0U));
  EXPECT_EQ(stage.trail(2), Cells());
  EXPECT_EQ(stage.trail(1), (Cells{{4, 0}}));
}

}  // namespace
}  // namespace prowl
