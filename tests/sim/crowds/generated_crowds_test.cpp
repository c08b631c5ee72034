// The rules of crowds, on worlds that are drawn at random.
#include <gmock/gmock.h>

#include "sim/crowds/crowd.h"
#include "sim/snapshot.h"
#include "support/drawing.h"
#include "support/property.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kAmpleSeconds = 240;

void expect_all_to_arrive_and_rest(const CrowdPlan& plan) {
  Crowd crowd(plan);
  ASSERT_TRUE(crowd.settles_within(kAmpleSeconds)) << describe(plan) << crowd.describe_stragglers();
  EXPECT_EQ(crowd.moves_in(3), 0U) << describe(plan);
}

TEST(GeneratedCrowds, AllArriveAndRestWhereverThereIsAWayForAll) {
  for_all(400, [](Random& random, int size) {
    expect_all_to_arrive_and_rest(shuffled_crowd(random, size));
  });
}

TEST(GeneratedCrowds, AllArriveInAMazeThatTheyFillAThirdOf) {
  for_all(40, [](Random& random, int size) {
    expect_all_to_arrive_and_rest(packed_maze(random, size));
  });
}

TEST(GeneratedCrowds, InATightSpotBystandersMakeWayAndGoBack) {
  for_all(150, [](Random& random, int /*size*/) {
    std::optional<CrowdPlan> plan;
    while (!plan) plan = tight_puzzle(random);
    expect_all_to_arrive_and_rest(*plan);
  });
}

TEST(GeneratedCrowds, AMirroredCrowdEndsAsTheMirrorImage) {
  for_all(60, [](Random& random, int size) {
    const CrowdPlan plan = shuffled_crowd(random, size);
    if (!plan.spec.topology.is_shifted() && plan.spec.links.empty())
      expect_all_to_arrive_and_rest(mirrored(plan));
  });
}

TEST(GeneratedCrowds, WithRoomToPassABystanderIsNudgedAtMostTwoSteps) {
  for_all(60, [](Random& random, int size) {
    CrowdPlan plan = shuffled_crowd(random, size);
    const Rect& bounds = plan.spec.bounds = {{}, 30, between(random, 2, 4)};
    if (plan.spec.topology.shape() == Shape::staggered) plan.spec.topology = {};
    plan = {{bounds, plan.spec.topology, plan.spec.diagonals}, plan.continuous};
    plan.spec.cells.assign(plan.spec.bounds.area(), kFloor);
    const int height = plan.spec.bounds.height;
    for (int y = 0; y < height; ++y)
      plan.walkers.push_back({{y, y}, Cell{29 - y, y}, 1, 2.0 + random.below(9)});
    for (int x = 8; x < 22; x += between(random, 3, 6)) {
      for (int y = one_in(random, 2) ? 0 : 1; y < height; ++y) plan.walkers.push_back({{x, y}});
    }
    Crowd crowd(plan);
    ASSERT_TRUE(crowd.settles_within(kAmpleSeconds))
        << describe(plan) << crowd.describe_stragglers();
    EXPECT_THAT(std::span(crowd.furthest).subspan(height), testing::Each(testing::Le(2)))
        << describe(plan);
  });
}

TEST(GeneratedCrowds, ARoundBystanderThatIsNudgedThroughAnotherGoesBackToo) {
  CrowdPlan plan{{{{}, 30, 4}, {}, {.rule = DiagonalRule::never}}, true};
  plan.spec.cells.assign(plan.spec.bounds.area(), kFloor);
  for (const auto& [y, speed] : {std::pair(0, 6.0), {1, 2.0}, {2, 9.0}, {3, 5.0}})
    plan.walkers.push_back({{y, y}, Cell{29 - y, y}, 1, speed});
  for (const int x : {8, 13, 19}) {
    for (int y = 0; y < 4; ++y) plan.walkers.push_back({{x, y}});
  }
  Crowd crowd(plan);
  EXPECT_TRUE(crowd.settles_within(kAmpleSeconds)) << crowd.describe_stragglers();
}

TEST(GeneratedCrowds, AFastRoundBodyDoesNotBounceOffABystanderForEver) {
  const Drawing drawing(
      "............./............./.....##...###/........#...#/........#..../............#/"
      "............#/............./.#.........../..........#../..#.........#/........#..../"
      ".#..#....#...",
      DiagonalRule::never);
  CrowdPlan plan{drawing.spec, true};
  plan.spec.links = {{"pit", {8, 5}, {3, 10}, 1, true}};
  plan.walkers = {
      {{11, 12}, Cell{0, 10}, 1, 16}, {{9, 11}, Cell{12, 0}}, {{8, 2}, Cell{3, 11}, 1, 16}};
  Crowd crowd(plan);
  EXPECT_TRUE(crowd.settles_within(20)) << crowd.describe_stragglers();
}

TEST(GeneratedCrowds, NeitherARestoreNorRunningEverybodyChangesAJam) {
  for_all(60, [](Random& random, int size) {
    const std::optional<CrowdPlan> puzzle = tight_puzzle(random);
    const CrowdPlan plan = puzzle ? *puzzle : shuffled_crowd(random, size);
    Crowd crowd(plan);
    Crowd twin(plan);
    for (int tick = 0; tick < 150; ++tick) {
      if (tick % 7 == 6) twin.world = must(World::restore(twin.world.snapshot(), 100));
      twin.world.wake_everybody();
      ASSERT_EQ(crowd.tick().hash, twin.tick().hash) << describe(plan) << "in tick " << tick;
    }
  });
}

}  // namespace
}  // namespace prowl
