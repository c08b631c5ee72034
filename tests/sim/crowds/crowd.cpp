#include "sim/crowds/crowd.h"

#include <set>

#include "base/text.h"
#include "sim/navigation/choices.h"
#include "sim/navigation/reach.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kCrowdTickRate = 20;

CrowdPlan empty_map(Random& random, int width, int height) {
  const std::vector<Topology> topologies = all_topologies();
  CrowdPlan plan{{.bounds = {{}, width, height}}};
  if (one_in(random, 3)) plan.spec.topology = topologies[random.below(topologies.size())];
  plan.spec.diagonals.rule =
      one_in(random, 2) ? DiagonalRule(random.below(4)) : DiagonalRule::never;
  if (plan.spec.topology.shape() == Shape::hex) plan.spec.diagonals = {};
  plan.spec.cells.assign(plan.spec.bounds.area(), kFloor);
  plan.continuous = !plan.spec.topology.is_shifted() && one_in(random, 4);
  return plan;
}

void fill(GridSpec& spec, const Rect& area, TerrainId terrain) {
  area.for_each([&](Cell cell) {
    if (spec.bounds.contains(cell)) spec.cells[spec.bounds.number_of(cell)] = terrain;
  });
}

/// Rooms of this side, joined by doors as a tree, and by a few more. With doors as wide as the
/// rooms, that is a maze.
void carve_rooms(Random& random, GridSpec& spec, int side, int door) {
  fill(spec, spec.bounds, kWall);
  for (int y = 0; y + side <= spec.bounds.height; y += side + 1) {
    for (int x = 0; x + side <= spec.bounds.width; x += side + 1) {
      fill(spec, {{x, y}, side, side}, kFloor);
      const bool goes_west = y == 0 || (x > 0 && one_in(random, 2));
      const bool has_both = one_in(random, 6);
      const int offset = between(random, 0, side - door);
      if (goes_west || has_both) fill(spec, {{x - 1, y + offset}, 1, door}, kFloor);
      if (!goes_west || has_both) fill(spec, {{x + offset, y - 1}, door, 1}, kFloor);
    }
  }
}

void scatter(Random& random, GridSpec& spec, int count, TerrainId terrain) {
  for (; count > 0; --count) fill(spec, {random_cell(random, spec.bounds)}, terrain);
}

/// A disc cannot squeeze diagonally past a player, as a body on tiles can.
GridSpec spec_for(const CrowdPlan& plan) {
  GridSpec spec = plan.spec;
  if (plan.continuous) spec.diagonals.rule = DiagonalRule::never;
  return spec;
}

/// The rules of movement, for bodies that step one at a time.
class Pebbles {
 public:
  explicit Pebbles(CrowdPlan& plan) : plan_(plan), grid_(must(Grid::create(spec_for(plan)))) {}

  MoverGrid ground(int size) const { return must(MoverGrid::create(grid_, {.size = size})); }

  bool has_room(const std::vector<Cell>& cells, std::size_t but, Footprint body) const {
    const auto overlaps = [&](Footprint other) { return steps_apart(grid_, body, other) == 0; };
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i != but && overlaps({cells[i], plan_.walkers[i].size})) return false;
    }
    return std::ranges::none_of(plan_.players, [&](Cell cell) { return overlaps({cell}); });
  }

  /// A cell at random where it fits among those.
  std::optional<Cell> find_room(Random& random, const std::vector<Cell>& cells, int size) const {
    for (int tries = 0; tries < 20; ++tries) {
      const Cell cell = random_cell(random, grid_.bounds());
      if (ground(size).fits(cell) && has_room(cells, cells.size(), {cell, size})) return cell;
    }
    return std::nullopt;
  }

  std::vector<Cell> add_walkers(Random& random, int count, int largest) {
    std::vector<Cell> cells;
    for (; count > 0; --count) {
      const int size = one_in(random, 2) ? 1 : between(random, 1, largest);
      const std::optional<Cell> cell = find_room(random, cells, size);
      if (!cell) continue;
      cells.push_back(*cell);
      plan_.walkers.push_back({*cell, {}, size, one_in(random, 2) ? 5.0 : between(random, 2, 20)});
    }
    return cells;
  }

  std::vector<Cell> moves(const std::vector<Cell>& cells, std::size_t walker) const {
    std::vector<Cell> open;
    const int size = plan_.walkers[walker].size;
    for_each_exit(ground(size), cells[walker], [&](CellExit /*exit*/, Cell to) {
      if (has_room(cells, walker, {to, size})) open.push_back(to);
    });
    return open;
  }

  /// It goes to a cell at random of those that it can get to while the others stand.
  void stroll(Random& random, std::vector<Cell>& cells, std::size_t walker) const {
    std::vector<Cell> found = {cells[walker]};
    std::set<Cell> seen = {cells[walker]};
    for (std::size_t next = 0; next < found.size(); ++next) {
      cells[walker] = found[next];
      for (const Cell cell : moves(cells, walker)) {
        if (seen.insert(cell).second) found.push_back(cell);
      }
    }
    cells[walker] = found[random.below(found.size())];
  }

  bool can_get(const std::vector<Cell>& from, const std::vector<Cell>& to) const {
    std::vector<std::vector<Cell>> found = {from};
    std::set<std::vector<Cell>> seen = {from};
    for (std::size_t next = 0; next < found.size() && !seen.contains(to); ++next) {
      for (std::size_t walker = 0; walker < from.size(); ++walker) {
        for (const Cell cell : moves(found[next], walker)) {
          std::vector<Cell> after = found[next];
          after[walker] = cell;
          if (seen.insert(after).second) found.push_back(after);
        }
      }
    }
    return seen.contains(to);
  }

 private:
  CrowdPlan& plan_;
  Grid grid_;
};

}  // namespace

