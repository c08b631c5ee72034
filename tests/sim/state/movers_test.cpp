#include "sim/state/movers.h"

#include <gtest/gtest.h>

#include "grid/layer/mover_layer.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

TEST(Movers, OnePastTheCapOnLayersGetsItsOwnOnceThereIsRoom) {
  GridSpec open{.bounds = {{}, kChunkSide * 64, 4}};
  open.cells.resize(open.bounds.area());
  const auto grid = std::make_shared<const Grid>(must(Grid::create(open)));
  Movers movers;
  Movers::Id last = 0;
  for (std::uint32_t i = 0; i <= Movers::kMaxChunks / 64; ++i) {
    last = must(movers.share(grid, {{{"floor", 2.0 + i}}}, 0));
  }
  ASSERT_EQ(movers.schedule(last).due, Movers::Schedule::kNever);
  movers.release(0, grid, 0);
  EXPECT_TRUE(movers.is_awaited(last));
  EXPECT_TRUE(movers.has_users(last));
}

TEST(Movers, ALayerThatIsMadeThroughEditsIsThatOfTheLastRevision) {
  for_all(6, [](Random& random, int /*size*/) {
    GridSpec open{.bounds = {{}, kChunkSide * 40, 2 * kChunkSide}};
    open.cells.resize(open.bounds.area());
    auto grid = std::make_shared<const Grid>(must(Grid::create(open)));
    const Mover mover{.size = 2};
    Movers movers;
    const Movers::Id id = must(movers.share(grid, mover, 0));
    for (Tick tick = 1; movers.is_awaited(id); ++tick) {
      const Rect wall{{between(random, 0, open.bounds.width - 1), 1}, 1, open.bounds.height - 1};
      auto next = std::make_shared<const Grid>(must(grid->edited({.paints = {{wall, "wall"}}})));
      movers = movers.on(next, next->changes_since(*grid), tick - 1);
      grid = std::move(next);
      movers.begin_tick(grid, tick);
    }
    const MoverLayer fresh(grid, mover);
    const MoverGrid& made = movers.ground(id);
    EXPECT_GT(made.regions()->count(), 1U);
    EXPECT_EQ(made.regions()->count(), fresh.mover().regions()->count());
    int differences = 0;
    open.bounds.for_each([&](Cell cell) {
      differences += made.layer()->moves(cell) == fresh.mover().layer()->moves(cell) ? 0 : 1;
    });
    EXPECT_EQ(differences, 0);
  });
}

TEST(Movers, ThoseThatDifferOnlyInTheirPassesShareALayerThroughEditsAndDepartures) {
  GridSpec open{.bounds = {{}, kChunkSide * 100, 4}};
  open.cells.resize(open.bounds.area());
  auto grid = std::make_shared<const Grid>(must(Grid::create(open)));
  Movers movers;
  Tick tick = 0;
  const Movers::Id plain = must(movers.share(grid, {.size = 2}, tick));
  const Movers::Id keyed = must(movers.share(grid, {.size = 2, .tags = {"key"}}, tick));
  const auto settle = [&] {
    while (movers.is_awaited(keyed)) movers.begin_tick(grid, ++tick);
    ASSERT_NE(movers.layer(keyed), nullptr);
  };
  const auto wall = [&](const Rect& area) {
    auto next = std::make_shared<const Grid>(must(grid->edited({.paints = {{area, "wall"}}})));
    movers = movers.on(next, next->changes_since(*grid), tick);
    grid = std::move(next);
  };
  settle();
  for (const Rect& area : {Rect{{9, 0}, 1, 4}, Rect{{}, open.bounds.width, 1}}) {
    wall(area);
    settle();
    EXPECT_EQ(movers.layer(plain), movers.layer(keyed));
  }
  const std::size_t bytes = movers.bytes();
  wall({{0, 3}, open.bounds.width, 1});
  movers.release(plain, grid, tick);
  settle();
  EXPECT_EQ(movers.schedule(keyed).chunks, 100U);
  EXPECT_EQ(movers.ground(keyed).regions()->count(), 2U);
  EXPECT_EQ(movers.bytes(), bytes);
}

}  // namespace
}  // namespace prowl
