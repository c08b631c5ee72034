#include "runtime/runtime.h"

#include <future>
#include <set>

#include <gmock/gmock.h>

#include "base/random.h"
#include "runtime/hosting.h"
#include "support/corpus.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using testing::HasSubstr;

class Hosting : public testing::Test {
 protected:
  void create(Clock clock, bool paused = false) {
    must(runtime.create_world({.id = "w",
                               .map = {Drawing("...#").spec},
                               .clock = clock,
                               .paused = paused,
                               .tick_rate = 500}));
    world = must(runtime.find("w"));
  }

  Result<Outcome> submit(const Command& command, const std::string& request_id = "") {
    return later<Outcome>([&](const auto& reply) { world->submit(command, {request_id}, reply); })
        .get();
  }

  Result<Stepped> step(Tick tick = 0, const Inputs& inputs = {}, std::uint64_t fingerprint = 0) {
    return later<Stepped>(
               [&](const auto& reply) { world->step({tick, inputs, fingerprint}, reply); })
        .get();
  }

  std::future<Result<Delivery>> after(const std::optional<Cursor>& cursor) {
    return later<Delivery>([&](const auto& reply) { world->next_frame(this, cursor, reply); });
  }

  std::pair<Tick, KeyframeReason> next_after(const std::optional<Cursor>& cursor) {
    const Delivery delivery = must(after(cursor).get());
    EXPECT_EQ(delivery.frame->is_keyframe(), delivery.reason != KeyframeReason::none);
    return {delivery.frame->tick, delivery.reason};
  }

  Delivery next_in_area(const std::optional<Cursor>& cursor) {
    return must(later<Delivery>([&](const auto& reply) {
                  world->next_frame(this, cursor, Rect(), reply);
                }).get());
  }

  Runtime runtime{{.workers = 3, .history_ticks = 8, .max_worlds = 2}};
  std::shared_ptr<HostedWorld> world;
};

TEST_F(Hosting, RepeatingTheLatestStepGivesTheSameFrame) {
  create(Clock::stepped);
  const Stepped first = must(step(1, {player(1)}));
  EXPECT_EQ(must(step(1, {player(1)})).frame, first.frame);
  EXPECT_EQ(message_of(step(1, {player(2)}, 2)), "tick: 1 has already run, with other inputs");
  EXPECT_EQ(message_of(step(3, {player(2)})), "tick: the next is 2, not 3");
  EXPECT_EQ(std::pair(world->info().tick, world->info().players), std::pair(1UL, 1UL));
  EXPECT_EQ(must(step()).frame->tick, 2U);
}

TEST_F(Hosting, OneBadInputFailsAlone) {
  create(Clock::stepped);
  const Outcome outcome = must(submit(Inputs{player(1), player(2, {3, 0}), player(3)}));
  ASSERT_EQ(outcome.rejections.size(), 1U);
  EXPECT_EQ(outcome.rejections[0].index, 1U);
  EXPECT_THAT(outcome.messages.at(0), HasSubstr("(3,0) is blocked"));
  EXPECT_EQ(world->info().players, 2U);
}

TEST_F(Hosting, ARetryGetsTheFirstOutcomeWhileItIsInTheWindow) {
  create(Clock::stepped);
  const GridEdit edit = paint({{0, 0}}, "wall");
  EXPECT_EQ(must(submit(edit, "first")).revision, 2U);
  for (std::size_t i = 1; i < kRequestWindow; ++i) must(submit(Inputs(), std::to_string(i)));
  EXPECT_EQ(must(submit(edit, "first")).revision, 2U);
  must(submit(Inputs(), "one more"));
  EXPECT_THAT(message_of(submit(edit, "first")), HasSubstr("too old to retry"));
  EXPECT_EQ(world->info().revision, 2U);
}

TEST_F(Hosting, AReaderResumesWhereItCanAndIsToldWhereItCannot) {
  using enum KeyframeReason;
  create(Clock::stepped);
  for (int i = 0; i < 20; ++i) must(step());
  EXPECT_EQ(next_after(std::nullopt), std::pair(20UL, initial));
  EXPECT_EQ(next_after(Cursor{world->epoch(), 12}), std::pair(13UL, none));
  EXPECT_EQ(next_after(Cursor{world->epoch(), 11}), std::pair(20UL, behind));
  EXPECT_EQ(next_after(Cursor{"other", 19}), std::pair(20UL, new_epoch));
  EXPECT_THAT(message_of(after(Cursor{world->epoch(), 21}).get()), HasSubstr("ahead of the world"));
}

TEST_F(Hosting, AKeyframeHoldsWhatArrivedSinceTheTick) {
  create(Clock::stepped);
  must(step());
  EXPECT_TRUE(must(after(std::nullopt).get()).frame->entered.empty());
  must(submit(Inputs{player(1)}));
  EXPECT_EQ(must(after(std::nullopt).get()).frame->entered.size(), 1U);
}

TEST_F(Hosting, AReaderWithAnAreaResumesWhileTheIndexLingersAndThenStartsItAgain) {
  create(Clock::stepped);
  EXPECT_EQ(next_in_area(std::nullopt).reason, KeyframeReason::initial);
  for (int i = 0; i < 8; ++i) must(step());
  EXPECT_EQ(next_in_area(Cursor{world->epoch(), 0, Rect()}).frame->tick, 1U);

  // Nobody asks for longer than the history, so the ticks from 17 are never indexed.
  for (int i = 0; i < 12; ++i) must(step());
  const Delivery late = next_in_area(Cursor{world->epoch(), 15, Rect()});
  EXPECT_EQ(std::pair(late.frame->tick, late.reason), std::pair(20UL, KeyframeReason::behind));
  must(step());
  EXPECT_EQ(next_in_area(Cursor{world->epoch(), 20, Rect()}).reason, KeyframeReason::none);
}

