// Four maps of The Mana World as one world, with the warps and spawns that their editor shows.
#include <gmock/gmock.h>

#include "e2e/json_lines.h"
#include "support/corpus.h"

namespace prowl {
namespace {

TEST(ManaWorld, AnNpcWalksFromOneMapToTheNextAmongItsSpawns) {
  const auto maps = corpus_files("tiled/tmwa-client-data/maps", "010-1.tmx");
  if (maps.empty()) GTEST_SKIP() << "the corpus of real maps is absent";
  const ScratchFolder folder;
  folder.write("critter.yaml", "name: critter\nbehavior: idle");
  const std::string scenario = folder.write(
      "mana.yaml", fmt::format(R"(
levels: [{{map: {0}/010-1.tmx}}, {{map: {0}/011-1.tmx}}, {{map: {0}/011-3.tmx}}, {{map: {0}/011-4.tmx}}]
brains: [critter.yaml]
spawners: [{{name: monsters, each: spawn, brain: critter, respawn: 30s, first_id: 1000}}]
npcs: [{{id: 1, brain: critter, at: [48, 30], speed: 20, nearest: true}}]
script: [order: {{id: 1, move_to: [50, 95, 011-1], range: 2}}]
)",
                               std::filesystem::absolute(maps.front()).parent_path().string()));

  const std::vector<Json> frames = run_json({"sim", scenario, "--ticks", "60"});
  ASSERT_EQ(frames.size(), 60U);
  EXPECT_EQ(frames.front()["entities"][0]["z"], 0);
  const Json& walker = frames.back()["entities"][0];
  EXPECT_EQ(walker["z"], 1);
  EXPECT_NEAR(walker["y"].get<int>(), 95, 2);
  std::array<int, 4> monsters{};
  for (const Json& entity : frames.front()["entities"]) ++monsters.at(entity["z"]);
  EXPECT_GT(monsters[0], 100);
  EXPECT_GT(monsters[1], 50);
}

}  // namespace
}  // namespace prowl
