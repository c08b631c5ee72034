// The tick runs only those who are due. That must come to the same as running everybody.
#include <gtest/gtest.h>

#include "store/busy_world.h"
#include "support/property.h"

namespace prowl {
namespace {

void expect_same_as_plain_tick(Random& random, int size, bool is_continuous) {
  Random same = random;
  World world = busy_world(random, size, is_continuous);
  World plain = busy_world(same, size, is_continuous);
  SerialFor serial;
  // Long gaps between inputs let NPCs fall asleep.
  const int gap = between(random, 1, 12);
  for (int tick = 0; tick < 150; ++tick) {
    for (int count = one_in(random, gap) ? between(random, 1, 4) : 0; count > 0; --count) {
      const Input input = random_input(random, world);
      ASSERT_EQ(world.apply(input).ok(), plain.apply(input).ok());
    }
    if (one_in(random, 60)) {
      const File brain = random_brain(random);
      for (World* each : {&world, &plain}) load_source(*each, brain);
    }
    plain.wake_everybody();
    const Frame& frame = world.tick(serial);
    const Frame& expected = plain.tick(serial);
    if (frame.hash != expected.hash) {
      ASSERT_EQ(text_of(world), text_of(plain)) << "tick " << frame.tick;
    }
    ASSERT_EQ(text_of(frame), text_of(expected));
  }
}

TEST(ScheduledTick, GivesTheFramesOfAPlainOneOnTiles) {
  for_all(40, [](Random& random, int size) { expect_same_as_plain_tick(random, 2 * size, false); });
}

TEST(ScheduledTick, GivesTheFramesOfAPlainOneInAContinuousWorld) {
  for_all(30, [](Random& random, int size) { expect_same_as_plain_tick(random, 2 * size, true); });
}

}  // namespace
}  // namespace prowl
