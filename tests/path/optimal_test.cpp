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

using testing::ElementsAre;

constexpr std::array kOptimal = {Algorithm::automatic, Algorithm::astar, Algorithm::dijkstra,
                                 Algorithm::jps};
constexpr double kRoot2 = std::numbers::sqrt2;

/// The cost from S to G, on which every optimal algorithm must agree. -1 if there is no path.
double cost_of(const Grid& grid, Cell start, Cell goal) {
  std::set<Cost> costs;
  for (const Algorithm algorithm : kOptimal) {
    const Path path = must(Pathfinder().find(grid, {start, {{goal}}, algorithm}));
    costs.insert(path.status == PathStatus::found ? path.cost : -kUnitCost);
  }
  EXPECT_EQ(costs.size(), 1U);
  return to_steps(*costs.begin());
}

double cost_of(std::string_view rows, DiagonalRule rule = DiagonalRule::never) {
  const Drawing drawing(rows, rule);
  return cost_of(drawing.grid(), drawing['S'], drawing['G']);
}

void expect_optimal(const Grid& grid, const PlainGrid& plain, Random& random) {
  static Pathfinder pathfinder;  // shared on purpose: no search may see the one before
  PathQuery query{.start = random_open_cell(random, grid)};
  if (!grid.is_open(query.start)) return;
  const auto costs = plain.costs_from(query.start);
  for (int round = 0; round < 8; ++round) {
    query.goals.assign(round == 0 ? 3 : 1, {});
    std::optional<double> best;
    for (Goal& goal : query.goals) {
      goal = {random_open_cell(random, grid)};
      if (costs.contains(goal.cell)) best = std::min(best.value_or(1e18), costs.at(goal.cell));
    }
    for (const Algorithm algorithm : kOptimal) {
      SCOPED_TRACE(fmt::format("{} from {} to {}", name_of(algorithm, kAlgorithmNames), query.start,
                               query.goals[0].cell));
      query.algorithm = algorithm;
      const Path path = must(pathfinder.find(grid, query));
      ASSERT_EQ(path.status == PathStatus::found, best.has_value());
      if (!best) continue;
      ASSERT_TRUE(path.optimal);
      ASSERT_NEAR(to_steps(path.cost), *best, 1e-6);
      ASSERT_EQ(path.cells.front(), query.start);
      ASSERT_EQ(path.cells.back(), query.goals.at(path.goal).cell);
      ASSERT_NEAR(plain.walk(path.cells).value_or(-1), *best, 1e-6);
      ASSERT_EQ(every_cell(grid.topology(), turning_points(grid.topology(), path.cells)),
                path.cells);
    }
  }
}

void check_against_dijkstra(int cases, Variety variety) {
  for_all(cases, [&](Random& random, int size) {
    const GridSpec spec = random_spec(random, size, variety);
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    for (int edits = 0; edits < 3; ++edits) {
      SCOPED_TRACE(describe(grid));
      expect_optimal(grid, plain, random);
      const GridEdit edit = random_edit(random, grid, variety);
      grid = must(grid.edited(edit));
      plain.apply(edit);
    }
  });
}

TEST(Optimal, EverySearchEqualsPlainDijkstraOnAnyGrid) { check_against_dijkstra(250, {}); }

TEST(Optimal, JumpSearchEqualsPlainDijkstraOnUniformGrids) {
  check_against_dijkstra(400, {.shifted = false, .weights = false, .edges = false});
}

TEST(Optimal, CornersAreCutOnlyAsTheRuleAllows) {
  EXPECT_EQ(cost_of("S#/.G", DiagonalRule::strict), 2);
  EXPECT_EQ(cost_of("S#/#G", DiagonalRule::strict), -1);
  EXPECT_NEAR(cost_of("S#/.G", DiagonalRule::one_wall), kRoot2, 1e-9);
  EXPECT_EQ(cost_of("S#/#G", DiagonalRule::one_wall), -1);
  EXPECT_NEAR(cost_of("S#/.G", DiagonalRule::always), kRoot2, 1e-9);
  EXPECT_NEAR(cost_of("S#/#G", DiagonalRule::always), kRoot2, 1e-9);
}

