#include <gtest/gtest.h>

#include "sim/continuous/meadow.h"

namespace prowl {
namespace {

/// How long an evader lasts in an empty arena against as fast a chaser, over a few starts. One with
/// terrains of its own always goes by a field.
int ticks_until_caught(const Topology& topology, bool is_continuous, bool by_field) {
  constexpr int kMostTicks = 300;
  int total = 0;
  for (const Cell offset : {Cell{6, 0}, Cell{4, 4}, Cell{-5, 2}, Cell{1, -6}}) {
    Meadow meadow(open_ground(40, 40, topology),
                  {.seed = 1, .tick_rate = 20, .continuous = is_continuous});
    const Mover mover = by_field ? Mover{{{"floor", 1}}} : Mover();
    const Yard::Body chaser = meadow.put({.cell = Cell{20, 20} + offset});
    const Yard::Body evader = meadow.put({.cell = {20, 20}, .mover = mover});
    meadow.chase(chaser, evader);
    meadow.evade(evader, chaser);
    total += meadow.ticks_to_arrive(chaser, kMostTicks).value_or(kMostTicks);
  }
  return total;
}

TEST(StraightWays, AnEvaderInTheOpenLastsAboutAsLongAsOneThatGoesByAField) {
  for (const auto& [shape, is_continuous] :
       {std::pair(Shape::square, false), std::pair(Shape::square, true),
        std::pair(Shape::hex, false), std::pair(Shape::staggered, false)}) {
    EXPECT_GE(ticks_until_caught(Topology(shape), is_continuous, false),
              0.9 * ticks_until_caught(Topology(shape), is_continuous, true))
        << static_cast<int>(shape) << is_continuous;
  }
}

}  // namespace
}  // namespace prowl
