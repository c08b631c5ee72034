// Levels that are joined along a border, held to the one map that they were cut from.
#include "grid/links/borders.h"

#include <map>
#include <numbers>
#include <queue>

#include <gtest/gtest.h>

#include "grid/layer/mover_layer.h"
#include "path/pathfinder.h"
#include "support/cut_map.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/storeys.h"

namespace prowl {
namespace {

/// Each part is at least so wide.
std::vector<int> random_cuts(Random& random, int side, int least) {
  std::vector<int> cuts;
  const int most = std::max(least, side * 2 / 3);
  for (int at = between(random, least, most); at <= side - least;
       at += between(random, least, most))
    cuts.push_back(at);
  return cuts;
}

/// Into two, of any width, or else into rows and columns.
CutMap cut_at_random(Random& random, GridSpec spec) {
  const int width = spec.bounds.width;
  const int height = spec.bounds.height;
  if (width < 4 || height < 4 || one_in(random, 4)) {
    if (one_in(random, 2)) return {std::move(spec), {between(random, 1, width - 1)}, {}};
    return {std::move(spec), {}, {between(random, 1, height - 1)}};
  }
  const std::vector<int> columns = random_cuts(random, width, 2);
  return {std::move(spec), columns, random_cuts(random, height, 2)};
}

/// Half are mostly open, so that their borders are.
GridSpec random_map(Random& random, int size, bool has_weights = true) {
  const Variety variety{.shifted = false, .weights = has_weights, .edges = false};
  GridSpec spec;
  do {
    spec = random_spec(random, 6 + (size / 3), variety);
  } while (spec.bounds.width < 2 || spec.bounds.height < 2);
  const int rarity = one_in(random, 2) ? 1 : between(random, 4, 12);
  for (TerrainId& cell : spec.cells) cell = one_in(random, rarity) ? cell : kFloor;
  return spec;
}

GridSpec open_field(int side) {
  return {.bounds = {{}, side, side},
          .cells = std::vector<TerrainId>(static_cast<std::size_t>(side) * side)};
}

/// It has its own costs, and goes where feet do.
Mover random_walker(Random& random, const GridSpec& map) {
  Mover mover;
  for (const Terrain& terrain : map.terrains) {
    if (!terrain.blocks_movement && one_in(random, 3))
      mover.terrains.push_back({terrain.name, between(random, 1, 12) / 2.0});
  }
  return mover;
}

std::optional<double> cost_found(const Result<Path>& found) {
  const Path path = must(found);
  return path.status == PathStatus::found ? std::optional(to_steps(path.cost)) : std::nullopt;
}

std::optional<double> cost_between(const Grid& grid, Cell start, Cell goal,
                                   const Mover& mover = {}) {
  return cost_found(Pathfinder().find(grid, {.start = start, .goals = {{goal}}, .mover = mover}));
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
      if (mover.can_take(link)) open.emplace(minus - mover.cost_of(link), link.to);
    }
  }
  return std::nullopt;
}

TEST(Borders, APathAcrossCostsWhatItWouldOnOneMapForAnyCostsAndAfterEdits) {
  int found = 0;
  for_all(80, [&](Random& random, int size) {
    const CutMap map = cut_at_random(random, random_map(random, size));
    const Mover mover = random_walker(random, map.whole);
    Grid whole = must(Grid::create(map.whole));
    Grid cut = must(Grid::create(map.cut));
    for (int i = 0; i < 8; ++i) {
      const Cell start = random_cell(random, map.parts.front());
      const Cell goal = random_cell(random, map.parts.back());
      for (const auto& [from, to] : {std::pair(start, goal), std::pair(goal, start)}) {
        const auto expected = cost_between(whole, from, to, mover);
        ASSERT_NEAR(cost_between(cut, map.in_cut(from), map.in_cut(to), mover).value_or(-1),
                    expected.value_or(-1), 1e-4)
            << describe(whole) << describe(cut);
        found += expected ? 1 : 0;
      }
      const Cell cell = random_cell(random, map.whole.bounds);
      const std::string& terrain = map.whole.terrains[random.below(map.whole.terrains.size())].name;
      whole = must(whole.edited(paint({cell}, terrain)));
      cut = must(cut.edited(paint({map.in_cut(cell)}, terrain)));
    }
  });
  EXPECT_GT(found, 300);
}

/// A cell or an edge, anywhere on a level.
GridEdit random_touch(Random& random, const CutMap& map) {
  const Rect& part = map.parts[random.below(map.parts.size())];
  const Cell cell = random_cell(random, part);
  const Cell next = cell + kLatticeSteps[std::size_t{2} * random.below(4)];
  if (one_in(random, 2) || !part.contains(next)) {
    return paint({map.in_cut(cell)},
                 map.whole.terrains[random.below(map.whole.terrains.size())].name);
  }
  const EdgeKind kind = one_in(random, 2) ? EdgeKind::wall : EdgeKind::one_way;
  return {.edges = {{map.in_cut(cell), map.in_cut(next), kind}}};
}

