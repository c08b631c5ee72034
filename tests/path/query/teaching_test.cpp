#include <gmock/gmock.h>

#include "path/pathfinder.h"
#include "support/drawing.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using Cells = std::vector<Cell>;

Path find(const Drawing& drawing, Algorithm algorithm) {
  return must(Pathfinder().find(
      drawing.grid(),
      {.start = drawing['S'], .goals = {{drawing['G']}}, .algorithm = algorithm, .trace = true}));
}

TEST(Direct, MovesBothAxesUntilOneIsRight) {
  const Path path =
      find(Drawing("S....../......./......G", DiagonalRule::strict), Algorithm::direct);
  EXPECT_EQ(path.cells, (Cells{{0, 0}, {1, 1}, {2, 2}, {3, 2}, {4, 2}, {5, 2}, {6, 2}}));
  EXPECT_FALSE(path.optimal);
}

TEST(Line, IsBresenhamsLine) {
  const Path path = find(Drawing("S....../......./......G", DiagonalRule::strict), Algorithm::line);
  EXPECT_EQ(path.cells, (Cells{{0, 0}, {1, 0}, {2, 1}, {3, 1}, {4, 1}, {5, 2}, {6, 2}}));
}

TEST(Line, KeepsInsideTheJaggedBorderOfAHexMap) {
  for (const Stagger stagger : {Stagger::odd_rows, Stagger::even_rows}) {
    const Drawing column("S/././././G", DiagonalRule::never, Topology(Shape::hex, stagger));
    EXPECT_EQ(find(column, Algorithm::line).status, PathStatus::found);
    EXPECT_EQ(find(column, Algorithm::direct).status, PathStatus::found);
  }
}

TEST(Line, StaysWithinACellOfTheTrueLineInEveryTopology) {
  for_all(200, [](Random& random, int /*size*/) {
    const Grid grid = must(Grid::create({.bounds = {{-20, -20}, 40, 40},
                                         .topology = all_topologies()[random.below(10)],
                                         .diagonals = {DiagonalRule(random.below(4))},
                                         .cells = std::vector<TerrainId>(1600)}));
    const Cell start = random_cell(random, {{-16, -16}, 32, 32});
    const Cell goal = random_cell(random, {{-16, -16}, 32, 32});
    const Path path = must(Pathfinder().find(grid, {start, {{goal}}, Algorithm::line}));
    ASSERT_EQ(path.status, PathStatus::found);
    const int steps = grid.steps_between(start, goal);
    ASSERT_EQ(std::ssize(path.cells), steps + 1);
    const Cell line = grid.topology().delta(start, goal);
    for (int i = 1; i <= steps; ++i) {
      const Cell reached = grid.topology().delta(start, path.cells[i]);
      ASSERT_LE(std::abs(reached.x - (1.0 * line.x * i / steps)), 0.5 + 1e-9);
      ASSERT_LE(std::abs(reached.y - (1.0 * line.y * i / steps)), 0.5 + 1e-9);
    }
  });
}

TEST(DirectAndLine, EndPartialAtAnObstacle) {
  for (const Algorithm algorithm : {Algorithm::direct, Algorithm::line}) {
    for (const char* rows : {"S.#.G/.....", "S.#.G"}) {
      const Path path = find(Drawing(rows), algorithm);
      EXPECT_EQ(path.status, PathStatus::partial);
      EXPECT_EQ(path.partial_reason, PartialReason::obstacle);
      EXPECT_EQ(path.cells, (Cells{{0, 0}, {1, 0}}));
      EXPECT_EQ(path.cost, kUnitCost);
    }
  }
}

TEST(Classic, TracesTheTextbooksNumbers) {
  const Drawing drawing("......./...#.../.S.#.G./...#.../.......", DiagonalRule::strict);
  const Path path = find(drawing, Algorithm::classic);
  const auto first_seen = [&](Cell cell) {
    const TraceEvent event = *std::ranges::find(path.trace.events, cell, &TraceEvent::cell);
    return std::tuple(event.g, event.h, event.parent, event.closed);
  };
  EXPECT_EQ(first_seen({2, 2}), std::tuple(10, 30, drawing['S'], false));
  EXPECT_EQ(first_seen({2, 1}), std::tuple(14, 40, drawing['S'], false));
  EXPECT_EQ(first_seen({0, 3}), std::tuple(14, 60, drawing['S'], false));
  const TraceEvent& last = path.trace.events.back();
  EXPECT_EQ(std::tuple(last.cell, last.g, last.closed), std::tuple(drawing['G'], 68, true));
  EXPECT_NEAR(to_steps(path.cost), 4 + (2 * std::numbers::sqrt2), 1e-9);
}

TEST(Classic, NeverReopensACellAndCanMissTheBestPath) {
  int dearer = 0;
  for_all(200, [&](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 2);
    const Grid grid = must(Grid::create(spec));
    PathQuery query{random_open_cell(random, grid), {{random_open_cell(random, grid)}}};
    const Path best = must(Pathfinder().find(grid, query));
    query.algorithm = Algorithm::classic;
    query.trace = true;
    const Path path = must(Pathfinder().find(grid, query));
    ASSERT_EQ(path.status, best.status);
    ASSERT_FALSE(path.optimal);
    ASSERT_NEAR(PlainGrid(spec).walk(path.cells).value_or(-1), to_steps(path.cost), 1e-6);
    dearer += path.cost > best.cost ? 1 : 0;

    std::set<Cell> closed;
    for (const TraceEvent& event : path.trace.events) {
      ASSERT_FALSE(closed.contains(event.cell));
      if (event.closed) closed.insert(event.cell);
    }
    ASSERT_EQ(closed.size(), path.expansions);
  });
  EXPECT_GT(dearer, 0);
}

TEST(Trace, IsCutShortAndSaysSo) {
  const Grid grid =
      must(Grid::create({.bounds = {{}, 200, 200}, .cells = std::vector<TerrainId>(40'000)}));
  const Path path = must(Pathfinder().find(
      grid, {.goals = {{{199, 199}}}, .algorithm = Algorithm::dijkstra, .trace = true}));
  EXPECT_EQ(path.status, PathStatus::found);
  EXPECT_EQ(path.trace.events.size(), kMaxTraceEvents);
  EXPECT_TRUE(path.trace.truncated);
}

}  // namespace
}  // namespace prowl
