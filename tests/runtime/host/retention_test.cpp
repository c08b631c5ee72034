// What the runtime remembers, for how long, and in how much memory.
#include <gmock/gmock.h>

#include "runtime/hosting.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(SpentRequests, EachIsKnownForTenMinutesHoweverManyFollowAndThenForgotten) {
  SpentRequests spent;
  const auto time_of = [](int i) { return TimePoint() + (i * 100ms); };
  constexpr int kCount = 9'000;
  for (int i = 0; i < kCount; ++i) spent.add(scramble(i), time_of(i));
  const TimePoint now = time_of(kCount);
  SpentRequests restored;
  restored.restore(spent.save(now), now + 5h);
  for (int i = 0; i < kCount + 10; ++i) {
    const auto age = now - time_of(i);
    if (age > 10min && age <= 11min) continue;
    const bool is_known = i < kCount && age <= 10min;
    ASSERT_EQ(spent.contains(scramble(i), now), is_known) << i;
    ASSERT_EQ(restored.contains(scramble(i), now + 5h), is_known) << i;
  }
  EXPECT_LT(spent.save(now).size(), 100U);
  EXPECT_EQ(spent.count(now + 12min), 0U);
}

TEST(HeldFrames, SharedBytesCountOnceAndOnlyThoseThatStallAreCutOff) {
  HeldFrames frames(100);
  const std::array<char, 4> blocks{};
  std::vector<int> cut;
  const auto hold = [&](int reader, int block, TimePoint::duration at) {
    return frames.hold(
        {{&blocks.at(block), 80}}, [&cut, reader] { cut.push_back(reader); }, TimePoint() + at);
  };
  const auto first = hold(1, 0, 0s);
  const auto second = hold(2, 0, 5s);
  const auto third = hold(3, 1, 10s);
  EXPECT_THAT(cut, ElementsAre());

  frames.note_progress(first, TimePoint() + 10s);
  auto fourth = hold(4, 2, 10s);
  EXPECT_THAT(cut, ElementsAre(2));
  EXPECT_EQ(hold(5, 3, 10s), nullptr);
  EXPECT_NE(hold(6, 2, 10s), nullptr);
  fourth.reset();
  EXPECT_NE(hold(5, 3, 10s), nullptr);
}

class Retention : public testing::Test, public Site {
 protected:
  Retention() {
    const File brain{"b.yaml", "{name: b, behavior: {act: {name: hit, takes: 1 tick}}}"};
    must(runtime->create_world({.id = "w",
                                .map = {Drawing("....").spec},
                                .clock = Clock::stepped,
                                .brains = {brain},
                                .spawns = {{EntityId{1}, EntityKind::npc, {}, "b"}}}));
  }
};

TEST_F(Retention, ACleanStopKeepsTheEpochForOneStartOnly) {
  const std::string epoch = world()->epoch();
  for (int i = 0; i < 2; ++i) {
    stop();
    start();
    EXPECT_EQ(world()->epoch(), epoch);
  }
  crash();
  start();
  EXPECT_NE(world()->epoch(), epoch);
}

TEST_F(Retention, TheEpochIsNotKeptIfACrashCouldBringItBack) {
  const std::string epoch = world()->epoch();
  stop();
  store->plan([](auto) { return Mishap::refusal; });
  must(runtime.emplace(options).recover());
  EXPECT_NE(world()->epoch(), epoch);
}

TEST_F(Retention, ARequestPastTheWindowIsRefusedAfterACrashAndAfterACleanStop) {
  must(send(Inputs{player(7)}, "first").get());
  std::future<Result<Outcome>> last;
  for (std::size_t i = 0; i < kRequestWindow; ++i) last = send(Inputs(), std::to_string(i));
  must(last.get());
  for (const auto end : {&Site::crash, &Site::stop}) {
    (this->*end)();
    start();
    EXPECT_THAT(message_of(send(Inputs{player(7)}, "first").get()), HasSubstr("too old"));
  }
}

TEST(EventLog, PastItsBytesItOwnsUpToTheOldestTicks) {
  const World world(std::make_shared<const Grid>(must(Grid::create(Drawing(".").spec))), {});
  EventLog log({.epoch = "e", .first_kept = 1}, 0);
  Frame frame;
  for (std::uint64_t id = 1; id <= 1'000; ++id) {
    frame.events.push_back(
        {EntityId{id * 5}, EventKind::act_started, {150, 190}, "hit", EntityId{9'000 - id}});
  }
  for (frame.tick = 1; frame.tick <= 20; ++frame.tick) log.add(frame, world, 100, 105'000);
  const Recap recap = log.recap({"e", 2}, 20);
  ASSERT_TRUE(recap.lost);
  EXPECT_EQ(recap.lost->first, 3U);
  EXPECT_GE(recap.pages.size(), 10U) << "an event takes over ten bytes";
  EXPECT_EQ(recap.lost->last + recap.pages.size(), 20U);
}

TEST(EventLog, AWorldPastItsBacklogKeepsItsEvents) {
  World world(std::make_shared<const Grid>(must(Grid::create(Drawing("..").spec))), {});
  must(world.load_brain(
      must(compile_brain({"b.yaml", "{name: b, behavior: {act: {name: hum, takes: 9s}}}"}, 20))));
  must(world.apply(Spawn{EntityId{1}, EntityKind::npc, {}, "b"}));
  SerialFor serial;
  world.tick(serial);
  must(world.apply(Remove{EntityId{1}}));
  const GridEdit edit{.paints = std::vector<Paint>(9'999, {Rect(), "floor"})};
  for (std::size_t i = 0; i <= kMaxBacklog / 10'000; ++i) must(world.apply(edit));
  const Frame& frame = world.tick(serial);
  ASSERT_TRUE(frame.is_keyframe());
  ASSERT_EQ(frame.events.size(), 1U);
  EXPECT_EQ(frame.events[0].kind, EventKind::act_halted);
}

}  // namespace
}  // namespace prowl
