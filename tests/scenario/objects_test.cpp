#include <set>

#include <gmock/gmock.h>

#include "scenario/files.h"
#include "scenario/scenario.h"
#include "support/results.h"

namespace prowl {
namespace {

TEST(ScenarioObjects, TheyHaveTraitsAndScatteredOnesACellEach) {
  const std::string text = R"(
map: {generate: rooms, width: 8, height: 8, room: 8}
objects:
  - {id: 7, at: [3, 4], tags: [tree], slots: 2, facts: {Wood: 5}, solid: true}
  - {id: 10, count: 20, tags: rock}
players: [{id: 100, at: [1, 1], tags: [invisible], hidden: true}]
script: [{set_traits: {id: 7, facts: {wood: 4}, add_tags: [felled]}}]
)";
  const Scenario scenario =
      must(load_scenario("s.yaml", [&](const std::string&) { return Result<std::string>(text); }));
  EXPECT_TRUE(*scenario.spawns.begin() == (Spawn{.id = EntityId{7},
                                                 .kind = EntityKind::object,
                                                 .cell = {3, 4},
                                                 .tags = {"tree"},
                                                 .facts = {{"Wood", 5}},
                                                 .slots = 2,
                                                 .solid = true}));
  EXPECT_TRUE(scenario.script.at(0).input ==
              Input(SetTraits{.id = EntityId{7}, .add_tags = {"felled"}, .facts = {{"wood", 4}}}));
  const World world = must(make_world(scenario));
  std::set<Cell> rocks;
  for (const Spawn& spawn : scenario.spawns) {
    if (spawn.tags.at(0) == "rock" && world.grid()->is_open(spawn.cell)) rocks.insert(spawn.cell);
  }
  EXPECT_EQ(rocks.size(), 20U);
  EXPECT_EQ(world.object_count(), 21U);
}

}  // namespace
}  // namespace prowl
