// The jump search on the kind of map that it is for: mostly even ground, over many chunks.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "path/twin.h"
#include "support/drawing.h"

namespace prowl {
namespace {

/// Roomy, or else small with scattered walls, and with a few of everything that stops a jump.
GridSpec speckled_spec(Random& random, int size) {
  GridSpec spec =
      one_in(random, 3)
          ? roomy_spec(random, {.edges = false, .links = true})
          : random_spec(random, size, {.weights = false, .edges = false, .links = true});
  const GridEdit fences = random_edit(random, must(Grid::create(spec)));
  spec.edges = fences.edges;
  for (int count = between(random, 0, 12); count > 0; --count) {
    spec.cells[random.below(spec.cells.size())] =
        static_cast<TerrainId>(random.below(spec.terrains.size()));
  }
  return spec;
}

void expect_same_answer(const MoverGrid& mover, const PathQuery& query, const FittedIndex* index,
                        const Path& expected) {
  static Pathfinder pathfinder;  // shared on purpose: no search may see the one before
  const Path path = must(pathfinder.find(mover, query, index));
  SCOPED_TRACE(
      fmt::format("by {}: {}", static_cast<int>(path.algorithm), fmt::join(path.cells, "")));
  ASSERT_EQ(std::tuple(path.status, path.partial_reason, path.cost),
            std::tuple(expected.status, expected.partial_reason, expected.cost));
  SearchMeter meter;
  Ground ground(mover, query.avoid, Ground::Use::steps, meter);
  for (std::size_t i = 1; i < path.cells.size(); ++i) {
    ASSERT_TRUE(arc_between(ground, path.cells[i - 1], path.cells[i])) << path.cells[i];
  }
}

TEST(Routes, APartialPathFromTheNearestCellStaysThere) {
  const Grid grid = Drawing("6..~..4...3....#", DiagonalRule::never).grid();
  const MoverGrid feet(grid);
  for (const int kind : {0, 1}) {
    const FittedIndex fitted(index_of(grid, {}, static_cast<PathIndex::Kind>(kind)), feet);
    const PathQuery query{.start = {2, 0}, .goals = {{{12, 0}}}, .partial = true};
    EXPECT_EQ(must(Pathfinder().find(feet, query, &fitted)).cells, (std::vector<Cell>{{2, 0}}));
  }
}

TEST(Routes, AnyMixOfOptionsCostsWhatDijkstraSaysThroughEditsAndIndexes) {
  int indexed = 0;
  for_all(150, [&](Random& random, int size) {
    auto grid = std::make_shared<const Grid>(must(Grid::create(speckled_spec(random, size))));
    const Mover mover = random_mover(random, *grid);
    auto layer = std::make_shared<MoverLayer>(grid, mover);
    const auto index = index_of(*grid, mover, static_cast<PathIndex::Kind>(random.below(2)));
    FittedIndex fitted(index, layer->mover());
    for (int edits = 0; edits < 3; ++edits) {
      SCOPED_TRACE(fmt::format("size {} after {} edits on {}", mover.size, edits, describe(*grid)));
      indexed += static_cast<int>(fitted.get() != nullptr);
      for (int round = 0; round < 5; ++round) {
        PathQuery query{.start = random_open_cell(random, *grid),
                        .goals = random_goals(random, *grid),
                        .algorithm = Algorithm::dijkstra,
                        .mover = mover,
                        .avoid = random_avoid(random, *grid),
                        .partial = one_in(random, 3),
                        .escape = one_in(random, 2)};
        if (one_in(random, 4)) query.goals[0].range = between(random, 5, 20);
        SCOPED_TRACE(describe(query));
        const Path expected = must(Pathfinder().find(*grid, query));
        query.algorithm = Algorithm::automatic;
        ASSERT_NO_FATAL_FAILURE(
            expect_same_answer(must(MoverGrid::create(*grid, mover)), query, nullptr, expected));
        ASSERT_NO_FATAL_FAILURE(expect_same_answer(layer->mover(), query, nullptr, expected));
        ASSERT_NO_FATAL_FAILURE(expect_same_answer(layer->mover(), query, &fitted, expected));
      }
      const auto before = grid;
      grid = std::make_shared<const Grid>(must(grid->edited(
          edits == 0 ? few_walls(random, *grid) : random_edit(random, *grid, {.links = true}))));
      layer = std::make_shared<MoverLayer>(grid, mover, layer.get());
      fitted = FittedIndex(index, layer->mover(), fitted, *before);
    }
  });
  EXPECT_GT(indexed, 200);
}

TEST(Routes, ASearchThatIsCutIntoSlicesFindsTheSameAndAHastyOneAtMostFivePercentMore) {
  for_all(150, [](Random& random, int size) {
    const Grid grid = must(Grid::create(speckled_spec(random, size)));
    const std::array<PathEnd, 1> ends = {{{random_open_cell(random, grid)}}};
    const RouteRequest request{
        .start = random_open_cell(random, grid), .ends = ends, .may_cost_more = true};
    const Path best =
        must(Pathfinder().find(grid, {request.start, {{ends[0].cell}}, Algorithm::dijkstra}));
    if (best.status != PathStatus::found) return;
    SearchMeter meter;
    Ground ground(MoverGrid(grid), {}, Ground::Use::jumps, meter);
    RouteSearch whole;
    RouteSearch sliced;
    whole.begin(ground, request);
    sliced.begin(ground, request);
    ASSERT_EQ(whole.run(), Halt::stopped);
    while (sliced.run(sliced.expansions() + between(random, 1, 9)) == Halt::budget) {
    }
    ASSERT_EQ(std::pair(sliced.route(), sliced.expansions()),
              std::pair(whole.route(), whole.expansions()));
    ASSERT_LE(to_steps(route_cost(ground, whole.route())), 1.05 * to_steps(best.cost));
  });
}

TEST(Routes, NoOptionAndNoOddCellMakesASearchOfOpenGroundStep) {
  const Grid open =
      must(must(Grid::create({.bounds = {{}, 600, 600}, .cells = std::vector<TerrainId>(360'000)}))
               .edited({.paints = {{{{300, 0}, 1, 550}, "wall"}, {{{5, 300}}, "water"}}}));
  const std::vector<GridEdit> edits = {
      {},
      paint({{200, 400}}, "floor3"),
      {.terrains = {{"road", 0.5}}, .paints = {{{{200, 400}}, "road"}}},
      {.edges = {{{200, 400}, {201, 400}}}},
      {.links = {{"stair", {10, 590}, {200, 590}}}}};
  const Goal far{{590, 10}};
  const std::vector<PathQuery> queries = {{.goals = {far}},
                                          {.goals = {{.cell = far.cell, .range = 2}}},
                                          {.goals = {{.area = {{far.cell, 5, 5}}}, {{580, 30}}}},
                                          {.goals = {far}, .mover = {.size = 3}},
                                          {.goals = {far}, .mover = {{{"water", 2}}}},
                                          {.goals = {far}, .avoid = {{{{295, 550}, 9, 9}}}},
                                          {.start = {5, 300}, .goals = {far}, .escape = true},
                                          {.goals = {far}, .max_cost = 5'000}};
  for (const GridEdit& edit : edits) {
    const Grid grid = must(open.edited(edit));
    for (const PathQuery& query : queries) {
      const Path path = must(Pathfinder().find(grid, query));
      EXPECT_EQ(std::pair(path.status, path.algorithm),
                std::pair(PathStatus::found, Algorithm::jps));
      EXPECT_LT(path.expansions, 200U);
    }
  }
}

TEST(Routes, AMoversOwnRegionsRefuseWhatItCannotReach) {
  const auto grid =
      std::make_shared<const Grid>(Drawing("S...#..../....#.G../........./~~~~#....").grid());
  const auto find_for = [&](const Mover& mover) {
    const Path path = must(
        Pathfinder().find(MoverLayer(grid, mover).mover(), {.goals = {{{6, 1}}}, .mover = mover}));
    return std::pair(path.status, path.expansions == 0);
  };
  EXPECT_EQ(find_for({.size = 2}), std::pair(PathStatus::unreachable, true));
  EXPECT_EQ(find_for({{{"water"}}, 2}), std::pair(PathStatus::unreachable, true));
  EXPECT_EQ(find_for({{{"wall"}}, 2}), std::pair(PathStatus::found, false));
}

}  // namespace
}  // namespace prowl
