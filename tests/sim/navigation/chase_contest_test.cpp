// Chasers against evaders over many seeds, and the fields that guide them against a plain search.
#include <iostream>

#include <gtest/gtest.h>

#include "path/fields/chase_field.h"
#include "path/fields/flee_field.h"
#include "sim/yard.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using Body = Yard::Body;

/// Four rooms by four, each 7 cells across. Three walls in four have a door, 1 or 2 cells wide.
Grid sixteen_rooms(Random& random) {
  constexpr int kPitch = 8;
  constexpr int kSide = (4 * kPitch) - 1;
  GridSpec spec{.bounds = {{}, kSide, kSide}};
  spec.bounds.for_each([&](Cell cell) {
    spec.cells.push_back((cell.x + 1) % kPitch == 0 || (cell.y + 1) % kPitch == 0 ? kWall : kFloor);
  });
  for (int wall = kPitch - 1; wall < kSide; wall += kPitch) {
    for (int room = 0; room < kSide; room += kPitch) {
      for (const bool is_upright : {true, false}) {
        const int first = room + between(random, 0, kPitch - 3);
        const int width = one_in(random, 4) ? 0 : between(random, 1, 2);
        for (int i = first; i < first + width; ++i) {
          spec.cells[is_upright ? (i * kSide) + wall : (wall * kSide) + i] = kFloor;
        }
      }
    }
  }
  return must(Grid::create(spec));
}

struct Contest {
  const Grid& grid;
  Cell chaser;
  Cell target;
  double target_speed;  ///< The chaser's is 5.
  const Gait& gait;     ///< The quarry's.

  static constexpr int kMaxTicks = 600;

  int ticks_to_catch() const {
    Yard yard(grid, {.tick_rate = 10});
    const Body hunter = yard.chase(yard.add(chaser), 1);
    const Body hunted = yard.evade(yard.add(target), hunter, 20, gait);
    yard.requests[hunter].speed = 5;
    yard.requests[hunted].speed = target_speed;
    int ticks = 0;
    for (; ticks < kMaxTicks && !yard.motion.can_reach(hunter, hunted); ++ticks) yard.tick();
    return ticks;
  }
};

TEST(Contests, ASmartChaserCatchesASlowerEvaderFromEveryReachableStart) {
  int starts = 0;
  int caught = 0;
  int longest = 0;
  const auto run = [&](const Grid& grid, Cell start, Cell target) {
    if (start == target || grid.region(start) != grid.region(target)) return;
    const int ticks = Contest{grid, start, target, 3.5, kSmartly}.ticks_to_catch();
    ++starts;
    caught += ticks < Contest::kMaxTicks ? 1 : 0;
    longest = std::max(longest, ticks);
  };
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Grid grid = sixteen_rooms(random);
    const Cell target = random_open_cell(random, grid);
    // Between them, the seeds start from every cell of the map.
    grid.bounds().for_each([&](Cell start) {
      if ((start.x + (7U * start.y)) % 40 == seed) run(grid, start, target);
    });
  }
  std::cout << fmt::format("caught from {} of {} starts, in at most {} ticks\n", caught, starts,
                           longest);
  EXPECT_GT(starts, 600);
  EXPECT_EQ(caught, starts);
}

void expect_smart_to_last_twice_as_long(double speed) {
  constexpr int kSeeds = 100;
  double smart = 0;
  double direct = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const Grid grid = sixteen_rooms(random);
    Cell chaser;
    Cell target;
    while (grid.region(chaser) != grid.region(target) || grid.steps_between(chaser, target) != 6) {
      chaser = random_open_cell(random, grid);
      target = random_open_cell(random, grid);
    }
    smart += Contest{grid, chaser, target, speed, kSmartly}.ticks_to_catch();
    direct += Contest{grid, chaser, target, speed, kDirectly}.ticks_to_catch();
  }
  std::cout << fmt::format(
      "at speed {}, smart evaders last {:.0f} ticks and direct ones {:.0f}: {:.1f} times\n", speed,
      smart / kSeeds, direct / kSeeds, smart / direct);
  EXPECT_GE(smart, 2 * direct);
}

TEST(Contests, SmartEvadersLastTwiceAsLongAsDirectOnes) {
  expect_smart_to_last_twice_as_long(5);
  expect_smart_to_last_twice_as_long(4.5);
}

TEST(Contests, AChaseFieldHoldsTheCostOfTheBestPathHoweverFarItSpread) {
  for_all(100, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 3, {.links = true});
    const Grid grid = must(Grid::create(spec));
    const Mover mover = random_mover(random, grid);
    const MoverGrid ground = must(MoverGrid::create(grid, mover));
    const std::array ends = {random_open_cell(random, grid)};
    const std::array wanted = {random_open_cell(random, grid)};
    if (!ground.fits(ends[0]) || !ground.fits(wanted[0])) return;
    Flood flood;
    ChaseField field;
    field.build(ground, {grid.bounds(), ends, wanted}, flood);
    ASSERT_TRUE(field.knows(wanted[0]));
    const Level level = field.levels()[wanted[0]];
    const auto costs = PlainGrid(spec).for_mover(mover).costs_from(wanted[0]);
    ASSERT_EQ(level != kBeyond, costs.contains(ends[0]));
    // Each move is rounded to a twelfth of the cheapest step, and is at least one such step.
    const double unit = to_steps(ground.cheapest_steps().straight);
    bool has_cheap_link = false;
    grid.link_steps().for_each(
        [&](const LinkStep& link) { has_cheap_link |= to_steps(link.cost) < unit; });
    if (level == kBeyond || unit < 0.25 || has_cheap_link) return;
    EXPECT_NEAR(level * unit / kStride, costs.at(ends[0]), costs.at(ends[0]) / 23);
  });
}

TEST(Contests, DownhillFromDangerLeadsToSafetyWheneverThereIsAWayOut) {
  for_all(100, [](Random& random, int size) {
    const Grid grid = must(Grid::create(random_spec(random, size / 3)));
    const MoverGrid ground = must(MoverGrid::create(grid, {}));
    const std::array threats = {random_open_cell(random, grid), random_open_cell(random, grid)};
    Flood flood;
    FleeField field;
    field.build(ground, ground, {threats, between(random, 1, 9), threats}, flood);
    grid.bounds().for_each([&](Cell cell) {
      if (field.is_safe(cell) || std::ranges::count(threats, cell) > 0) return;
      bool is_beside_way_out = false;
      bool has_downhill = false;
      for_each_arc_from(ground, cell, [&](const Arc& arc) {
        is_beside_way_out |= field.has_way_out(arc.to);
        has_downhill |= field.danger(arc.to) < field.danger(cell);
      });
      ASSERT_EQ(field.has_way_out(cell), is_beside_way_out) << cell;
      ASSERT_TRUE(has_downhill || !field.has_way_out(cell)) << cell;
    });
  });
}

}  // namespace
}  // namespace prowl
