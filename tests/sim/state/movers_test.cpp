#include "sim/state/movers.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace prowl
