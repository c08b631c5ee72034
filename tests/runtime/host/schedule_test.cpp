#include "runtime/host/schedule.h"

#include <gtest/gtest.h>

namespace prowl {
namespace {

using namespace std::chrono_literals;

TEST(Schedule, NeverDriftsHoweverTheTicksJitter) {
  Schedule schedule(60, TimePoint());
  for (int tick = 1; tick < 60 * 3600; ++tick) {
    ASSERT_FALSE(schedule.begin_tick(schedule.due() + 3ms));
  }
  EXPECT_EQ(schedule.due(), TimePoint(1h));
}

TEST(Schedule, CatchesUpAShortDelay) {
  Schedule schedule(10, TimePoint());
  EXPECT_TRUE(schedule.begin_tick(TimePoint(250ms)));
  EXPECT_EQ(schedule.due(), TimePoint(200ms));
  EXPECT_FALSE(schedule.begin_tick(TimePoint(251ms)));
}

TEST(Schedule, GivesUpALongOne) {
  Schedule schedule(10, TimePoint());
  EXPECT_TRUE(schedule.begin_tick(TimePoint(1h)));
  EXPECT_EQ(schedule.due(), TimePoint(1h + 100ms));
}

}  // namespace
}  // namespace prowl
