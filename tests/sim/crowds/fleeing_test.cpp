// How those who flee or keep their distance choose their way.
#include <fmt/format.h>

#include "sim/crowds/scene.h"
#include "support/property.h"

namespace prowl {
namespace {

const std::string kiter = "{keep_distance: {min: 4, max: 6}}";

TEST(Fleeing, AKiterSlidesAlongAWallAndOutOfACorner) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const auto& [from, threat] :
         {std::pair(Cell{0, 0}, Cell{2, 2}), std::pair(Cell{15, 15}, Cell{14, 13}),
          std::pair(Cell{0, 8}, Cell{2, 8})}) {
      Scene scene(kind, floor_of(16, 16));
      const EntityId npc = scene.npc(from, kiter);
      scene.player(threat);
      scene.run(5);
      EXPECT_THAT(scene.steps(npc, threat), testing::AllOf(testing::Ge(4), testing::Le(6))) << from;
      EXPECT_EQ(scene.run(2), 0U) << from;
    }
  });
}

// A straight run needs no turn. One turn to the wall and one along it are no weave.
TEST(Fleeing, NeitherAKiterNorAnEvaderWeavesDownACorridor) {
  for_all(60, [](Random& random, int /*size*/) {
    const WorldKind kind = world_kinds()[random.below(4)];
    const int width = between(random, 2, 5);
    const bool goes_west = one_in(random, 2);
    const auto at = [&](int x) {
      return Cell{goes_west ? 199 - x : x, between(random, 0, width - 1)};
    };
    Scene scene(kind, floor_of(200, width));  // so that it never sees the dead end
    const bool kites = one_in(random, 2);
    const EntityId npc = scene.npc(
        at(3), (kites ? kiter : "{evade: {distance: 8}}") + "\nsenses: {enemies: [pack]}");
    scene.npc(at(0), fmt::format("chase\nfaction: pack\nspeed: {}\nsenses: {{enemies: [brain0]}}",
                                 between(random, 3, 5)));
    std::vector<Cell> turns;
    std::optional<Cell> heading;
    for (int tick = 0; tick < 15 * Scene::kRate; ++tick) {
      const Cell from = scene.cell(npc);
      scene.tick();
      const Cell step = scene.world.grid()->topology().delta(from, scene.cell(npc));
      if (step != Cell{} && std::exchange(heading, step).value_or(step) != step)
        turns.push_back(from);
    }
    const std::string setting =
        fmt::format("{}, {} wide, {}", kind.name, width, kites ? "kiting" : "evading");
    EXPECT_GT(std::abs(scene.cell(npc).x - at(3).x), 35) << setting;
    // A disc that glides along a diagonal crosses into one cell after another.
    EXPECT_THAT(turns, testing::SizeIs(testing::Le(kind.continuous ? 2 * width : 3))) << setting;
  });
}

TEST(Fleeing, AnEvaderPassesADeadEndForOpenGround) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (const bool is_flipped : {false, true}) {
      // The threat comes along a corridor, which goes straight on into a dead end.
      std::vector<std::string> rows(24, std::string(40, '.'));
      for (int y = 0; y < 9; ++y) rows.push_back("#####.." + std::string(33, '#'));
      rows.push_back("P...N" + std::string(28, '.') + "#######");
      if (is_flipped) std::ranges::reverse(rows);
      Scene scene(kind, fmt::format("{}", fmt::join(rows, "/")));
      const EntityId npc = scene.npc(scene['N'], "{evade: {distance: 8}}");
      scene.player(scene['P']);
      scene.run(4);
      EXPECT_NE(scene.cell(npc).y, scene['N'].y) << is_flipped;
    }
  });
}

TEST(Fleeing, ThoseWhoShareACornerComeToRest) {
  in_every_kind_of_world([](const WorldKind& kind) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      Random random(seed);
      Scene scene(kind, floor_of(12, 10));
      scene.player({4, 4});
      Rect{{}, 3, 3}.for_each([&](Cell cell) {
        if (random.below(2) == 0) scene.npc(cell, "{evade: {style: smart, distance: 12}}");
      });
      scene.run(15);
      EXPECT_EQ(scene.run(2), 0U) << seed;
    }
  });
}

}  // namespace
}  // namespace prowl
