#include <gmock/gmock.h>

#include "path/twin.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using Kind = PathIndex::Kind;

constexpr Variety kUniform{.shifted = false, .weights = false, .edges = false};
constexpr Variety kEven{.weights = false, .edges = false};

/// Gives how many of the answers the index had a part in.
int count_indexed_answers(const Grid& grid, const PlainGrid& plain,
                          const std::shared_ptr<const PathIndex>& index, Random& random) {
  static Pathfinder pathfinder;  // shared on purpose: no search may see the one before
  const MoverGrid feet(grid);
  const FittedIndex fitted(index, feet);
  const Cell start = random_open_cell(random, grid);
  if (!grid.is_open(start)) return 0;
  const auto costs = plain.costs_from(start);
  int indexed = 0;
  for (int round = 0; round < 24 && !testing::Test::HasFailure(); ++round) {
    const Cell goal = random_open_cell(random, grid);
    SCOPED_TRACE(fmt::format("from {} to {}", start, goal));
    // As an area, even a near goal is looked up.
    const Goal wanted{goal, std::vector<Rect>(round % 2, {goal})};
    const Path path =
        must(pathfinder.find(feet, {start, {wanted}}, round % 4 == 0 ? nullptr : &fitted));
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
void check_index(int cases, Variety variety, Kind kind,
                 const std::function<GridSpec(Random&, int)>& make) {
  std::array<int, 3> indexed{};
  for_all(cases, [&](Random& random, int size) {
    const GridSpec spec = make(random, size);
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    const auto index = index_of(grid, {}, kind);
    for (int edits = 0; edits < 3; ++edits) {
      SCOPED_TRACE(describe(grid));
      const int count = count_indexed_answers(grid, plain, index, random);
      if (index->kind() == kind) indexed[edits] += count;
      const GridEdit edit =
          edits == 0 ? few_walls(random, grid) : random_edit(random, grid, variety);
      grid = must(grid.edited(edit));
      plain.apply(edit);
    }
  });
  EXPECT_GT(indexed[0], cases);
  EXPECT_GT(indexed[1], cases);
}

void check_small(int cases, Variety variety, Kind kind) {
  check_index(cases, variety, kind,
              [&](Random& random, int size) { return random_spec(random, size, variety); });
}

void check_roomy(int cases, Variety variety, Kind kind) {
  check_index(cases, variety, kind,
              [&](Random& random, int) { return roomy_spec(random, variety); });
}

class Tables : public testing::TestWithParam<Kind> {};

INSTANTIATE_TEST_SUITE_P(Index, Tables, testing::Values(Kind::hub_labels, Kind::hierarchy));

TEST_P(Tables, EqualDijkstraOnUniformGrids) {
  check_small(150, kUniform, GetParam());
  check_roomy(8, kUniform, GetParam());
}

TEST_P(Tables, EqualDijkstraOnEveryTopology) {
  check_small(150, kEven, GetParam());
  check_roomy(6, kEven, GetParam());
}

TEST_P(Tables, EqualDijkstraWithWeightsEdgesAndLinks) {
  check_small(150, {.links = true}, GetParam());
  check_roomy(4, {.links = true}, GetParam());
}

TEST(Index, LandmarksEqualDijkstraWithWeightsEdgesAndLinks) {
  check_small(150, {.links = true}, Kind::landmarks);
  check_roomy(4, {.links = true}, Kind::landmarks);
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
    const Grid edited = must(grid.edited(edit));
    const FittedIndex fitted(index, MoverGrid(edited));
    return fitted.get() == nullptr ? "no" : fitted.spoiled().empty() ? "exact" : "loose";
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
    const FittedIndex fitted(index, MoverGrid(now));
    const Path path = must(Pathfinder().find(MoverGrid(now), {{30, 95}, {{goal}}}, &fitted));
    EXPECT_EQ(path.algorithm, Algorithm::index);
    return std::pair(path.expansions > 0, to_steps(path.cost));
  };
  const Grid closed = must(grid.edited(paint({{50, 95}}, "wall")));
  EXPECT_THAT(across(closed, {70, 95}),
              testing::Pair(true, testing::DoubleNear(38 + (2 * std::numbers::sqrt2), 1e-6)));
  EXPECT_EQ(across(closed, {0, 95}), std::pair(false, 30.0));
  EXPECT_EQ(across(must(closed.edited(paint({{50, 95}}, "floor"))), {70, 95}),
            std::pair(false, 40.0));
}

TEST(Index, DoorsThatToggleLeaveItFittedAsIfAfreshAndItsRoutesTheCheapest) {
  for_all(40, [](Random& random, int) {
    const Grid open = must(Grid::create(roomy_spec(random, {.edges = false, .links = true})));
    const auto index = index_of(open, {}, static_cast<Kind>(random.below(2)));
    PathQuery query{random_open_cell(random, open), {{random_open_cell(random, open)}}};
    Pathfinder pathfinder;
    std::vector<Cell> doors = {random_open_cell(random, open)};
    Grid grid = open;
    FittedIndex fitted(index, MoverGrid(grid));
    for (int tick = 0; tick < 12; ++tick) {
      const Cell door = one_in(random, 3) ? doors[random.below(doors.size())] : doors.back();
      const Grid before = std::exchange(
          grid,
          must(grid.edited(paint({door}, grid.is_open(door) ? "wall" : open.terrain(door).name))));
      const MoverGrid feet(grid);
      fitted = FittedIndex(index, feet, fitted, before);
      const FittedIndex afresh(index, feet);
      ASSERT_EQ(fitted.get(), afresh.get());
      ASSERT_TRUE(std::ranges::equal(fitted.spoiled(), afresh.spoiled()));
      query.algorithm = Algorithm::astar;
      const Path expected = must(pathfinder.find(feet, query));
      query.algorithm = Algorithm::automatic;
      const Path path = must(pathfinder.find(feet, query, &fitted));
      ASSERT_EQ(std::pair(path.status, path.cost), std::pair(expected.status, expected.cost));
      for (std::size_t i = 1; i < path.cells.size(); ++i)
        ASSERT_TRUE(arc_between(feet, path.cells[i - 1], path.cells[i])) << path.cells[i];
      if (!path.cells.empty()) doors.push_back(path.cells[random.below(path.cells.size())]);
    }
  });
}

TEST(Index, PastItsMemoryItHoldsLessAndThenNothing) {
  Random random(1);
  GridSpec spec{.bounds = {{}, 96, 96}};
  spec.bounds.for_each([&](Cell) { spec.cells.push_back(floor_of_cost(between(random, 1, 9))); });
  const Grid rough = must(Grid::create(spec));
  for (const auto& [bytes, kind] :
       {std::pair(8'000'000U, Kind::hierarchy), std::pair(2'000'000U, Kind::hierarchy),
        std::pair(700'000U, Kind::landmarks), std::pair(300'000U, Kind::nothing),
        std::pair(10'000U, Kind::nothing)}) {
    const auto index = index_of(rough, {}, Kind::hub_labels, bytes);
    EXPECT_EQ(index->kind(), kind);
    EXPECT_LE(index->bytes(), bytes);
  }
}

TEST(Index, ABuildStopsWhenItsMeterSays) {
  const auto layer = std::make_shared<MoverLayer>(std::make_shared<Grid>(yard()), Mover());
  SearchMeter meter;
  const Status status = meter.run(
      [](std::int64_t steps) -> Result<std::int64_t> {
        if (steps > 0) return failure(Code::cancelled, "enough");
        return 1;
      },
      [&] {
        PathIndex::build(layer, 1'000'000, meter);
        return failure(Code::internal, "it was built");
      });
  EXPECT_EQ(message_of(status), "enough");
}

}  // namespace
}  // namespace prowl
