#include "runtime/rewind/past.h"

#include <gmock/gmock.h>

#include "runtime/rewind/replayer.h"
#include "sim/stage.h"
#include "store/busy_world.h"
#include "support/property.h"
#include "support/results.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Caches no_caches() {
  const auto nothing = [] { return std::size_t{0}; };
  return {nothing, nothing, nothing, nothing};
}

/// A world that keeps its past, with no host. Its ticks are said to take as long as a test likes.
class Keeper {
 public:
  Keeper(World kept, const RuntimeOptions& options)
      : world(std::move(kept)), capacity(options, no_caches()), past(options, capacity) {
    past.begin(world, acts_, serial);
  }

  void give(const Input& input) {
    if (world.apply(input)) past.add(input);
  }
  void run(int ticks, Past::Duration each = 1h) {
    for (; ticks > 0; --ticks) {
      acts_.note(world.tick(serial));
      past.add_tick(world, acts_, serial, each);
    }
  }

  SerialFor serial;
  World world;
  Capacity capacity;
  Past past;

 private:
  Acts acts_;
};

/// At 10 ticks a second.
World wanderer_and_player() {
  Stage stage("N...../....../.....P");
  stage.player('P');
  stage.npc('N', "wander");
  return std::move(stage.world);
}

const World& seek(Replayer& replayer, const Reel& reel, Tick tick) {
  while (!replayer.is_at(tick)) must(replayer.step_toward(reel, tick));
  return replayer.world();
}

TEST(KeptPast, HasEveryTickOfItsTimeFromAtMostThreeSnapshots) {
  for_all(4, [](Random& random, int size) {
    Keeper keeper(busy_world(random, size / 4, one_in(random, 2)), {.rewind = 1s});
    const auto span = static_cast<Tick>(keeper.world.settings().tick_rate);
    Replayer replayer(keeper.serial, keeper.capacity, SIZE_MAX);
    std::vector<std::string> told = {text_of(keeper.world)};
    for (Tick now = 1; now <= 50; ++now) {
      for (int i = between(random, 0, 4); i > 0; --i)
        keeper.give(random_input(random, keeper.world));
      keeper.run(1);
      told.push_back(text_of(keeper.world));
      const Reel reel = must(keeper.past.reel());
      ASSERT_EQ(reel.ticks.first, now - std::min(now, span));
      ASSERT_EQ(reel.ticks.last, now);
      ASSERT_LE(reel.checkpoints.size(), 3U);
      if (!one_in(random, 3)) continue;
      const Tick tick = reel.earliest() + random.below(now - reel.earliest() + 1);
      ASSERT_EQ(text_of(seek(replayer, reel, tick)), told[tick]) << tick << " at " << now;
    }
  });
}