TEST_F(Hosting, AViewHasEveryCellAsOfTheLatestCommandAndNeverChanges) {
  create(Clock::stepped);
  Random random(1);
  std::vector<std::pair<std::shared_ptr<const WorldView>, FramePtr>> moments;
  for (int i = 0; i < 400; ++i) {
    const std::uint64_t id = random.below(4);
    const Cell cell{static_cast<int>(random.below(4)), 0};
    const Inputs choices = {player(id, cell), Remove{EntityId{id}}, MovePlayer{EntityId{id}, cell},
                            MovePlayer{EntityId{id}, {}, 0, Vec2{cell.x + 0.75, 0.5}}};
    const Inputs inputs = {choices[random.below(choices.size())]};
    i % 20 == 0 ? void(must(step(0, inputs))) : void(must(submit(inputs)));
    moments.emplace_back(world->view(), must(after(std::nullopt).get()).frame);
  }
  for (const auto& [view, keyframe] : moments) {
    std::size_t found = 0;
    for (std::uint64_t id = 0; id < 4; ++id) found += view->cell_of(EntityId{id}) ? 1 : 0;
    ASSERT_EQ(found, keyframe->entered.size());
    for (const EntityState& entity : keyframe->entered) {
      ASSERT_EQ(must(view->cell_of(entity.id)), entity.cell);
    }
  }
}

TEST_F(Hosting, ARealTimeWorldTicksUntilPausedAndCanThenBeStepped) {
  create(Clock::real_time, true);
  auto first = after(Cursor{world->epoch(), 0});
  EXPECT_EQ(must(submit(SetTimer{false})).tick, 0U);
  EXPECT_EQ(must(first.get()).frame->tick, 1U);
  EXPECT_THAT(message_of(step()), HasSubstr("pause it"));
  const Tick paused_at = must(submit(SetTimer{true})).tick;

  // A slower world's first tick shows that several of this one's periods have passed.
  must(runtime.create_world({.id = "clock", .map = {Drawing(".").spec}, .tick_rate = 100}));
  const auto clock = must(runtime.find("clock"));
  must(later<Delivery>([&](const auto& reply) {
         clock->next_frame(this, Cursor{clock->epoch(), 0}, reply);
       }).get());
  EXPECT_EQ(must(step()).frame->tick, paused_at + 1);
}

TEST_F(Hosting, DeletionEndsReadersAndTheNameComesBackWithANewEpoch) {
  create(Clock::stepped);
  const std::string epoch = world->epoch();
  auto waiting = after(Cursor{epoch, 0});
  must(runtime.delete_world("w", {"once"}));
  EXPECT_EQ(waiting.get().error().code, Code::not_found);
  EXPECT_EQ(step().error().code, Code::not_found);
  create(Clock::stepped);
  EXPECT_NE(world->epoch(), epoch);
  must(runtime.delete_world("w", {"once"}));
  EXPECT_TRUE(runtime.find("w"));
}

TEST_F(Hosting, CreationIsAllOrNothingAndWithinTheLimit) {
  WorldSpec spec{.id = "a", .map = {Drawing(".#").spec}, .spawns = {player(1), player(2, {1, 0})}};
  EXPECT_THAT(message_of(runtime.create_world(spec)),
              HasSubstr("spawns[1]: cell: (1,0) is blocked"));
  EXPECT_TRUE(runtime.list("", 9).empty());
  spec.spawns = {player(1)};
  const std::string epoch = must(runtime.create_world(spec, {"id"})).epoch;
  EXPECT_EQ(must(runtime.create_world(spec, {"id"})).epoch, epoch);
  EXPECT_EQ(runtime.create_world(spec).error().code, Code::already_exists);
  create(Clock::stepped);
  spec.id = "b";
  EXPECT_THAT(message_of(runtime.create_world(spec)), HasSubstr("max_worlds"));
}

TEST_F(Hosting, WorldsShareAMapUntilOneEditsIt) {
  create(Clock::stepped);
  const Grid* shared = world->view()->grid().get();
  must(submit(paint({{0, 0}}, "wall")));
  must(runtime.create_world({.id = "twin", .map = {Drawing("...#").spec}}));
  EXPECT_EQ(must(runtime.find("twin"))->view()->grid().get(), shared);
  EXPECT_TRUE(shared->is_open({0, 0}));
  EXPECT_FALSE(world->view()->grid()->is_open({0, 0}));
}

TEST(Workers, ACrowdGivesTheSameHashOnAnyNumberOfThem) {
  WorldSpec spec{.id = "w",
                 .map = {{.bounds = {{}, 100, 100}, .cells = std::vector<TerrainId>(10'000)}},
                 .clock = Clock::stepped,
                 .brains = {load("config/brains/hard.yaml")},
                 .spawns = {player(0, {50, 99})}};
  for (int i = 1; i <= 5'000; ++i) {
    spec.spawns.push_back({EntityId(i), EntityKind::npc, {i % 100, i / 100}, "hard"});
  }
  std::set<std::uint64_t> hashes;
  for (const int workers : {1, 2, 8}) {
    Runtime runtime({.workers = workers});
    must(runtime.create_world(spec));
    const auto world = must(runtime.find("w"));
    for (int tick = 1; tick < 25; ++tick) world->step({}, [](const auto&) {});
    hashes.insert(
        must(later<Stepped>([&](const auto& reply) { world->step({}, reply); }).get()).frame->hash);
  }
  EXPECT_EQ(hashes.size(), 1U);
}

}  // namespace
}  // namespace prowl