/// It switches, removes or replaces one of the links that the map began with, or adds another.
GridEdit random_relinking(Random& random, const CutMap& map, const Grid& grid) {
  const Link& present = grid.links()[random.below(grid.links().size())];
  if (one_in(random, 3)) return {.switch_links = {{present.name, !present.enabled}}};
  if (one_in(random, 3)) return {.remove_links = {present.name}};
  Link link = map.cut.links[random.below(map.cut.links.size())];
  link.cost = between(random, 1, 4) / 2.0;
  link.one_way = one_in(random, 3);
  if (one_in(random, 4)) link.tags = {"key"};
  if (one_in(random, 2)) link.name += " again";
  if (const Cell to = map.in_cut(random_cell(random, map.whole.bounds));
      one_in(random, 3) && to != link.from)
    link.to = to;
  return {.links = {link}};
}

/// Of any kind. Most touch a cell at or near the end of a link.
GridEdit random_border_edit(Random& random, const CutMap& map, const Grid& grid) {
  if (one_in(random, 3) && !grid.links().empty()) return random_relinking(random, map, grid);
  if (one_in(random, 4)) return random_touch(random, map);
  const std::string name = std::array{"floor", "wall", "water", "floor2"}[random.below(4)];
  if (one_in(random, 8))
    return {
        .terrains = {{name, between(random, 1, 4) / 2.0, one_in(random, 3), one_in(random, 2)}}};
  const Link& link = map.cut.links[random.below(map.cut.links.size())];
  const Cell end = one_in(random, 2) ? link.from : link.to;
  const Rect near = *overlap(grown({end}, between(random, 0, 3)), grid.bounds_at(end));
  return paint({random_cell(random, near)}, name);
}

/// With each link's place in the grid's list for its number.
std::vector<LinkStep> renumbered(const Grid& grid, std::span<const LinkStep> steps) {
  std::vector<LinkStep> list(steps.begin(), steps.end());
  for (LinkStep& step : list) step.link = &grid.link_of(step) - grid.links().data();
  return list;
}

void expect_same_links(const Grid& grid, const Grid& fresh) {
  ASSERT_EQ(grid.link_steps().size(), fresh.link_steps().size());
  fresh.link_steps().for_each_end(fresh.bounds(), [&](Cell cell) {
    ASSERT_TRUE(
        std::ranges::equal(renumbered(grid, grid.links_from(cell)), fresh.links_from(cell)));
    ASSERT_TRUE(
        std::ranges::equal(renumbered(grid, grid.links_into(cell)), fresh.links_into(cell)));
    const OpenBorder* const border = grid.link_steps().open_border_at(cell);
    const OpenBorder* const expected = fresh.link_steps().open_border_at(cell);
    ASSERT_TRUE(border == expected || (border && expected && *border == *expected)) << cell;
  });
  const CostFloor& floor = grid.layer().cost_floor();
  const CostFloor& expected = fresh.layer().cost_floor();
  EXPECT_TRUE(floor.stitching().moves_like(expected.stitching()));
  EXPECT_TRUE(std::ranges::equal(renumbered(grid, floor.portals()), expected.portals()));
  EXPECT_TRUE(std::ranges::equal(renumbered(grid, floor.short_links()), expected.short_links()));
  EXPECT_EQ(floor.least(1'000 * kUnitCost), expected.least(1'000 * kUnitCost));
  EXPECT_EQ(grid.region_count(), fresh.region_count());
}

TEST(Borders, AnEditLeavesTheStepsThatANewGridWouldHave) {
  for_all(24, [&](Random& random, int /*size*/) {
    const int side = one_in(random, 4) ? 40 : between(random, 4, 12);
    GridSpec field = open_field(side);
    field.diagonals.rule = static_cast<DiagonalRule>(random.below(4));
    const CutMap map(field, {between(random, 1, side - 1)}, {between(random, 1, side - 1)});
    Grid grid = must(Grid::create(map.cut));
    for (int i = 1; i <= 24 && !testing::Test::HasFailure(); ++i) {
      grid = must(grid.edited(random_border_edit(random, map, grid)));
      if (side < 40 || i % 12 == 0) expect_same_links(grid, must(Grid::create(grid.spec())));
    }
  });
}

