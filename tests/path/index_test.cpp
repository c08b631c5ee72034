#include <gmock/gmock.h>

#include "base/text.h"
#include "path/pathfinder.h"
#include "path/route.h"
#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

constexpr std::size_t kAmple = std::size_t{64} << 20U;
constexpr Variety kUniform{.shifted = false, .weights = false, .edges = false};
constexpr Variety kEven{.weights = false, .edges = false};

std::shared_ptr<const PathIndex> index_of(const Grid& grid, std::size_t max_bytes = kAmple) {
  SearchMeter meter;
  return std::make_shared<PathIndex>(
      PathIndex::build(std::make_shared<Grid>(grid), max_bytes, meter));
}

/// Gives how many of the answers the index had a part in.
int count_indexed_answers(const Grid& grid, const PlainGrid& plain, const FittedIndex& index,
                          Random& random) {
  static Pathfinder pathfinder;  // shared on purpose: no search may see the one before
  const Cell start = random_open_cell(random, grid);
  if (!grid.is_open(start)) return 0;
  const auto costs = plain.costs_from(start);
  int indexed = 0;
  for (int round = 0; round < 24 && !testing::Test::HasFailure(); ++round) {
    const Cell goal = random_open_cell(random, grid);
    SCOPED_TRACE(fmt::format("from {} to {}", start, goal));
    const Path path =
        must(pathfinder.find(grid, {start, {{goal}}}, round % 4 == 0 ? FittedIndex() : index));
    EXPECT_EQ(path.status == PathStatus::found, costs.contains(goal));
    if (path.status != PathStatus::found) continue;
    indexed += static_cast<int>(path.algorithm == Algorithm::index);
    EXPECT_NEAR(to_steps(path.cost), costs.at(goal), 1e-6);
    EXPECT_EQ(std::pair(path.cells.front(), path.cells.back()), std::pair(start, goal));
    EXPECT_NEAR(plain.walk(path.cells).value_or(-1), costs.at(goal), 1e-6);
  }
  return indexed;
}

/// One index is asked about its own grid, about that with a few more walls, and after any edit.
void check_against_dijkstra(int cases, Variety variety,
                            const std::function<GridSpec(Random&, int)>& make) {
  std::array<int, 3> indexed{};
  for_all(cases, [&](Random& random, int size) {
    const GridSpec spec = make(random, size);
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    const auto index = index_of(grid);
    for (int edits = 0; edits < 3; ++edits) {
      SCOPED_TRACE(describe(grid));
      indexed[edits] += count_indexed_answers(grid, plain, {index, grid}, random);
      GridEdit edit = random_edit(random, grid, variety);
      if (edits == 0) {
        edit = {};
        for (auto walls = grid.bounds().area() / 600; walls > 0; --walls) {
          edit.paints.push_back({{random_cell(random, grid.bounds())}, "wall"});
        }
      }
      grid = must(grid.edited(edit));
      plain.apply(edit);
    }
  });
  EXPECT_GT(indexed[0], cases);
  EXPECT_GT(indexed[1], cases);
}

void check_small(int cases, Variety variety) {
  check_against_dijkstra(
      cases, variety, [&](Random& random, int size) { return random_spec(random, size, variety); });
}

void check_roomy(int cases, Variety variety) {
  check_against_dijkstra(cases, variety,
                         [&](Random& random, int) { return roomy_spec(random, variety); });
}

TEST(Index, HubLabelsEqualDijkstraOnUniformGrids) {
  check_small(150, kUniform);
  check_roomy(8, kUniform);
}

TEST(Index, HubLabelsEqualDijkstraOnEveryTopology) {
  check_small(150, kEven);
  check_roomy(6, kEven);
}

TEST(Index, HubLabelsEqualDijkstraAmongWalledEdges) {
  check_against_dijkstra(150, {.weights = false}, [](Random& random, int size) {
    GridSpec spec = random_spec(random, size, {.weights = false});
    for (Edge& edge : spec.edges) edge.kind = EdgeKind::wall;
    return spec;
  });
}

