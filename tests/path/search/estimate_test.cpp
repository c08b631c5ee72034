#include "path/search/estimate.h"

#include <gtest/gtest.h>

#include "path/twin.h"

namespace prowl {
namespace {

TEST(Estimate, IsZeroAtAGoalAndFallsByNoMoreThanAnyStepOrLinkCosts) {
  for_all_grids(400, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    const Mover mover = random_mover(random, grid);
    const PlainGrid ground = plain.for_mover(mover);
    const std::vector<Goal> goals = random_goals(random, grid);
    const GoalSet set(grid, parts_of(goals));
    const MoverGrid steps = must(MoverGrid::create(grid, mover));
    const GoalEstimate estimate(set, steps.cheapest_steps(), &steps);
    for (const Goal& goal : goals) {
      for (const Cell end : ends_of(plain, ground, goal)) ASSERT_EQ(estimate(end), 0) << end;
    }
    grid.bounds().for_each([&](Cell cell) {
      for (const PlainGrid::Way& way : ground.ways_from(cell)) {
        ASSERT_LE(estimate(cell), way.cost + estimate(way.to)) << cell << way.to;
      }
    });
  });
}

}  // namespace
}  // namespace prowl