TEST(Borders, AnEditKeepsTheStepsOfAllButTheCellsNearIt) {
  const CutMap map = CutMap::evenly(open_field(120), 2);
  const Grid grid = must(Grid::create(map.cut));
  const Link& link = *std::ranges::find(map.cut.links, map.in_cut({59, 30}), &Link::from);
  for (const GridEdit& edit :
       {paint({link.from}, "wall"), GridEdit{.switch_links = {{link.name, false}}},
        GridEdit{.remove_links = {link.name}}}) {
    const std::vector<Cell> cells =
        must(grid.edited(edit)).link_steps().cells_apart_from(grid.link_steps());
    EXPECT_FALSE(cells.empty());
    for (const Cell cell : cells) {
      EXPECT_LE(std::min(grid.steps_between(cell, link.from), grid.steps_between(cell, link.to)),
                kMaxMoverSize);
    }
  }
  const Grid dearer = must(grid.edited({.terrains = {{"floor", 3}}}));
  EXPECT_EQ(dearer.link_table(), grid.link_table());
  EXPECT_EQ(cost_between(dearer, link.from, link.to), 3);
}

/// With closed edges, and with links that are missing, dear, one-way, or lead elsewhere.
Grid spoil_borders(Random& random, const CutMap& map) {
  GridSpec spec = map.cut;
  for (Link& link : spec.links) {
    if (!one_in(random, 16)) continue;
    link.enabled = !one_in(random, 4);
    link.one_way = one_in(random, 3);
    link.cost = between(random, 1, 4) / 2.0;
    if (const Cell to = map.in_cut(random_cell(random, map.whole.bounds));
        one_in(random, 6) && to != link.from)
      link.to = to;
  }
  Grid grid = must(Grid::create(spec));
  for (int i = 0; i < 4; ++i) grid = must(grid.edited(random_touch(random, map)));
  return grid;
}

TEST(Borders, EverySearchIsOptimal) {
  int found = 0;
  for_all(80, [&](Random& random, int size) {
    const CutMap map = cut_at_random(random, random_map(random, size, one_in(random, 2)));
    const auto grid = std::make_shared<const Grid>(one_in(random, 2) ? spoil_borders(random, map)
                                                                     : must(Grid::create(map.cut)));
    Mover mover = one_in(random, 3) ? random_walker(random, map.whole) : Mover();
    if (one_in(random, 3)) mover.size = between(random, 2, 4);
    const auto layer = std::make_shared<const MoverLayer>(grid, mover);
    Pathfinder pathfinder;
    const FittedIndex index(
        std::make_shared<PathIndex>(PathIndex::build(layer, 1U << 26U, pathfinder.meter())),
        layer->mover());
    for (int i = 0; i < 12; ++i) {
      const Cell start = map.in_cut(random_cell(random, map.whole.bounds));
      const Cell goal = map.in_cut(random_cell(random, map.whole.bounds));
      if (!layer->mover().fits(start) || !layer->mover().fits(goal)) continue;
      const double expected = plain_cost_of_mover(layer->mover(), start, goal).value_or(-1);
      found += expected > 0 ? 1 : 0;
      const PathQuery query{.start = start, .goals = {{goal}}, .mover = mover};
      PathQuery by_cells = query;
      by_cells.algorithm = Algorithm::astar;
      for (const Result<Path>& path :
           {pathfinder.find(*grid, query), pathfinder.find(layer->mover(), query),
            pathfinder.find(layer->mover(), query, &index), pathfinder.find(*grid, by_cells)}) {
        ASSERT_NEAR(cost_found(path).value_or(-1), expected, 1e-4) << describe(*grid);
      }
    }
  });
  EXPECT_GT(found, 200);
}

TEST(Borders, ASearchOverOpenLevelsKeepsToItsWay) {
  const CutMap map = CutMap::evenly(open_field(128), 4);
  const Grid grid = must(Grid::create(map.cut));
  const Path path = must(Pathfinder().find(grid, {map.in_cut({3, 10}), {{map.in_cut({120, 90})}}}));
  EXPECT_NEAR(to_steps(path.cost), 37 + (80 * std::numbers::sqrt2), 1e-4);
  EXPECT_LT(path.expansions, 40U);  // of 1,536 cells along the borders
}

