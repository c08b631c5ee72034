#include "grid/sight.h"

#include <gmock/gmock.h>

#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

bool a_sees_b(const Drawing& drawing) {
  return line_of_sight(drawing.grid(), drawing['A'], drawing['B']);
}

TEST(Sight, ASeesBExactlyWhenBSeesA) {
  for_all(300, [](Random& random, int size) {
    GridSpec spec = random_spec(random, size / 2);
    spec.edges.resize(spec.edges.size() / 4);
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    const GridEdit edit = random_edit(random, grid);
    grid = must(grid.edited(edit));
    plain.apply(edit);
    SCOPED_TRACE(describe(grid));
    const Cell a = random_cell(random, grid.bounds());
    grid.bounds().for_each([&](Cell b) {
      ASSERT_EQ(line_of_sight(grid, a, b), plain.sees(a, b)) << a << b;
      ASSERT_EQ(line_of_sight(grid, b, a), line_of_sight(grid, a, b)) << a << b;
    });
  });
}

TEST(Sight, AFieldOfViewIsEveryCellInRangeThatIsSeen) {
  for_all(200, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 2);
    const PlainGrid plain(spec);
    const Cell from = random_cell(random, spec.bounds);
    const int range = between(random, 0, 8);
    const std::set<Cell> near = plain.within(from, range);
    std::vector<Cell> expected;
    spec.bounds.for_each([&](Cell cell) {
      if (near.contains(cell) && plain.sees(from, cell)) expected.push_back(cell);
    });
    ASSERT_EQ(must(field_of_view(must(Grid::create(spec)), from, range)), expected);
  });
}

TEST(Sight, AWallBlocksItAndWaterDoesNot) {
  EXPECT_FALSE(a_sees_b(Drawing("A#B")));
  EXPECT_TRUE(a_sees_b(Drawing("A~B")));
  EXPECT_TRUE(line_of_sight(Drawing("..#").grid(), {0, 0}, {2, 0}));
}

TEST(Sight, ItGrazesACornerButDoesNotSqueezeBetweenTwo) {
  EXPECT_TRUE(a_sees_b(Drawing("A#/.B")));
  EXPECT_FALSE(a_sees_b(Drawing("A#/#B", DiagonalRule::always)));
}

TEST(Sight, AWalledEdgeBlocksItAndAOneWayEdgeDoesNot) {
  Drawing drawing("A.B");
  drawing.spec.edges = {{{1, 0}, {2, 0}, EdgeKind::wall}};
  EXPECT_FALSE(a_sees_b(drawing));
  drawing.spec.edges[0].kind = EdgeKind::one_way;
  EXPECT_TRUE(a_sees_b(drawing));
}

TEST(Sight, ABadViewNamesItsField) {
  EXPECT_EQ(message_of(field_of_view(Drawing(".").grid(), {0, 0}, 129)),
            "range: 129 is outside the range 0 to 128");
  EXPECT_THAT(message_of(field_of_view(Drawing(".").grid(), {1, 0}, 1)),
              testing::StartsWith("from: (1,0)"));
}

}  // namespace
}  // namespace prowl