CrowdPlan shuffled_crowd(Random& random, int size) {
  const int largest = one_in(random, 3) ? between(random, 2, 3) : 1;
  const int most = 9 + (size / 8) + (2 * largest);
  CrowdPlan plan = empty_map(random, between(random, 7, most), between(random, 7, most));
  GridSpec& spec = plan.spec;
  const int cells = static_cast<int>(spec.bounds.area());
  const int door = between(random, largest, largest + 1);
  switch (random.below(3)) {
    case 0:
      scatter(random, spec, cells * between(random, 0, 35) / (100 * largest * largest), kWall);
      break;
    case 1: carve_rooms(random, spec, door + between(random, 1, 3), door); break;
    default: carve_rooms(random, spec, door, door);
  }
  for (int mud = one_in(random, 4) ? cells / 8 : 0; mud > 0; --mud) {
    TerrainId& terrain = spec.cells[random.below(cells)];
    if (terrain == kFloor) terrain = floor_of_cost(3);
  }
  const Cell from = random_cell(random, spec.bounds);
  const Cell to = random_cell(random, spec.bounds);
  if (from != to && one_in(random, 4)) spec.links.push_back({"stairs", from, to, 1, true});

  Pebbles pebbles(plan);
  for (int players = one_in(random, 3) ? between(random, 1, 3) : 0; players > 0; --players) {
    if (const auto cell = pebbles.find_room(random, {}, 1)) plan.players.push_back(*cell);
  }
  const int open = static_cast<int>(std::ranges::count(spec.cells, kFloor));
  std::vector<Cell> at = pebbles.add_walkers(
      random, std::clamp(open / (5 * largest * largest), 2, between(random, 2, 16)), largest);
  for (std::size_t k = 0; k < 4 * at.size(); ++k) pebbles.stroll(random, at, k % at.size());
  for (std::size_t i = 0; i < at.size(); ++i) plan.walkers[i].goal = at[i];
  return plan;
}

CrowdPlan packed_maze(Random& random, int size) {
  const int most = 7 + (size / 16);
  CrowdPlan plan = empty_map(random, between(random, 5, most), between(random, 5, most));
  carve_rooms(random, plan.spec, 1, 1);
  Pebbles pebbles(plan);
  const int open = static_cast<int>(std::ranges::count(plan.spec.cells, kFloor));
  std::vector<Cell> at = pebbles.add_walkers(random, std::min(14, open / 3), 1);
  for (std::size_t k = 0; k < 200 * at.size(); ++k)
    pebbles.stroll(random, at, random.below(at.size()));
  for (std::size_t i = 0; i < at.size(); ++i) plan.walkers[i].goal = at[i];
  return plan;
}

std::optional<CrowdPlan> tight_puzzle(Random& random) {
  const int largest = one_in(random, 4) ? 2 : 1;
  CrowdPlan plan = empty_map(random, between(random, 4, 7), between(random, 2, 3) + largest - 1);
  scatter(random, plan.spec, static_cast<int>(plan.spec.bounds.area()) / (largest == 1 ? 2 : 7),
          kWall);
  Pebbles pebbles(plan);
  const std::vector<Cell> starts = pebbles.add_walkers(random, between(random, 2, 3), largest);
  std::vector<Cell> goals;
  for (Walker& walker : plan.walkers) {
    if (goals.empty() || !one_in(random, 3))
      walker.goal = pebbles.find_room(random, goals, walker.size);
    goals.push_back(walker.goal.value_or(walker.start));
  }
  return pebbles.can_get(starts, goals) ? std::optional(plan) : std::nullopt;
}

