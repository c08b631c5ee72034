// Every option of a path query, in random combinations, against brute force.
#include <gmock/gmock.h>

#include "path/twin.h"

namespace prowl {
namespace {

/// What brute force knows about a query.
struct Truth {
  PlainGrid ground;
  std::map<Cell, Best> best;         // of the cells where a path may end
  std::map<Cell, std::size_t> ends;  // with the first goal that each meets
  bool goal_blocked = false;
  std::function<std::int64_t(Cell)> shortfall;
};

Path find(const Grid& grid, const PathQuery& query) {
  static Pathfinder pathfinder;  // shared on purpose: no search may see the one before
  return must(pathfinder.find(grid, query));
}

Cost limit_of(const PathQuery& query) {
  return query.max_cost ? std::llround((*query.max_cost + 1e-6) * 0x1p30) : kInfiniteCost;
}

PathQuery random_query(Random& random, const Grid& grid) {
  PathQuery query{.goals = random_goals(random, grid),
                  .algorithm = static_cast<Algorithm>(random.below(4)),
                  .mover = random_mover(random, grid),
                  .avoid = random_avoid(random, grid),
                  .partial = one_in(random, 2),
                  .escape = one_in(random, 2),
                  .fewest_turns = one_in(random, 3)};
  if (one_in(random, 4)) query.max_cost = between(random, 0, 30) / 2.0;
  return query;
}

void explore(const PathQuery& query, Truth& truth) {
  truth.best = best_from(truth.ground, {query.start}, query.fewest_turns);
  if (!truth.ground.is_open(query.start)) truth.best.erase(query.start);
}

/// Also chooses the query's start.
Truth truth_of_goals(Random& random, const PlainGrid& plain, PathQuery& query) {
  Truth truth{plain.for_mover(query.mover, query.avoid)};
  query.start = random_start(random, truth.ground);
  explore(query, truth);
  truth.goal_blocked = true;
  std::vector<Cell> targets;
  for (std::size_t i = 0; i < query.goals.size(); ++i) {
    for (const Cell end : ends_of(plain, truth.ground, query.goals[i])) truth.ends.emplace(end, i);
    truth.goal_blocked &= ends_of(plain, truth.ground, query.goals[i], false).empty();
    std::ranges::copy(cells_of(query.goals[i]), std::back_inserter(targets));
  }
  truth.shortfall = [&plain, targets](Cell cell) {
    std::int64_t least = INT64_MAX;
    for (const Cell target : targets) least = std::min(least, squared_gap(plain, cell, target));
    return least;
  };
  return truth;
}

Truth truth_of_flight(Random& random, const PlainGrid& plain, PathQuery& query) {
  query.start = random_start(random, plain.for_mover(query.mover, query.avoid));
  std::vector<Avoid> avoid = query.avoid;
  const std::vector<Cell> body = plain.body(query.start, query.mover.size);
  for (const Cell threat : query.flee->cells) {
    if (std::ranges::count(body, threat) == 0) avoid.push_back({Rect{threat}});
  }
  Truth truth{plain.for_mover(query.mover, avoid)};
  explore(query, truth);
  const auto danger = best_from(plain.for_mover(query.flee->mover), query.flee->cells);
  plain.spec().bounds.for_each([&](Cell cell) {
    if (!danger.contains(cell) || to_steps(danger.at(cell).first) > query.flee->distance - 1e-6) {
      truth.ends.emplace(cell, 0);
    }
  });
  truth.shortfall = [danger](Cell cell) { return -danger.at(cell).first; };
  return truth;
}

/// Follows the path's cells and links by the plain rules, and gives its cost and turns.
Best follow(const PlainGrid& ground, const Path& path) {
  Best total;
  Cell heading;
  for (std::size_t i = 0; i + 1 < path.cells.size(); ++i) {
    const auto taken = std::ranges::find(path.links, i, &LinkTaken::step);
    const std::string link = taken == path.links.end() ? "" : taken->name;
    const auto ways = ground.ways_from(path.cells[i]);
    const auto way = std::ranges::find_if(ways, [&](const PlainGrid::Way& other) {
      return other.to == path.cells[i + 1] && other.link == link;
    });
    if (way == ways.end()) return {-1, -1};
    const Cell next = link.empty() ? heading_of(ground, path.cells[i], way->to) : Cell{};
    total.first += way->cost;
    total.second += heading != Cell{} && next != Cell{} && next != heading ? 1 : 0;
    heading = next;
  }
  return total;
}

void expect_sound(const PathQuery& query, const Truth& truth, const Path& path) {
  const bool has_cells = path.status == PathStatus::found || path.status == PathStatus::partial;
  ASSERT_EQ(!path.cells.empty(), has_cells);
  ASSERT_EQ(path.partial_reason != PartialReason::none, path.status == PathStatus::partial);
  ASSERT_EQ(path.status == PathStatus::start_blocked,
            !query.escape && !truth.ground.is_open(query.start));
  if (!has_cells) return;
  ASSERT_EQ(path.cells.front(), query.start);
  ASSERT_EQ(follow(truth.ground, path).first, path.cost);
  ASSERT_LE(path.cost, limit_of(query));
  if (path.status != PathStatus::found) return;
  ASSERT_TRUE(truth.ground.is_open(path.cells.back()));
  ASSERT_TRUE(truth.ends.contains(path.cells.back()));
  ASSERT_EQ(path.goal, truth.ends.at(path.cells.back()));
}

void expect_nearest(const PathQuery& query, const Truth& truth, const Path& path) {
  std::pair nearest{kInfiniteCost, kInfiniteCost};
  for (const auto& [cell, best] : truth.best) {
    if (best.first <= limit_of(query)) {
      nearest = std::min(nearest, {truth.shortfall(cell), best.first});
    }
  }
  ASSERT_EQ(path.status == PathStatus::partial, nearest.first != kInfiniteCost);
  if (path.status != PathStatus::partial) return;
  ASSERT_EQ(std::pair(truth.shortfall(path.cells.back()), path.cost), nearest);
  if (query.fewest_turns) {
    ASSERT_EQ(follow(truth.ground, path), truth.best.at(path.cells.back()));
  }
}

void expect_best(const PathQuery& query, const Truth& truth, const Path& path) {
  ASSERT_NO_FATAL_FAILURE(expect_sound(query, truth, path));
  if (path.status == PathStatus::start_blocked) return;
  Best cheapest{kInfiniteCost, 0};
  bool limit_bites = false;
  for (const auto& [cell, best] : truth.best) {
    if (truth.ends.contains(cell)) cheapest = std::min(cheapest, best);
    limit_bites |= best.first > limit_of(query);
  }
  const bool reachable = cheapest.first != kInfiniteCost;
  ASSERT_EQ(path.status == PathStatus::found, reachable && cheapest.first <= limit_of(query));
  if (path.status == PathStatus::found) {
    ASSERT_TRUE(path.optimal);
    ASSERT_EQ(Best(path.cost, query.fewest_turns ? follow(truth.ground, path).second : 0),
              cheapest);
    return;
  }
  if (query.partial) expect_nearest(query, truth, path);
  const auto says = [&](PathStatus status, PartialReason reason) {
    return path.status == status || path.partial_reason == reason;
  };
  // A limit may stop a search that would have found nothing, but hides no goal that is there.
  if (says(PathStatus::budget_exceeded, PartialReason::cost_limit)) {
    ASSERT_TRUE(query.partial ? limit_bites : query.max_cost && !truth.goal_blocked);
  } else {
    ASSERT_FALSE(reachable);
    ASSERT_TRUE(truth.goal_blocked ? says(PathStatus::goal_blocked, PartialReason::goal_blocked)
                                   : says(PathStatus::unreachable, PartialReason::unreachable));
  }
}

void expect_budget_kept(Random& random, const Grid& grid, PathQuery query, const Truth& truth) {
  query.max_expansions = UINT64_MAX;
  const Path whole = find(grid, query);
  query.max_expansions = std::max<std::uint64_t>(whole.expansions, 1);
  ASSERT_EQ(find(grid, query).cells, whole.cells);
  if (whole.expansions < 2) return;
  query.max_expansions = 1 + random.below(whole.expansions - 1);
  const Path cut = find(grid, query);
  SCOPED_TRACE(fmt::format("{} of {} expansions: status {}, by {}", cut.expansions,
                           whole.expansions, static_cast<int>(cut.status),
                           static_cast<int>(cut.algorithm)));
  ASSERT_LE(cut.expansions, query.max_expansions);
  // Jumps that run out hand over to A*, which may need fewer expansions than they do.
  const bool is_cut =
      cut.partial_reason == PartialReason::search_limit ||
      (cut.status == PathStatus::budget_exceeded && cut.expansions == query.max_expansions);
  if (may_jump(query) && !is_cut) return expect_best(query, truth, cut);
  ASSERT_EQ(cut.expansions, query.max_expansions);
  expect_sound(query, truth, cut);
  if (query.fewest_turns && cut.cost == whole.cost && cut.status == whole.status) return;
  ASSERT_TRUE(cut.status == PathStatus::budget_exceeded ||
              (query.partial && cut.partial_reason == PartialReason::search_limit));
}

/// A line that replaces `stretch` touches only cells that the mover could step through, no dearer.
void expect_clear_line(const PlainGrid& ground, std::span<const Cell> stretch) {
  for (const int side : {1, -1}) {
    const std::vector<Cell> line = ground.line(stretch.front(), stretch.back(), side);
    for (std::size_t i = 1; i < line.size(); ++i) {
      ASSERT_TRUE(ground.is_open(line[i]) && !ground.is_closed(line[i - 1], line[i])) << line[i];
      for (const Cell replaced : stretch.subspan(1)) {
        ASSERT_LE(ground.terrain(line[i]).cost, ground.terrain(replaced).cost);
        ASSERT_LE(ground.penalty(line[i]), ground.penalty(replaced));
      }
    }
  }
}

void expect_same_route(const Grid& grid, PathQuery query, const PlainGrid& ground,
                       const Path& whole) {
  for (const Output output : {Output::turning_points, Output::smoothed}) {
    query.output = output;
    const Path path = find(grid, query);
    ASSERT_EQ(std::tuple(path.status, path.cost, path.links.size()),
              std::tuple(whole.status, whole.cost, whole.links.size()));
    if (whole.cells.empty()) continue;
    ASSERT_EQ(path.cells.front(), whole.cells.front());
    ASSERT_EQ(path.cells.back(), whole.cells.back());
    for (std::size_t i = 0; i < path.links.size(); ++i) {
      ASSERT_EQ(path.links[i].name, whole.links[i].name);
      ASSERT_EQ(path.cells.at(path.links[i].step), whole.cells[whole.links[i].step]);
      ASSERT_EQ(path.cells.at(path.links[i].step + 1), whole.cells[whole.links[i].step + 1]);
    }
    auto from = whole.cells.begin();
    for (const Cell point : std::span(path.cells).subspan(1)) {
      const auto to = std::find(from + 1, whole.cells.end(), point);
      ASSERT_NE(to, whole.cells.end());
      const std::span stretch(from, to + 1);
      const auto bends = [&](Cell a, Cell b) {
        return heading_of(ground, a, b) != heading_of(ground, from[0], from[1]);
      };
      if (std::ranges::adjacent_find(stretch, bends) != stretch.end()) {
        ASSERT_EQ(output, Output::smoothed);
        expect_clear_line(ground, stretch);
      }
      from = to;
    }
    if (output == Output::turning_points && path.links.empty() && path.cells.size() > 1) {
      ASSERT_EQ(std::ssize(path.cells), follow(ground, whole).second + 2);
    }
  }
}

void expect_right(Random& random, const Grid& grid, const PathQuery& query, const Truth& truth) {
  SCOPED_TRACE(describe(query));
  const Path path = find(grid, query);
  expect_best(query, truth, path);
  expect_same_route(grid, query, truth.ground, path);
  expect_budget_kept(random, grid, query, truth);
}

TEST(Options, AnyMixOfThemEqualsBruteForce) {
  for_all_grids(900, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    PathQuery query = random_query(random, grid);
    const Truth truth = truth_of_goals(random, plain, query);
    expect_right(random, grid, query, truth);
  });
}

TEST(Options, FleeingWithAnyOfThemEqualsBruteForce) {
  for_all_grids(400, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    PathQuery query = random_query(random, grid);
    query.goals.clear();
    query.flee = {{}, between(random, 0, 60) / 2.0, random_mover(random, grid)};
    query.flee->cells.resize(between(random, 1, 3));
    for (Cell& threat : query.flee->cells) threat = random_open_cell(random, grid);
    const Truth truth = truth_of_flight(random, plain, query);
    expect_right(random, grid, query, truth);
  });
}

