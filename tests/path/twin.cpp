#include "path/twin.h"

#include <gtest/gtest.h>

namespace prowl {
namespace {

Rect random_rect(Random& random, const Rect& bounds, int side) {
  const Cell origin = random_cell(random, bounds);
  const Cell room = bounds.last() - origin + Cell{1, 1};
  return {origin, between(random, 1, std::min(side, room.x)),
          between(random, 1, std::min(side, room.y))};
}

}  // namespace

void for_all_grids(int cases,
                   const std::function<void(Random&, const Grid&, const PlainGrid&)>& check) {
  for_all(cases, [&](Random& random, int size) {
    const Variety variety{
        .weights = one_in(random, 2), .edges = one_in(random, 2), .links = one_in(random, 2)};
    GridSpec spec = random_spec(random, one_in(random, 8) ? size * 2 / 3 : size / 4, variety);
    if (one_in(random, 2)) spec.edges.resize(spec.edges.size() / 8);
    Grid grid = must(Grid::create(spec));
    PlainGrid plain(spec);
    for (int edits = 0; edits < 2; ++edits) {
      SCOPED_TRACE(describe(grid));
      check(random, grid, plain);
      const GridEdit edit = random_edit(random, grid, variety);
      grid = must(grid.edited(edit));
      plain.apply(edit);
    }
  });
}

std::shared_ptr<const PathIndex> index_of(const Grid& grid, const Mover& mover,
                                          PathIndex::Kind best, std::size_t max_bytes) {
  SearchMeter meter;
  const auto layer = std::make_shared<MoverLayer>(std::make_shared<Grid>(grid), mover);
  return std::make_shared<PathIndex>(PathIndex::build(layer, max_bytes, meter, best));
}

GridEdit few_walls(Random& random, const Grid& grid) {
  GridEdit edit;
  for (auto walls = grid.bounds().area() / 600; walls > 0; --walls) {
    edit.paints.push_back({{random_cell(random, grid.bounds())}, "wall"});
  }
  return edit;
}

std::string describe(const PathQuery& query) {
  const auto of_rect = [](const Rect& area) {
    return fmt::format(" {}x{} at {}", area.width, area.height, area.origin);
  };
  std::string text = fmt::format(
      "algorithm {}, size {}, from {}, partial {}, escape {}, fewest turns {}, max cost {}",
      static_cast<int>(query.algorithm), query.mover.size, query.start, query.partial, query.escape,
      query.fewest_turns, query.max_cost.value_or(-1));
  for (const Goal& goal : query.goals) {
    text += fmt::format("\nto {}, range {}, sight {}", goal.cell, goal.range, goal.line_of_sight);
    for (const Rect& area : goal.area) text += of_rect(area);
  }
  for (const Avoid& avoid : query.avoid)
    text += fmt::format("\navoid{} for {}", of_rect(avoid.area), avoid.penalty.value_or(-1));
  return text;
}

std::vector<Goal> random_goals(Random& random, const Grid& grid) {
  std::vector<Goal> goals(one_in(random, 2) ? 1 : between(random, 2, 6));
  for (Goal& goal : goals) {
    goal.cell = random_cell(random, grid.bounds());
    while (one_in(random, 4)) goal.area.push_back(random_rect(random, grid.bounds(), 4));
    if (one_in(random, 3)) goal.range = between(random, 1, 4);
    goal.line_of_sight = one_in(random, 3);
  }
  return goals;
}

std::vector<Avoid> random_avoid(Random& random, const Grid& grid) {
  std::vector<Avoid> avoid(one_in(random, 3) ? between(random, 1, 4) : 0);
  for (Avoid& item : avoid) {
    if (one_in(random, 2)) item.penalty = between(random, 0, 12) / 2.0;
    item.area = random_rect(random, grid.bounds(), item.penalty ? 70 : 3);
  }
  return avoid;
}

Cell random_start(Random& random, const PlainGrid& ground) {
  Cell cell = random_cell(random, ground.spec().bounds);
  for (int tries = one_in(random, 4) ? 0 : 30; tries > 0 && !ground.is_open(cell); --tries) {
    cell = random_cell(random, ground.spec().bounds);
  }
  return cell;
}

std::vector<Cell> cells_of(const Goal& goal) {
  if (goal.area.empty()) return {goal.cell};
  std::vector<Cell> cells;
  for (const Rect& area : goal.area) area.for_each([&](Cell cell) { cells.push_back(cell); });
  return cells;
}

std::set<Cell> ends_of(const PlainGrid& plain, const PlainGrid& ground, const Goal& goal,
                       bool heed_sight) {
  std::set<Cell> ends;
  for (const Cell target : cells_of(goal)) {
    for (const Cell cell : plain.within(target, goal.range)) {
      if (!ground.is_open(cell)) continue;
      if (!heed_sight || !goal.line_of_sight || plain.sees(cell, target)) ends.insert(cell);
    }
  }
  return ends;
}

std::int64_t squared_gap(const PlainGrid& plain, Cell a, Cell b) {
  return std::llround(std::norm(plain.centre(a) - plain.centre(b)));
}

Cell heading_of(const PlainGrid& plain, Cell from, Cell to) {
  const std::complex step = (plain.centre(to) - plain.centre(from)) * 10.0;
  return {static_cast<int>(std::lround(step.real())), static_cast<int>(std::lround(step.imag()))};
}

std::map<Cell, Best> best_from(const PlainGrid& ground, const std::vector<Cell>& starts,
                               bool count_turns) {
  std::map<Cell, Best> best;
  std::set<std::pair<Cell, Cell>> settled;
  std::set<std::tuple<Best, Cell, Cell>> pending;
  for (const Cell start : starts) pending.emplace(Best{}, start, Cell{});
  while (!pending.empty()) {
    const auto [so_far, cell, heading] = pending.extract(pending.begin()).value();
    if (best.emplace(cell, so_far).first->second.first < so_far.first) continue;
    if (!settled.emplace(cell, heading).second) continue;
    for (const PlainGrid::Way& way : ground.ways_from(cell)) {
      if (best.contains(way.to)) continue;
      const Cell next = count_turns && way.link.empty() ? heading_of(ground, cell, way.to) : Cell{};
      const bool turns = heading != Cell{} && next != Cell{} && next != heading;
      pending.emplace(Best{so_far.first + way.cost, so_far.second + (turns ? 1 : 0)}, way.to, next);
    }
  }
  return best;
}

}  // namespace prowl