CrowdPlan mirrored(const CrowdPlan& plan) {
  CrowdPlan mirror = plan;
  const Rect& bounds = plan.spec.bounds;
  const auto flip = [&](Cell cell, int size = 1) {
    return Cell{bounds.width - size - cell.x, cell.y};
  };
  bounds.for_each([&](Cell cell) {
    mirror.spec.cells[bounds.number_of(flip(cell))] = plan.spec.cells[bounds.number_of(cell)];
  });
  // A large body takes a link at its anchor, which has no mirror image.
  mirror.spec.links.clear();
  for (Cell& cell : mirror.players) cell = flip(cell);
  for (Walker& walker : mirror.walkers) {
    walker.start = flip(walker.start, walker.size);
    if (walker.goal) walker.goal = flip(*walker.goal, walker.size);
  }
  return mirror;
}

std::string describe(const CrowdPlan& plan) {
  std::string text =
      describe(must(Grid::create(plan.spec))) + (plan.continuous ? "continuous\n" : "");
  for (const Walker& walker : plan.walkers) {
    text += fmt::format("{} to {}, size {}, speed {}\n", walker.start,
                        walker.goal ? fmt::format("{}", *walker.goal) : "stay", walker.size,
                        walker.speed);
  }
  for (const Cell cell : plan.players) text += fmt::format("a player at {}\n", cell);
  return text;
}

Crowd::Crowd(const CrowdPlan& crowd_plan)
    : plan(crowd_plan),
      world(std::make_shared<const Grid>(must(Grid::create(plan.spec))),
            {.tick_rate = kCrowdTickRate, .continuous = plan.continuous}),
      reports(plan.walkers.size()),
      furthest(plan.walkers.size()) {
  static const auto brain =
      must(compile_brain({"", "{name: idler, behavior: idle}"}, kCrowdTickRate));
  must(world.load_brain(brain));
  std::uint64_t id = 0;
  for (const auto& [start, goal, size, speed] : plan.walkers) {
    must(world.apply(Spawn{.id = EntityId{++id},
                           .cell = start,
                           .brain = "idler",
                           .speed = speed,
                           .mover = {.size = size}}));
    if (goal) must(world.apply(Order{.id = EntityId{id}, .kind = OrderKind::move, .cell = *goal}));
  }
  for (const Cell cell : plan.players)
    must(world.apply(Spawn{EntityId{++id}, EntityKind::player, cell}));
}

const Frame& Crowd::tick() {
  const Frame& frame = world.tick(serial_);
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::order_done) ++reports[number(event.id) - 1];
  }
  for (const Move& move : frame.moves) {
    const std::size_t i = number(move.id) - 1;
    furthest[i] =
        std::max(furthest[i], world.grid()->steps_between(plan.walkers[i].start, move.to));
  }
  return frame;
}

bool Crowd::is_home(std::size_t walker) const {
  const auto& [start, goal, size, speed] = plan.walkers[walker];
  return world.cells()[walker] == goal.value_or(start) && reports[walker] == (goal ? 1 : 0);
}

// In a continuous world a body is in its cell a little before it stops there.
bool Crowd::settles_within(int seconds) {
  int calm = 0;
  for (int ticks = seconds * kCrowdTickRate; ticks > 0 && calm < kCrowdTickRate; --ticks) {
    const bool is_still = tick().moves.empty();
    calm = is_still && describe_stragglers().empty() ? calm + 1 : 0;
  }
  return calm == kCrowdTickRate;
}

std::size_t Crowd::moves_in(int seconds) {
  std::size_t moves = 0;
  for (int ticks = seconds * kCrowdTickRate; ticks > 0; --ticks) moves += tick().moves.size();
  return moves;
}

std::string Crowd::describe_stragglers() const {
  std::string text;
  for (std::size_t i = 0; i < plan.walkers.size(); ++i) {
    if (!is_home(i))
      text += fmt::format("walker {} is at {}, with {} reports\n", i, world.cells()[i], reports[i]);
  }
  return text;
}

}  // namespace prowl
