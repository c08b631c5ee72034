#include <map>
#include <set>

#include <gtest/gtest.h>

#include "sim/landings.h"
#include "sim/stage.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

constexpr std::array kBehaviors = {"chase",
                                   "{chase: direct}",
                                   "{chase: {style: line, chance: 0.5}}",
                                   "evade",
                                   "{evade: direct}",
                                   "{evade: line}",
                                   "wander",
                                   "{wander: {radius: 2}}",
                                   "patrol",
                                   "{mix: {dwell: 3 ticks, options: [{share: 1, chase: }, {share: "
                                   "1, evade: }, {share: 1, patrol: }]}}"};

World make_world(const GridSpec& spec) {
  static const auto brains = [] {
    std::vector<std::shared_ptr<const Brain>> compiled;
    for (const char* behavior : kBehaviors) {
      const std::string text = fmt::format("name: {}\nbehavior: {}", compiled.size(), behavior);
      compiled.push_back(must(compile_brain({"b.yaml", text}, 10)));
    }
    return compiled;
  }();
  World world(std::make_shared<const Grid>(must(Grid::create(spec))), {.seed = 5, .tick_rate = 10});
  for (const auto& brain : brains) must(world.load_brain(brain));
  return world;
}

Input random_input(Random& random, const Grid& grid) {
  const EntityId id{random.below(30)};
  const Cell cell = random_open_cell(random, grid);
  const std::string brain = std::to_string(random.below(kBehaviors.size()));
  const std::vector<Cell> route = {random_cell(random, grid.bounds()), cell};
  switch (random.below(12)) {
    case 0: return Remove{id};
    case 1: return SetBrain{id, brain};
    case 2: return random_edit(random, grid, {.links = true});
    case 3:
      return Spawn{
          id, EntityKind::player, cell, "", 8, one_in(random, 2) ? route : std::vector<Cell>()};
    case 4:
    case 5: return MovePlayer{id, cell};
    default: return Spawn{id, EntityKind::npc, cell, brain, between(random, 3, 60), route};
  }
}

/// Runs a loop one item at a time, from the last.
struct BackwardFor final : ParallelFor {
  void run(std::size_t count, std::size_t /*grain*/, const Body& body) override {
    for (std::size_t end = count; end > 0; --end) body(end - 1, end);
  }
};

bool is_one_move(const PlainGrid& plain, Cell from, Cell to) {
  return std::ranges::any_of(plain.ways_from(from), [&](const auto& way) { return way.to == to; });
}

void expect_legal_tick(const Frame& before, const Frame& after, const PlainGrid& plain) {
  std::multiset<Cell> held;
  for (const EntityState& entity : after.entered) held.insert(entity.cell);
  std::set<Cell> npc_cells;
  for (std::size_t i = 0; i < after.entered.size(); ++i) {
    const Cell from = before.entered[i].cell;
    const Cell to = after.entered[i].cell;
    if (after.entered[i].kind == EntityKind::npc) {
      ASSERT_TRUE(plain.is_open(to)) << to;
      ASSERT_TRUE(npc_cells.insert(to).second) << to;
    }
    if (from == to) continue;
    const auto was_taken = [&](Cell cell) {
      return held.contains(cell) ||
             std::ranges::count(before.entered, cell, &EntityState::cell) > 0;
    };
    ASSERT_TRUE(is_one_move(plain, from, to) || lands_beside_link(plain, from, to, was_taken))
        << from << " to " << to;
    ASSERT_EQ(held.count(to), 1U) << to;
  }
}

TEST(Crowd, NobodyEntersAWallOrSharesACellAndTheOrderOfWorkChangesNothing) {
  std::size_t moves = 0;
  for_all(80, [&](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 3, {.links = true});
    PlainGrid plain(spec);
    World world = make_world(spec);
    World twin = make_world(spec);
    SerialFor forward;
    BackwardFor backward;
    for (int tick = 0; tick < 60; ++tick) {
      for (int count = tick == 0 ? 30 : between(random, 0, 2); count > 0; --count) {
        const Input input = random_input(random, *world.grid());
        const bool applied = world.apply(input).ok();
        ASSERT_EQ(twin.apply(input).ok(), applied);
        if (applied && std::holds_alternative<GridEdit>(input)) {
          plain.apply(std::get<GridEdit>(input));
        }
      }
      const Frame before = world.keyframe();
      const Frame& frame = world.tick(forward);
      ASSERT_EQ(frame.hash, twin.tick(backward).hash);
      moves += frame.moves.size();
      expect_legal_tick(before, world.keyframe(), plain);
    }
  });
  EXPECT_GT(moves, 5'000U);
}

TEST(Crowd, ASmartChaserReachesAnyTargetThatItCan) {
  for_all(100, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 2, {.links = true});
    World world = make_world(spec);
    const Cell start = random_open_cell(random, *world.grid());
    const Cell target = random_open_cell(random, *world.grid());
    const PlainGrid plain(spec);
    if (start == target || !plain.is_open(start) || !plain.costs_from(start).contains(target)) {
      return;
    }
    must(world.apply(Spawn{kNpc, EntityKind::npc, start, "0", kMaxSpeed}));
    must(world.apply(Spawn{kPlayer, EntityKind::player, target}));
    SerialFor serial;
    for (std::int64_t tick = 0; tick < spec.bounds.area(); ++tick) world.tick(serial);
    ASSERT_TRUE(is_one_move(plain, world.keyframe().entered[0].cell, target))
        << describe(*world.grid());
  });
}

TEST(Crowd, AnNpcFarFromOthersWandersTheSameWithOrWithoutThem) {
  Stage alone("N..#.../...#..O");
  Stage together("N..#.../...#..O");
  together.npc('O', "wander", EntityId{2});
  for (Stage* stage : {&alone, &together}) stage->npc('N', "wander");
  EXPECT_EQ(alone.trail(50), together.trail(50));
}

}  // namespace
}  // namespace prowl
