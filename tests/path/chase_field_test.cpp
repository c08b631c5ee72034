#include "path/chase_field.h"

#include <gtest/gtest.h>

#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(ChaseField, GivesTheCostOfTheBestPathWhateverWasAskedBefore) {
  for_all(100, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 3, {.links = true});
    const Grid grid = must(Grid::create(spec));
    const Cell target = random_open_cell(random, grid);
    ChaseField field;
    field.aim(grid, target);
    for (int i = 0; i < 6; ++i) {
      const Cell cell = random_open_cell(random, grid);
      if (!grid.is_open(cell)) continue;
      const auto costs = PlainGrid(spec).costs_from(cell);
      const Cost found = field.reach(grid, cell);
      ASSERT_EQ(found != kInfiniteCost, costs.contains(target));
      if (found == kInfiniteCost) continue;
      ASSERT_NEAR(to_steps(found), costs.at(target), 1e-6);
    }
  });
}

TEST(ChaseField, KnowsATargetBehindAOneWayEdgeIsShutIn) {
  Drawing corridor(std::string(300, '.'));
  corridor.spec.edges = {{{1, 0}, {2, 0}, EdgeKind::one_way}};
  const Grid grid = corridor.grid();
  ChaseField field;
  field.aim(grid, {0, 0});
  EXPECT_TRUE(field.is_shut_in(grid));
  field.aim(grid, {2, 0});
  EXPECT_FALSE(field.is_shut_in(grid));
}

}  // namespace
}  // namespace prowl
