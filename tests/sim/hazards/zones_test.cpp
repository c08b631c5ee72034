#include <gtest/gtest.h>

#include "sim/continuous/meadow.h"
#include "sim/hazards/hazards.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

TEST(Zones, TheDepthAmongManyIsTheGreatestInAnyOne) {
  for_all(30, [](Random& random, int size) {
    const Grid grid = must(Grid::create(random_spec(random, size)));
    Hazards all(20);
    std::vector<Hazards> each;
    for (std::uint64_t id = 0; id < 40; ++id) {
      const Cell cell = random_cell(random, grown(grid.bounds(), 20));
      Hazard zone{id, Rect{cell, between(random, 1, 20), between(random, 1, 20)}, 5};
      if (one_in(random, 2)) zone.shape = Circle{middle_of(cell), 12 * random.fraction()};
      for (Hazards* hazards : {&all, &each.emplace_back(20)}) must(hazards->apply(grid, zone));
      each.back().begin_tick(grid);
    }
    all.begin_tick(grid);
    for (int tries = 0; tries < 50; ++tries) {
      const Vec2 point = centre_on_plane(grid.topology(), random_cell(random, grid.bounds()));
      const double radius = 2 * random.fraction();
      double deepest = 0;
      for (const Hazards& one : each)
        deepest = std::max(deepest, one.depth_in_zones(point, radius));
      ASSERT_EQ(all.depth_in_zones(point, radius), deepest);
    }
  });
}

TEST(Zones, AShortBentWayOutBeatsALongStraightOne) {
  const std::string wall(50, '#');
  Meadow meadow(".....#" + wall.substr(6) + "/####." + std::string(4, '.') + "N" +
                    std::string(40, '.') + "/" + wall,
                {.seed = 1, .tick_rate = 20});
  must(meadow.motion.apply(Hazard{1, Circle{{23.5, 1.5}, 20}, 10'000}));
  const Yard::Body body = meadow.want(meadow.put({.cell = meadow['N']}), {Movement::dodge});
  meadow.run(40);
  EXPECT_LT(meadow.cell(body).x, 4);
  EXPECT_FALSE(meadow.motion.move_status(body).in_danger);
}

TEST(Zones, ACrowdDeepInManyThatOverlapAllGetsOut) {
  Meadow meadow(open_ground(160, 160), {.seed = 1, .tick_rate = 20});
  Random random(1);
  for (std::uint64_t id = 0; id < 200; ++id) {
    const Cell centre = random_cell(random, {{65, 65}, 30, 30});
    must(meadow.motion.apply(Hazard{id, Circle{middle_of(centre), 32}, 10'000}));
  }
  Rect{{}, 10, 10}.for_each([&](Cell place) {
    const Cell cell{65 + (3 * place.x), 65 + (3 * place.y)};
    meadow.put({.cell = cell});
  });
  for (int tick = 0; tick < 20 * 20; ++tick) {
    for (Yard::Body body = 0; body < 100; ++body) {
      const Movement wanted =
          meadow.motion.move_status(body).in_danger ? Movement::dodge : Movement::idle;
      if (meadow.requests[body].intent.movement != wanted) meadow.want(body, {wanted});
    }
    meadow.tick();
  }
  for (Yard::Body body = 0; body < 100; ++body) {
    EXPECT_FALSE(meadow.motion.move_status(body).in_danger) << meadow.cell(body);
  }
}

}  // namespace
}  // namespace prowl
