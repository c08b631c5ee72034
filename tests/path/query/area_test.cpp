#include <gmock/gmock.h>

#include "path/twin.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using testing::ElementsAre;

std::optional<double> random_limit(Random& random) {
  return one_in(random, 2) ? std::optional(between(random, 0, 30) / 2.0) : std::nullopt;
}

bool is_within(Cost cost, std::optional<double> limit) {
  return !limit || to_steps(cost) < *limit + 1e-6;
}

Grid open_grid(int side) {
  const Rect bounds{{}, side, side};
  return must(Grid::create({.bounds = bounds, .cells = std::vector<TerrainId>(bounds.area())}));
}

TEST(Reach, EqualsBruteForce) {
  Pathfinder pathfinder;
  for_all_grids(200, [&](Random& random, const Grid& grid, const PlainGrid& plain) {
    ReachQuery query{{},
                     random_limit(random),
                     random_mover(random, grid),
                     random_avoid(random, grid),
                     one_in(random, 2)};
    const PlainGrid ground = plain.for_mover(query.mover, query.avoid);
    query.start = random_start(random, ground);
    std::vector<std::tuple<Cost, int, int>> expected;
    for (const auto& [cell, best] : best_from(ground, {query.start})) {
      if (ground.is_open(cell) && is_within(best.first, query.max_cost)) {
        expected.emplace_back(best.first, cell.y, cell.x);
      }
    }
    if (!query.escape && !ground.is_open(query.start)) expected.clear();
    std::ranges::sort(expected);
    decltype(expected) found;
    for (const auto& [cell, cost] : must(pathfinder.reachable_area(grid, query)).cells) {
      found.emplace_back(cost, cell.y, cell.x);
    }
    ASSERT_EQ(found, expected);
    const auto drawn = must(pathfinder.random_reachable(grid, query, random.next()));
    ASSERT_EQ(drawn.has_value(), !expected.empty());
    if (!drawn) return;
    ASSERT_THAT(expected, testing::Contains(std::tuple(drawn->cost, drawn->cell.y, drawn->cell.x)));
  });
}

TEST(Reach, IsCutShortAndSaysSo) {
  const ReachableArea area = must(Pathfinder().reachable_area(open_grid(400), {}));
  EXPECT_EQ(std::pair(area.cells.size(), area.truncated), std::pair(kMaxReachedCells, true));
}

TEST(Reach, ARandomCellIsFairAndFollowsItsSeed) {
  Drawing drawing("S.9..#.");
  drawing.spec.edges = {{{4, 0}, {3, 0}, EdgeKind::one_way}};
  const Grid grid = drawing.grid();
  Pathfinder pathfinder;
  for (const ReachQuery& query : {ReachQuery{}, ReachQuery{.max_cost = 20}}) {
    std::array<int, 7> draws{};
    for (int seed = 0; seed < 2000; ++seed) {
      const Cell cell = must(pathfinder.random_reachable(grid, query, seed))->cell;
      ASSERT_EQ(must(Pathfinder().random_reachable(grid, query, seed))->cell, cell);
      ++draws.at(cell.x);
    }
    const auto fair = testing::AllOf(testing::Gt(430), testing::Lt(570));
    EXPECT_THAT(draws, ElementsAre(fair, fair, fair, fair, 0, 0, 0));
  }
}

/// Relaxes every step until nothing changes.
std::map<Cell, Cost> costs_to(const PlainGrid& plain, const PlainGrid& ground,
                              const std::vector<Goal>& goals) {
  std::map<Cell, Cost> costs;
  for (const Goal& goal : goals) {
    for (const Cell end : ends_of(plain, ground, goal)) costs[end] = 0;
  }
  std::map<Cell, std::vector<std::pair<Cell, Cost>>> ways_into;
  plain.spec().bounds.for_each([&](Cell cell) {
    if (!ground.is_open(cell)) return;
    for (const PlainGrid::Way& way : ground.ways_from(cell)) {
      ways_into[way.to].emplace_back(cell, way.cost);
    }
  });
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [cell, rest] : costs) {
      for (const auto& [previous, step] : ways_into[cell]) {
        if (costs.contains(previous) && costs[previous] <= step + rest) continue;
        costs[previous] = step + rest;
        changed = true;
      }
    }
  }
  return costs;
}

TEST(Field, EqualsBruteForceAndFlowsDownhill) {
  Pathfinder pathfinder;
  for_all_grids(200, [&](Random& random, const Grid& grid, const PlainGrid& plain) {
    const Cell first = random_cell(random, grid.bounds());
    const Cell room = grid.bounds().last() - first + Cell{1, 1};
    const FieldQuery query{random_goals(random, grid),
                           {first, between(random, 1, room.x), between(random, 1, room.y)},
                           random_limit(random),
                           random_mover(random, grid),
                           random_avoid(random, grid)};
    const PlainGrid ground = plain.for_mover(query.mover, query.avoid);
    auto costs = costs_to(plain, ground, query.goals);
    std::erase_if(costs,
                  [&](const auto& entry) { return !is_within(entry.second, query.max_cost); });
    const GoalField field = must(pathfinder.field(grid, query));
    std::size_t index = 0;
    query.window.for_each([&](Cell cell) {
      const Cost cost = field.costs.at(index);
      const Cell next = field.next.at(index++);
      ASSERT_EQ(cost, costs.contains(cell) ? costs[cell] : kInfiniteCost) << cell;
      ASSERT_EQ(next == cell, cost == 0 || cost == kInfiniteCost) << cell;
      const auto leads_on = [&](const PlainGrid::Way& way) {
        return way.to == next && way.cost + costs.at(next) == cost;
      };
      ASSERT_TRUE(next == cell || std::ranges::any_of(ground.ways_from(cell), leads_on)) << cell;
    });
  });
}

TEST(Field, OneTooLargeIsRefused) {
  const Grid grid = open_grid(1001);
  EXPECT_EQ(message_of(Pathfinder().field(grid, {{{}}, {{}, 401, 400}})),
            "window: 401x400 is past the limit of 160000 cells; ask for it in parts");
  EXPECT_EQ(message_of(Pathfinder().field(grid, {{{.range = INT32_MAX}}})),
            "goals: they cover more than 1000000 cells; use a smaller range or area");
}

TEST(NearestOpen, EqualsBruteForce) {
  for_all_grids(300, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    NearestQuery query{random_cell(random, grid.bounds()), random_mover(random, grid),
                       random_avoid(random, grid)};
    if (one_in(random, 2)) {
      query.avoid.push_back({{grid.bounds().origin, query.cell.x - grid.bounds().origin.x + 1,
                              grid.bounds().height}});
    }
    const PlainGrid ground = plain.for_mover(query.mover, query.avoid);
    std::optional<Cell> nearest;
    grid.bounds().for_each([&](Cell cell) {
      if (!ground.is_open(cell)) return;
      if (!nearest ||
          squared_gap(plain, cell, query.cell) < squared_gap(plain, *nearest, query.cell))
        nearest = cell;
    });
    ASSERT_EQ(must(Pathfinder().nearest_open(grid, query)), nearest) << query.cell;
  });
}

}  // namespace
}  // namespace prowl
