#include "grid/mover.h"

#include <gmock/gmock.h>

#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(Mover, StandsAndStepsAsThePlainRulesSay) {
  for_all(300, [](Random& random, int size) {
    GridSpec spec = random_spec(random, size / 4);
    spec.edges.resize(spec.edges.size() / 4);
    const Grid grid = must(Grid::create(spec));
    const Mover mover = random_mover(random, grid);
    const MoverGrid steps = must(MoverGrid::create(grid, mover));
    const PlainGrid plain = PlainGrid(spec).for_mover(mover);
    SCOPED_TRACE(fmt::format("size {} on {}", mover.size, describe(grid)));
    grid.bounds().for_each([&](Cell cell) {
      ASSERT_EQ(steps.fits(cell), plain.is_open(cell)) << cell;
      std::map<Cell, Cost> expected;
      for (const PlainGrid::Way& way : plain.ways_from(cell)) expected[way.to] = way.cost;
      std::map<Cell, Cost> found;
      for (const Direction direction : steps.moves(cell)) {
        const Cell next = grid.neighbor(cell, direction);
        found[next] = steps.step_cost(next, direction);
        ASSERT_GE(found[next], steps.cheapest_steps().straight);
      }
      ASSERT_EQ(found, expected) << cell;
    });
  });
}

TEST(Mover, ABadOneNamesItsField) {
  const Grid grid = Drawing(".").grid();
  const auto error = [&](const Mover& mover) { return message_of(MoverGrid::create(grid, mover)); };
  EXPECT_EQ(error({.size = 0}), "size: 0 is outside the range 1 to 16");
  EXPECT_THAT(error({{{"lava"}}}),
              testing::StartsWith("terrains[0]: there is no terrain \"lava\""));
  EXPECT_EQ(error({{{"water", -1}}}), "terrains[0]: cost: -1 is outside the range 0.01 to 255");
  EXPECT_EQ(error({{{"water"}, {"water"}}}), "terrains[1]: \"water\" is given twice");
}

}  // namespace
}  // namespace prowl