TEST(Optimal, NoAlgorithmIgnoresAWeight) { EXPECT_EQ(cost_of("S9G/..."), 4); }

TEST(Optimal, AOneWayEdgeIsPlannedOneWay) {
  Drawing drawing(".../...");
  drawing.spec.edges = {{{0, 0}, {1, 0}, EdgeKind::one_way}};
  EXPECT_EQ(cost_of(drawing.grid(), {0, 0}, {1, 0}), 1);
  EXPECT_EQ(cost_of(drawing.grid(), {1, 0}, {0, 0}), 3);
}

TEST(Optimal, AnEditIsSeenAtOnce) {
  const Grid blocked = must(Drawing("S.G/.../...").grid().edited(paint({{1, 0}, {1, 1}}, "wall")));
  EXPECT_EQ(cost_of(blocked, {0, 0}, {2, 0}), 6);
  EXPECT_EQ(cost_of(must(blocked.edited(paint({{1, 0}}, "floor"))), {0, 0}, {2, 0}), 2);
}

TEST(Optimal, AutoJumpsOnEveryKindOfGrid) {
  const auto chosen = [](const Drawing& drawing) {
    return must(Pathfinder().find(drawing.grid(), {{0, 0}, {{{2, 0}}}})).algorithm;
  };
  for (int rule = 0; rule < 4; ++rule) {
    EXPECT_EQ(chosen(Drawing("...", DiagonalRule(rule))), Algorithm::jps);
  }
  EXPECT_EQ(chosen(Drawing(".2.")), Algorithm::jps);
  EXPECT_EQ(chosen(Drawing("...", DiagonalRule::never, Topology(Shape::hex))), Algorithm::jps);
}

TEST(Optimal, AGoalWalledInByAnEditIsAnsweredWithoutASearch) {
  const GridSpec open{.bounds = {{}, 1000, 1000}, .cells = std::vector<TerrainId>(1'000'000)};
  const Grid grid =
      must(must(Grid::create(open))
               .edited({.paints = {{{{510, 510}, 5, 5}, "wall"}, {{{511, 511}, 3, 3}, "floor"}}}));
  Pathfinder pathfinder;
  for (int i = 0; i < 500; ++i) {
    const Path path = must(pathfinder.find(grid, {{i, 0}, {{{512, 512}}}, kOptimal[i % 4]}));
    ASSERT_EQ(path.status, PathStatus::unreachable);
    ASSERT_EQ(path.expansions, 0U);
  }
}

TEST(Answers, StartEqualsGoal) {
  for (int algorithm = 0; algorithm < std::ssize(kAlgorithmNames); ++algorithm) {
    const Path path =
        must(Pathfinder().find(Drawing("..").grid(), {{1, 0}, {{{1, 0}}}, Algorithm(algorithm)}));
    EXPECT_EQ(std::pair(path.status, path.cost), std::pair(PathStatus::found, Cost{0}));
    EXPECT_THAT(path.cells, ElementsAre(Cell{1, 0}));
  }
}

TEST(Answers, ABlockedStartIsReportedBeforeABlockedGoal) {
  const Grid grid = Drawing("#.#").grid();
  EXPECT_EQ(must(Pathfinder().find(grid, {{0, 0}, {{{2, 0}}}})).status, PathStatus::start_blocked);
  EXPECT_EQ(must(Pathfinder().find(grid, {{1, 0}, {{{2, 0}}}})).status, PathStatus::goal_blocked);
}

TEST(Answers, ACellOffTheMapIsAnError) {
  const Grid grid = Drawing("..").grid();
  EXPECT_EQ(message_of(Pathfinder().find(grid, {{0, 0}, {{{1, 0}}, {{INT32_MIN, 0}}}})),
            "goals[1]: (-2147483648,0) is off the map, which runs from (0,0) to (1,0)");
  EXPECT_EQ(message_of(Pathfinder().find(grid, {})), "goals: at least one is required");
}

}  // namespace
}  // namespace prowl
