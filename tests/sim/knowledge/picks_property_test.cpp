// Picks look in rings, by tag, and stop early. That must come to the same as weighing everything.
#include <map>

#include <gtest/gtest.h>

#include "grid/sight.h"
#include "sim/navigation/reach.h"
#include "sim/world.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

World world_with_picker(Random& random, const std::shared_ptr<const Grid>& grid,
                        const std::string& pick) {
  World world(grid, {.seed = random.next()});
  must(world.load_brain(
      must(world.compile({"b", "name: b\nbehavior: [pick: {into: it_is, " + pick + "}, idle]"}))));
  return world;
}

Value picked_by(const World& world, EntityId id) {
  return must(world.explain(id)).reasoning.variables.at(0).value;
}

/// Those that the world has taken.
std::vector<Spawn> scatter_entities(Random& random, World& world, int count) {
  std::vector<Spawn> all;
  for (int i = 0; i < count; ++i) {
    Spawn spawn{.id = EntityId{random.next()}, .cell = random_open_cell(random, *world.grid())};
    spawn.kind = one_in(random, 5) ? EntityKind::npc : EntityKind::object;
    if (spawn.kind == EntityKind::npc) spawn.brain = "b";
    if (one_in(random, 30)) spawn.mover.size = between(random, 2, 3);
    if (one_in(random, 2)) spawn.tags = {"tree"};
    spawn.facts = {{"wood", static_cast<double>(random.below(4))}};
    spawn.hidden = one_in(random, 10);
    spawn.slots = random.below(3);
    if (world.apply(spawn)) all.push_back(spawn);
    if (all.empty() || !one_in(random, 8)) continue;
    const std::size_t gone = random.below(all.size());
    must(world.apply(Remove{all[gone].id}));
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(gone));
  }
  return all;
}

TEST(PickTwin, AmongEntitiesItIsTheBestThatHasASlotFree) {
  int found = 0;
  for_all(40, [&](Random& random, int size) {
    const auto grid = std::make_shared<const Grid>(must(Grid::create(random_spec(random, size))));
    const bool of_objects = !one_in(random, 3);
    const bool by_wood = one_in(random, 3);
    const bool claims = one_in(random, 2);
    const int within = one_in(random, 2) ? between(random, 0, 30) : kMaxIntentRange;
    World world = world_with_picker(
        random, grid,
        fmt::format("among: {}, within: {}, where: it.wood > 0 and it.has(tree), {}, claim: {}",
                    of_objects ? "objects" : "allies", within,
                    by_wood ? "most: it.wood" : "least: it.distance", claims));
    const std::vector<Spawn> all = scatter_entities(random, world, 10 + (2 * size));
    SerialFor serial;
    world.tick(serial);

    std::map<EntityId, std::uint32_t> taken;
    for (const EntityId id : world.ids()) {
      const Spawn& self = *std::ranges::find(all, id, &Spawn::id);
      if (self.kind != EntityKind::npc) continue;
      std::optional<std::tuple<double, int, EntityId>> best;
      for (const Spawn& other : all) {
        const int steps =
            steps_apart(*grid, {self.cell, self.mover.size}, {other.cell, other.mover.size});
        const double wood = other.facts[0].value;
        if ((other.kind == EntityKind::object) != of_objects || other.id == id || steps > within ||
            other.hidden || other.tags.empty() || wood == 0 ||
            (claims && taken[other.id] >= other.slots)) {
          continue;
        }
        const std::tuple rank(by_wood ? -wood : steps, steps, other.id);
        best = std::min(best.value_or(rank), rank);
      }
      ASSERT_EQ(std::get<std::string>(picked_by(world, id)),
                best ? std::to_string(number(std::get<2>(*best))) : "none");
      if (best) ++taken[std::get<2>(*best)];
      found += best ? 1 : 0;
    }
  });
  EXPECT_GT(found, 100);
}

/// By relaxing every step until nothing changes.
std::map<Cell, Cost> costs_within(const MoverGrid& ground, Cell from, int within) {
  std::map<Cell, Cost> costs = {{from, 0}};
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const auto& [cell, cost] : std::map(costs)) {
      for (const Direction direction : ground.moves(cell)) {
        const Cell next = ground.grid().neighbor(cell, direction);
        const Cost sum = cost + ground.step_cost(next, direction);
        if (ground.grid().steps_between(from, next) > within ||
            (costs.contains(next) && costs[next] <= sum))
          continue;
        costs[next] = sum;
        has_changed = true;
      }
    }
  }
  return costs;
}

TEST(PickTwin, AmongCellsItIsTheBestThatItCanWalkTo) {
  int found = 0;
  for_all(60, [&](Random& random, int size) {
    const auto grid =
        std::make_shared<const Grid>(must(Grid::create(random_spec(random, 10 + (size / 3)))));
    const int within = between(random, 0, 6);
    const bool hides = one_in(random, 2);
    const bool by_cost = one_in(random, 2);
    World world = world_with_picker(
        random, grid,
        fmt::format("among: cells, within: {}, where: {} it.seen_by(target), {}", within,
                    hides ? "not" : "", by_cost ? "least: it.cost" : "most: it.x - it.y"));
    const Cell from = random_open_cell(random, *grid);
    const Cell foe = random_open_cell(random, *grid);
    if (from == foe || !world.apply(Spawn{.id = EntityId{1}, .cell = from, .brain = "b"}) ||
        !world.apply(Spawn{EntityId{2}, EntityKind::player, foe})) {
      return;
    }
    SerialFor serial;
    world.tick(serial);

    std::optional<std::tuple<Cost, Cost, int, int>> best;
    for (const auto& [cell, cost] : costs_within(MoverGrid(*grid), from, within)) {
      if (cell == foe || line_of_sight(*grid, foe, cell) == hides) continue;
      const std::tuple rank(by_cost ? cost : Cost{cell.y - cell.x}, cost, cell.y, cell.x);
      best = std::min(best.value_or(rank), rank);
    }
    const Value expected =
        best ? Value(Cell{std::get<3>(*best), std::get<2>(*best)}) : Value("none");
    ASSERT_TRUE(picked_by(world, EntityId{1}) == expected) << describe(*grid);
    found += best ? 1 : 0;
  });
  EXPECT_GT(found, 15);
}

}  // namespace
}  // namespace prowl