TEST(Options, TheTeachingAlgorithmsKeepToThemToo) {
  for_all_grids(400, [](Random& random, const Grid& grid, const PlainGrid& plain) {
    PathQuery query = random_query(random, grid);
    query.fewest_turns = false;
    const Truth truth = truth_of_goals(random, plain, query);
    const Path best = find(grid, query);
    for (const Algorithm algorithm : {Algorithm::classic, Algorithm::direct, Algorithm::line}) {
      query.algorithm = algorithm;
      const Path path = find(grid, query);
      expect_sound(query, truth, path);
      expect_same_route(grid, query, truth.ground, path);
      if (algorithm != Algorithm::classic || query.max_cost) continue;
      ASSERT_EQ(std::pair(path.status, path.partial_reason),
                std::pair(best.status, best.partial_reason));
      if (path.status != PathStatus::partial) continue;
      ASSERT_EQ(truth.shortfall(path.cells.back()), truth.shortfall(best.cells.back()));
    }
  });
}

TEST(Options, WhereRegionsAreExactNoSearchIsSpentOnAGoalOutOfReach) {
  for_all(300, [](Random& random, int size) {
    const Grid grid = must(Grid::create(random_spec(random, size, {.edges = false})));
    const Path path = find(grid, {.start = random_cell(random, grid.bounds()),
                                  .goals = random_goals(random, grid),
                                  .escape = true});
    ASSERT_TRUE(path.status == PathStatus::found || path.expansions == 0) << describe(grid);
  });
}

}  // namespace
}  // namespace prowl