TEST(KeptPast, AQuietWorldTakesNoSnapshotUntilItsTapeIsAsLargeAsOne) {
  Keeper keeper(wanderer_and_player(), {.rewind = 1s});
  keeper.run(40, 0s);
  EXPECT_EQ(must(keeper.past.reel()).checkpoints.size(), 1U);
  EXPECT_EQ(must(keeper.past.reel()).earliest(), 0U);
  keeper.run(5'000, 0s);
  EXPECT_GT(must(keeper.past.reel()).earliest(), 1'000U);
  EXPECT_LT(keeper.past.bytes(), 100'000U);
}

TEST(KeptPast, AFasterWorldKeepsAsManyMoreTicks) {
  Keeper keeper(wanderer_and_player(), {.rewind = 1s});
  keeper.past.set_time_scale(4);
  keeper.run(100);
  EXPECT_EQ(must(keeper.past.ticks()).first, 60U);
}

TEST(KeptPast, AFloodOfInputsShortensItAndNeverPassesTheLimit) {
  constexpr std::size_t kLimit = 400'000;
  Keeper keeper(wanderer_and_player(), {.max_rewind_memory = kLimit});
  for (int tick = 0; tick < 100; ++tick) {
    for (int i = 0; i < 200; ++i) keeper.give(MovePlayer{kPlayer, {i % 6, 2}});
    keeper.run(1, 0s);
    ASSERT_LE(keeper.past.bytes(), kLimit);
  }
  const Reel reel = must(keeper.past.reel());
  EXPECT_THAT(reel.ticks.first, testing::AllOf(testing::Gt(50U), testing::Lt(90U)));
  EXPECT_THAT(message_of(reel.check_has(10)), HasSubstr("tick: 10 is no longer kept"));
  Replayer replayer(keeper.serial, keeper.capacity, kLimit);
  EXPECT_EQ(seek(replayer, reel, 100).latest_hash(), keeper.world.latest_hash());

  // With no tick between them, there is no later snapshot to go on from.
  for (int i = 0; i < 20'000; ++i) keeper.give(MovePlayer{kPlayer, {i % 6, 2}});
  EXPECT_THAT(message_of(keeper.past.reel()), HasSubstr("(max_rewind_memory)"));
  keeper.run(20);
  EXPECT_EQ(must(keeper.past.ticks()).last, 120U);
}

TEST(KeptPast, SaysWhyItIsEmptyAndStartsAgainAfterItWasShed) {
  Keeper off(wanderer_and_player(), {.rewind = 0s});
  off.run(30);
  EXPECT_THAT(message_of(off.past.ticks()), HasSubstr("`rewind` is off"));
  EXPECT_EQ(off.past.bytes(), 0U);

  Keeper large(wanderer_and_player(), {.max_rewind_memory = 1'000});
  large.run(30);
  EXPECT_THAT(message_of(large.past.ticks()), HasSubstr("(max_rewind_memory)"));

  Keeper shed(wanderer_and_player(), {});
  shed.run(30);
  const std::size_t bytes = shed.past.bytes();
  EXPECT_EQ(shed.past.shed(), bytes);
  EXPECT_THAT(message_of(shed.past.ticks()), HasSubstr("(max_memory)"));
  shed.run(5);
  EXPECT_EQ(must(shed.past.ticks()).first, 31U);
}

TEST(Replaying, ScrubbingBackRunsAFewTicksForEachAndNotAllSinceTheSnapshot) {
  Keeper keeper(wanderer_and_player(), {.rewind = 1h});
  keeper.run(600);
  const Reel reel = must(keeper.past.reel());
  Replayer replayer(keeper.serial, keeper.capacity, SIZE_MAX);
  for (Tick tick = 600; tick > 0; --tick) seek(replayer, reel, tick);
  EXPECT_LT(replayer.ticks_run(), 12 * 600U);  // from the snapshot, it would be 300 for each

  const std::uint64_t before = replayer.ticks_run();
  for (Tick tick = 1; tick <= 600; ++tick) seek(replayer, reel, tick);
  EXPECT_LT(replayer.ticks_run() - before, 600U);
}

TEST(Replaying, ItsOwnSnapshotsStayWithinTheirLimit) {
  constexpr std::size_t kLimit = 60'000;
  Keeper keeper(wanderer_and_player(), {.rewind = 1h});
  keeper.run(400);
  const Reel reel = must(keeper.past.reel());
  Replayer replayer(keeper.serial, keeper.capacity, kLimit);
  seek(replayer, reel, 0);
  const std::size_t of_world = replayer.bytes();
  for (Tick tick = 1; tick <= 400; ++tick) seek(replayer, reel, tick);
  EXPECT_THAT(replayer.bytes() - of_world,
              testing::AllOf(testing::Gt(kLimit / 2), testing::Le(kLimit)));
}

TEST(Replaying, ATickThatComesOutOtherwiseIsAnErrorAndNeverAWrongAnswer) {
  Keeper keeper(wanderer_and_player(), {});
  keeper.run(2);
  must(keeper.world.apply(SetHealth{kNpc, 5}));  // which the past is not told of
  keeper.run(2);
  const Reel reel = must(keeper.past.reel());
  Replayer replayer(keeper.serial, keeper.capacity, SIZE_MAX);
  seek(replayer, reel, 2);
  EXPECT_THAT(message_of(replayer.step_toward(reel, 3)), HasSubstr("went wrong by tick 3"));
  EXPECT_FALSE(replayer.is_at(3));
}

}  // namespace
}  // namespace prowl