TEST(Borders, ALargeMoverPaysWhatItWouldOnOneMapWhereNothingIsNearAndNeverLess) {
  for_all(60, [&](Random& random, int size) {
    GridSpec spec = random_map(random, 30 + size, false);
    const bool is_open = one_in(random, 3);
    for (TerrainId& cell : spec.cells) cell = !is_open && one_in(random, 4) ? cell : kFloor;
    if (spec.bounds.width < 6) return;
    const CutMap map(spec, {spec.bounds.width / 2}, {});
    const Grid whole = must(Grid::create(map.whole));
    const Grid cut = must(Grid::create(map.cut));
    const Mover mover{.size = between(random, 2, kMaxSlantingSize)};
    for (int i = 0; i < 12; ++i) {
      Cell start = random_cell(random, map.parts[0]);
      Cell goal = random_cell(random, map.parts[1]);
      if (!map.parts[0].contains(start + Cell{mover.size - 1, 0})) continue;
      if (one_in(random, 2)) std::swap(start, goal);
      const double on_one = cost_between(whole, start, goal, mover).value_or(1e9);
      const double across =
          cost_between(cut, map.in_cut(start), map.in_cut(goal), mover).value_or(1e9);
      ASSERT_GT(across, on_one - 1e-4) << describe(whole);
      ASSERT_LT(across, is_open ? on_one + 1e-4 : 2e9) << describe(whole);
    }
  });
}

TEST(Borders, ALargeMoverThatSlantsPastWaterPaysForTheGroundUnderIt) {
  GridSpec spec = open_field(8);
  spec.diagonals.rule = DiagonalRule::always;
  std::ranges::fill(spec.cells, floor_of_cost(5));
  spec.cells[spec.bounds.number_of({4, 2})] = kWater;
  const CutMap map(spec, {4}, {});
  const Grid cut = must(Grid::create(map.cut));
  EXPECT_NEAR(cost_between(cut, map.in_cut({2, 2}), map.in_cut({4, 4}), {.size = 2}).value_or(0),
              10 * std::numbers::sqrt2, 1e-4);
}

TEST(Borders, ALargeMoverClipsNothingThatItAvoids) {
  const CutMap map(open_field(16), {8}, {});
  const Grid whole = must(Grid::create(map.whole));
  const Grid cut = must(Grid::create(map.cut));
  Rect{{4, 0}, 8, 16}.for_each([&](Cell avoided) {
    const auto cost_on = [&](const Grid& grid, const std::function<Cell(Cell)>& place) {
      return cost_found(Pathfinder().find(grid, {.start = place({0, 0}),
                                                 .goals = {{place({12, 12})}},
                                                 .mover = {.size = 3},
                                                 .avoid = {{{place(avoided)}}}}));
    };
    EXPECT_GT(cost_on(cut, [&](Cell cell) { return map.in_cut(cell); }).value(),
              cost_on(whole, std::identity()).value() - 1e-4);
  });
}

TEST(Borders, ABoatCrossesWaterDiagonallyAtItsOwnCost) {
  const CutMap map(Drawing("~~~~/~~~~/~~~~/~~~~", DiagonalRule::strict).spec, {2}, {2});
  EXPECT_NEAR(cost_between(must(Grid::create(map.cut)), map.in_cut({0, 0}), map.in_cut({3, 3}),
                           {{{"water", 5}}})
                  .value(),
              15 * std::numbers::sqrt2, 1e-4);
}

TEST(Borders, ALargeMoverCrossesWhereAsManyLinksLieSideBySide) {
  for (const bool is_upright : {true, false}) {
    const CutMap map = is_upright ? CutMap(open_field(6), {3}, {}) : CutMap(open_field(6), {}, {3});
    const Grid grid = must(Grid::create(map.cut));
    const Cell near = map.in_cut({0, 0});
    const Cell far = map.in_cut(is_upright ? Cell{3, 0} : Cell{0, 3});
    for (const int size : {1, 2, 3}) {
      EXPECT_EQ(cost_between(grid, near, far, {.size = size}), 3);
      EXPECT_EQ(cost_between(grid, far, near, {.size = size}), 3);
    }
    // The third and fourth then lead only into the first level.
    GridEdit edit{.links = {map.cut.links[2], map.cut.links[3]}};
    for (Link& link : edit.links) link = {link.name, link.to, link.from, 1, true};
    const Grid narrowed = must(grid.edited(edit));
    EXPECT_EQ(cost_between(narrowed, near, far, {.size = 2}), 3);
    EXPECT_EQ(cost_between(narrowed, near, far, {.size = 3}), std::nullopt);
    EXPECT_EQ(cost_between(narrowed, far, near, {.size = 3}), 3);
  }
}

TEST(Borders, NoDiagonalPassesAWalledEdge) {
  const CutMap map(Drawing("../..", DiagonalRule::strict).spec, {1}, {});
  const Grid grid = must(Grid::create(map.cut));
  const Cell start = map.in_cut({0, 0});
  const Cell goal = map.in_cut({1, 1});
  EXPECT_NEAR(*cost_between(grid, start, goal), std::numbers::sqrt2, 1e-4);
  EXPECT_EQ(cost_between(must(grid.edited({.edges = {{start, map.in_cut({0, 1})}}})), start, goal),
            2);
}

}  // namespace
}  // namespace prowl
