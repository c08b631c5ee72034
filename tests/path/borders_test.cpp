// Levels that are joined along a border, held to the one map that they were cut from.
#include <map>
#include <queue>

#include <gtest/gtest.h>

#include "grid/layer/mover_layer.h"
#include "path/pathfinder.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/storeys.h"

namespace prowl {
namespace {

/// A map cut in two, with a link each way for each cell of the cut.
struct CutMap {
  CutMap(GridSpec map, bool is_upright, int at) : whole(std::move(map)) {
    const Cell across = is_upright ? Cell{1, 0} : Cell{0, 1};
    first = second = whole.bounds;
    (is_upright ? first.width : first.height) = at;
    (is_upright ? second.width : second.height) -= at;
    second.origin = second.origin + Cell{across.x * at, across.y * at};
    cut = must(merge_levels({{"first", part(first)}, {"second", part(second)}}));
    first.for_each([&](Cell cell) {
      if (!second.contains(cell + across)) return;
      link(cell, cell + across);
      link(cell + across, cell);
    });
  }

  Cell in_cut(Cell cell) const { return cell + cut.levels.shift(first.contains(cell) ? 0 : 1); }

  GridSpec part(const Rect& area) const {
    GridSpec spec{area, whole.topology, whole.diagonals, whole.terrains};
    area.for_each(
        [&](Cell own) { spec.cells.push_back(whole.cells[whole.bounds.number_of(own)]); });
    return spec;
  }
  double cost_at(Cell cell) const {
    return whole.terrains[whole.cells[whole.bounds.number_of(cell)]].cost;
  }
  void link(Cell from, Cell to) {
    cut.links.push_back(
        {std::to_string(cut.links.size()), in_cut(from), in_cut(to), cost_at(to), true});
  }

