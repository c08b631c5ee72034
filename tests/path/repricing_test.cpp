#include <gtest/gtest.h>

#include "path/pathfinder.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/swamp.h"

namespace prowl {
namespace {

TEST(Repricing, DerivesOnlyWhereTerrainsComeToCostTheSame) {
  const Grid grid = swamp(200);
  const auto derived = [&](double cost) {
    return must(grid.edited({.terrains = {{"mud", cost}}})).layer().chunks_apart_from(grid.layer());
  };
  EXPECT_EQ(derived(4), 0U);
  EXPECT_EQ(derived(5), 16U);
}

TEST(Repricing, LeavesEveryAnswerEqualToDijkstras) {
  for_all(40, [](Random& random, int) {
    const auto first = std::make_shared<const Grid>(must(Grid::create(roomy_spec(random))));
    const Mover mover = random_mover(random, *first);
    auto layer = std::make_shared<const MoverLayer>(first, mover);
    for (int round = 0; round < 12; ++round) {
      const Grid& grid = *layer->grid();
      Terrain terrain = grid.terrain(random_open_cell(random, grid));
      terrain.cost = between(random, 1, 3);
      layer = std::make_shared<const MoverLayer>(
          std::make_shared<const Grid>(must(grid.edited({.terrains = {terrain}}))), mover,
          layer.get());
      PathQuery query{.start = random_open_cell(random, *first),
                      .goals = {{random_open_cell(random, *first)}},
                      .mover = mover};
      const Path path = must(Pathfinder().find(layer->mover(), query));
      query.algorithm = Algorithm::dijkstra;
      const Path expected = must(Pathfinder().find(*layer->grid(), query));
      ASSERT_EQ(std::pair(path.status, path.cost), std::pair(expected.status, expected.cost))
          << describe(*layer->grid());
    }
  });
}

}  // namespace
}  // namespace prowl
