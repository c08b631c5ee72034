#include "grid/topology.h"

#include <gmock/gmock.h>

#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::UnorderedElementsAreArray;
using Cells = std::vector<Cell>;

void expect_neighbors(Shape shape, Stagger stagger, Cell cell, const Cells& expected) {
  const Topology topology(shape, stagger);
  Cells found;
  for (const Direction edge : topology.edges()) found.push_back(topology.neighbor(cell, edge));
  EXPECT_THAT(found, UnorderedElementsAreArray(expected));
}

TEST(Topology, HexagonsNeighborAsTiledDrawsThem) {
  using enum Stagger;
  expect_neighbors(Shape::hex, odd_columns, {1, 1},
                   {{1, 0}, {1, 2}, {0, 1}, {0, 2}, {2, 1}, {2, 2}});
  expect_neighbors(Shape::hex, even_columns, {1, 1},
                   {{1, 0}, {1, 2}, {0, 0}, {0, 1}, {2, 0}, {2, 1}});
  expect_neighbors(Shape::hex, odd_rows, {1, 1}, {{0, 1}, {2, 1}, {1, 0}, {2, 0}, {1, 2}, {2, 2}});
  expect_neighbors(Shape::hex, even_rows, {1, 1}, {{0, 1}, {2, 1}, {0, 0}, {1, 0}, {0, 2}, {1, 2}});
}

TEST(Topology, StaggeredDiamondsNeighborAsTiledDrawsThem) {
  using enum Stagger;
  expect_neighbors(Shape::staggered, odd_columns, {1, 1}, {{0, 1}, {0, 2}, {2, 1}, {2, 2}});
  expect_neighbors(Shape::staggered, even_columns, {1, 1}, {{0, 0}, {0, 1}, {2, 0}, {2, 1}});
  expect_neighbors(Shape::staggered, odd_rows, {1, 1}, {{1, 0}, {2, 0}, {1, 2}, {2, 2}});
  expect_neighbors(Shape::staggered, even_rows, {1, 1}, {{0, 0}, {1, 0}, {0, 2}, {1, 2}});
}

TEST(Topology, NegativeRowsKeepTheirParity) {
  expect_neighbors(Shape::hex, Stagger::odd_rows, {0, -1},
                   {{-1, -1}, {1, -1}, {0, -2}, {1, -2}, {0, 0}, {1, 0}});
}

TEST(Topology, AStepOnTheMapIsAStepOnTheLattice) {
  for (const Topology& topology : all_topologies()) {
    Rect{{-3, -3}, 7, 7}.for_each([&](Cell cell) {
      EXPECT_EQ(topology.from_lattice(topology.to_lattice(cell)), cell);
      for (Direction direction = 0; direction < 8; ++direction) {
        EXPECT_EQ(topology.delta(cell, topology.neighbor(cell, direction)),
                  kLatticeSteps[direction]);
      }
    });
  }
}

TEST(Topology, HeadingsPointAsTheMapIsDrawn) {
  const auto step = [](const Topology& topology, Heading heading) {
    return topology.neighbor({2, 2}, *topology.direction_of(heading));
  };
  EXPECT_EQ(step(Topology(), Heading::northeast), (Cell{3, 1}));
  EXPECT_EQ(step(Topology(Shape::staggered), Heading::south), (Cell{2, 4}));
  EXPECT_EQ(step(Topology(Shape::hex), Heading::southwest), (Cell{1, 3}));
  EXPECT_EQ(step(Topology(Shape::hex, Stagger::odd_columns), Heading::north), (Cell{2, 1}));
  EXPECT_FALSE(Topology(Shape::hex).direction_of(Heading::north));
}

}  // namespace
}  // namespace prowl