  GridSpec whole;
  GridSpec cut;
  Rect first;
  Rect second;
};

CutMap random_cut_map(Random& random, int size) {
  GridSpec spec;
  do {
    spec = random_spec(random, 6 + (size / 4), {.shifted = false, .edges = false});
  } while (spec.bounds.width < 2 || spec.bounds.height < 2);
  const bool is_upright = one_in(random, 2);
  const int at = between(random, 1, (is_upright ? spec.bounds.width : spec.bounds.height) - 1);
  return {std::move(spec), is_upright, at};
}

std::optional<double> cost_found(const Result<Path>& found) {
  const Path path = must(found);
  return path.status == PathStatus::found ? std::optional(to_steps(path.cost)) : std::nullopt;
}

std::optional<double> cost_between(const Grid& grid, Cell start, Cell goal, int size = 1) {
  return cost_found(
      Pathfinder().find(grid, {.start = start, .goals = {{goal}}, .mover = {.size = size}}));
}

/// Dijkstra's algorithm.
std::optional<double> plain_cost_of_mover(const MoverGrid& mover, Cell start, Cell goal) {
  std::map<Cell, Cost> closed;
  std::priority_queue<std::pair<Cost, Cell>> open;
  for (open.emplace(0, start); !open.empty();) {
    const auto [minus, cell] = open.top();
    open.pop();
    if (!closed.emplace(cell, -minus).second) continue;
    if (cell == goal) return to_steps(-minus);
    for (const Direction direction : mover.moves(cell)) {
      const Cell next = mover.grid().neighbor(cell, direction);
      open.emplace(minus - mover.step_cost(next, direction), next);
    }
    for (const LinkStep& link : mover.grid().links_from(cell)) {
      if (mover.can_take(link)) open.emplace(minus - link.cost, link.to);
    }
  }
  return std::nullopt;
}

TEST(Borders, APathAcrossCostsWhatItWouldOnOneMapEvenAfterEdits) {
  int across = 0;
  for_all(60, [&](Random& random, int size) {
    const CutMap map = random_cut_map(random, size);
    Grid whole = must(Grid::create(map.whole));
    Grid cut = must(Grid::create(map.cut));
    for (int i = 0; i < 8; ++i) {
      const Cell start = random_cell(random, map.first);
      const Cell goal = random_cell(random, map.second);
      for (const auto& [from, to] : {std::pair(start, goal), std::pair(goal, start)}) {
        const auto expected = cost_between(whole, from, to);
        ASSERT_NEAR(cost_between(cut, map.in_cut(from), map.in_cut(to)).value_or(-1),
                    expected.value_or(-1), 1e-4)
            << describe(whole);
        across += expected ? 1 : 0;
      }
      // A link keeps its cost, so a cell is opened only if it cost what floor does.
      const Cell cell = random_cell(random, map.whole.bounds);
      const bool opens =
          !whole.is_open(cell) && map.cost_at(cell) == map.whole.terrains[kFloor].cost;
      whole = must(whole.edited(paint({cell}, opens ? "floor" : "wall")));
      cut = must(cut.edited(paint({map.in_cut(cell)}, opens ? "floor" : "wall")));
    }
    EXPECT_TRUE(
        cut.link_table()->steps_not_in(*must(Grid::create(cut.spec())).link_table()).empty());
  });
  EXPECT_GT(across, 150);
}

TEST(Borders, EverySearchOfALargeMoverIsOptimal) {
  int across = 0;
  for_all(40, [&](Random& random, int size) {
    GridSpec open_map = random_cut_map(random, size).whole;
    for (TerrainId& cell : open_map.cells) cell = one_in(random, 8) ? cell : kFloor;
    const CutMap map(open_map, true, open_map.bounds.width / 2);
    const auto grid = std::make_shared<const Grid>(must(Grid::create(map.cut)));
    const Mover mover{.size = between(random, 2, 3)};
    const auto layer = std::make_shared<const MoverLayer>(grid, mover);
    Pathfinder pathfinder;
    const FittedIndex index(
        std::make_shared<PathIndex>(PathIndex::build(layer, 1U << 26U, pathfinder.meter())),
        layer->mover());
    for (int i = 0; i < 12; ++i) {
      Cell start = map.in_cut(random_cell(random, map.first));
      Cell goal = map.in_cut(random_cell(random, map.second));
      if (one_in(random, 2)) std::swap(start, goal);
      if (!layer->mover().fits(start) || !layer->mover().fits(goal)) continue;
      const double expected = plain_cost_of_mover(layer->mover(), start, goal).value_or(-1);
      across += expected > 0 ? 1 : 0;
      const PathQuery query{.start = start, .goals = {{goal}}, .mover = mover};
      for (const Result<Path>& path :
           {pathfinder.find(*grid, query), pathfinder.find(layer->mover(), query),
            pathfinder.find(layer->mover(), query, &index)}) {
        ASSERT_NEAR(cost_found(path).value_or(-1), expected, 1e-4) << describe(*grid);
      }
    }
  });
  EXPECT_GT(across, 30);
}

TEST(Borders, ALargeMoverCrossesWhereAsManyLinksLieSideBySide) {
  for (const bool is_upright : {true, false}) {
    const CutMap map(Drawing("a...../....../....../...b../....../......").spec, is_upright, 3);
    const Grid grid = must(Grid::create(map.cut));
    const Cell near = map.in_cut({0, 0});
    const Cell far = map.in_cut(is_upright ? Cell{3, 0} : Cell{0, 3});
    for (const int size : {1, 2, 3}) {
      EXPECT_EQ(cost_between(grid, near, far, size), 3);
      EXPECT_EQ(cost_between(grid, far, near, size), 3);
    }
    // These are the third and fourth that lead away from the first level.
    const Grid narrowed = must(grid.edited({.switch_links = {{"4", false}, {"6", false}}}));
    EXPECT_EQ(cost_between(narrowed, near, far, 2), 3);
    EXPECT_EQ(cost_between(narrowed, near, far, 3), std::nullopt);
    EXPECT_EQ(cost_between(narrowed, far, near, 3), 3);
  }
}

TEST(Borders, NoDiagonalPassesAWalledEdge) {
  const CutMap map(Drawing("../..", DiagonalRule::strict).spec, true, 1);
  const Grid grid = must(Grid::create(map.cut));
  const Cell start = map.in_cut({0, 0});
  const Cell goal = map.in_cut({1, 1});
  EXPECT_NEAR(*cost_between(grid, start, goal), std::numbers::sqrt2, 1e-4);
  EXPECT_EQ(cost_between(must(grid.edited({.edges = {{start, map.in_cut({0, 1})}}})), start, goal),
            2);
}

}  // namespace
}  // namespace prowl