TEST(Index, LandmarksEqualDijkstraWithWeightsEdgesAndLinks) {
  check_small(150, {.links = true});
  check_roomy(4, {.links = true});
}

Grid yard() {
  GridSpec spec{.bounds = {{}, 100, 100}, .cells = std::vector<TerrainId>(10'000)};
  spec.links = {{"stair", {0, 0}, {99, 99}, 5, false, false}};
  return must(must(Grid::create(spec)).edited({.paints = {{{{50, 0}, 1, 90}, "wall"}}}));
}

TEST(Index, ItFitsOnlyWhereNoStepIsNewOrCheaper) {
  const Grid grid = yard();
  const auto index = index_of(grid);
  const auto fit = [&](const GridEdit& edit) {
    const FittedIndex fitted(index, must(grid.edited(edit)));
    return fitted.get() == nullptr ? "no" : fitted.is_exact() ? "exact" : "loose";
  };
  EXPECT_STREQ(fit({}), "exact");
  EXPECT_STREQ(fit(paint({{50, 5}}, "water")), "exact");
  EXPECT_STREQ(fit(paint({{5, 5}}, "wall")), "loose");
  EXPECT_STREQ(fit(paint({{5, 5}}, "floor4")), "loose");
  EXPECT_STREQ(fit({.edges = {{{5, 5}, {6, 5}, EdgeKind::one_way}}}), "loose");
  EXPECT_STREQ(fit(paint({{50, 5}}, "floor")), "no");
  EXPECT_STREQ(fit({.switch_links = {{"stair", true}}}), "no");
  EXPECT_STREQ(fit({.terrains = {{.name = "floor", .cost = 0.5}}}), "no");
  EXPECT_STREQ(fit({.paints = {{{{0, 0}, 30, 30}, "wall"}}}), "no");
}

TEST(Index, ItSurvivesADoorThatClosesAndOpensAgain) {
  const Grid grid = yard();
  const auto index = index_of(grid);
  const auto across = [&](const Grid& now, Cell goal) {
    const Path path = must(Pathfinder().find(now, {{49, 95}, {{goal}}}, {index, now}));
    return std::pair(path.algorithm, to_steps(path.cost));
  };
  const Grid closed = must(grid.edited(paint({{50, 95}}, "wall")));
  EXPECT_EQ(across(closed, {51, 95}), std::pair(Algorithm::jps, 4.0));
  EXPECT_EQ(across(closed, {40, 95}), std::pair(Algorithm::index, 9.0));
  EXPECT_EQ(across(must(closed.edited(paint({{50, 95}}, "floor"))), {51, 95}),
            std::pair(Algorithm::index, 2.0));
}

TEST(Index, PastItsMemoryItHoldsLessAndThenNothing) {
  Random random(1);
  GridSpec spec{.bounds = {{}, 160, 160}};
  spec.bounds.for_each([&](Cell) { spec.cells.push_back(one_in(random, 5) ? kWall : kFloor); });
  const Grid cluttered = must(Grid::create(spec));
  constexpr std::size_t kTight = 2'000'000;
  EXPECT_NE(index_of(cluttered, kTight)->landmarks(), nullptr);
  EXPECT_LE(index_of(cluttered, kTight)->bytes(), kTight);
  EXPECT_TRUE(index_of(cluttered, 10'000)->empty());
}

TEST(Index, ABuildStopsWhenItsMeterSays) {
  const auto grid = std::make_shared<Grid>(yard());
  SearchMeter meter;
  const Status status = meter.run(
      [](std::int64_t steps) -> Result<std::int64_t> {
        if (steps > 0) return failure(Code::cancelled, "enough");
        return 1;
      },
      [&] {
        PathIndex::build(grid, kAmple, meter);
        return failure(Code::internal, "it was built");
      });
  EXPECT_EQ(message_of(status), "enough");
}

}  // namespace
}  // namespace prowl
