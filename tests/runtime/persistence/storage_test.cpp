#include <latch>
#include <thread>

#include <gmock/gmock.h>

#include "runtime/hosting.h"
#include "sim/snapshot.h"
#include "support/corpus.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Only a hang takes as long as it allows.
template <class Condition>
void await(Condition holds) {
  for (int i = 0; i < 100'000 && !holds(); ++i) std::this_thread::sleep_for(1ms);
  ASSERT_TRUE(holds());
}

FlakyStore::Plan refusing(const std::string& world) {
  return [world](std::span<const StoreWrite> writes) {
    const bool touches = std::ranges::find(writes, world, &StoreWrite::world) != writes.end();
    return touches ? Mishap::refusal : Mishap::none;
  };
}

class Stored : public testing::Test, public Site {
 protected:
  static WorldSpec spec(const std::string& id = "w", Clock clock = Clock::stepped) {
    return {.id = id,
            .map = {Drawing("......../......../........").spec},
            .clock = clock,
            .tick_rate = 200,
            .brains = {load("config/brains/hard.yaml")},
            .spawns = {{EntityId{1}, EntityKind::npc, {7, 2}, "hard"}, player(100)}};
  }

  void create(const std::string& id = "w", Clock clock = Clock::stepped) {
    must(runtime->create_world(spec(id, clock)));
  }

  void rewrite(const std::function<void(StoredWorld&)>& change) {
    StoredWorld stored = must(store->load("w"));
    change(stored);
    const StoreWrite write{StoreWrite::Kind::create, "w", stored.incarnation, stored.log,
                           stored.snapshot};
    must(store->commit({&write, 1}));
  }

  Tick tick_of(const std::string& id) { return world(id)->info().tick; }
};

TEST_F(Stored, RetriesGetTheirFirstOutcomeAfterACrashAndAfterACleanStop) {
  const std::string epoch = must(runtime->create_world(spec(), {"make"})).epoch;
  create("gone");
  must(runtime->delete_world("gone", {"drop"}));
  create("gone");
  const Inputs inputs = {player(101), player(100)};
  const Outcome outcome = must(send(inputs, "batch").get());
  const std::string refusal = message_of(send(paint({{0, 0}}, "lava"), "bad").get());
  const StepCommand command{1, {player(102)}, 7};
  const Stepped stepped = must(step(command).get());

  for (const auto end : {&Site::crash, &Site::stop}) {
    (this->*end)();
    start();
    EXPECT_NE(world()->epoch(), epoch);
    EXPECT_EQ(must(runtime->create_world(spec(), {"make"})).epoch, epoch);
    must(runtime->delete_world("gone", {"drop"}));
    EXPECT_TRUE(runtime->find("gone"));
    EXPECT_EQ(must(send(inputs, "batch").get()), outcome);
    EXPECT_EQ(message_of(send(Inputs(), "bad").get()), refusal);

    const Stepped again = must(step(command).get());
    EXPECT_EQ(again.outcome, stepped.outcome);
    EXPECT_EQ(again.frame->hash, stepped.frame->hash);
    EXPECT_EQ(again.frame->entered.size(), 4U);
    EXPECT_THAT(message_of(step({1, {}, 8}).get()), HasSubstr("with other inputs"));
    EXPECT_EQ(std::pair(tick_of("w"), world()->info().players), std::pair(1UL, 3UL));
  }
}

TEST_F(Stored, ALongStepThatIsRepeatedAfterARestartRunsNothingAndGivesAKeyframe) {
  create("w");
  const StepCommand command{1, {player(102)}, 7, 30};
  const Stepped stepped = must(step(command).get());
  EXPECT_EQ(stepped.earlier.size(), 29U);
  for (const auto end : {&Site::crash, &Site::stop}) {
    (this->*end)();
    start();
    const Stepped again = must(step(command).get());
    EXPECT_EQ(again.outcome, stepped.outcome);
    EXPECT_TRUE(again.frame->is_keyframe() && again.recap && again.earlier.empty());
    EXPECT_EQ(std::pair(tick_of("w"), again.frame->hash), std::pair(30UL, stepped.frame->hash));
  }
}

TEST_F(Stored, BrainsEditsAndPausesComeBack) {
  create("w", Clock::real_time);
  must(send(LoadBrain{must(compile_brain(load("config/brains/easy.yaml"), 200))}).get());
  must(send(paint({{3, 1}}, "wall")).get());
  must(send(SetTimer{.time_scale = 2}).get());
  const Tick paused_at = must(send(SetTimer{true}).get()).tick;
  crash();
  start();
  EXPECT_THAT(*world()->info().brains,
              testing::ElementsAre(testing::Key("easy"), testing::Key("hard")));
  EXPECT_FALSE(world()->view()->grid()->is_open({3, 1}));
  EXPECT_EQ(must(send(SetTimer{false}).get()).tick, paused_at);
  crash();
  start();
  EXPECT_EQ(world()->info().time_scale, 2);
  await([&] { return tick_of("w") > paused_at + 5; });
}

TEST_F(Stored, TheLogIsCutBySnapshotsAndACleanStopLeavesNone) {
  stop();
  options.snapshot_interval = 10;
  start();
  create();
  await([&] {
    return must(step().get()).frame->tick > 50 && must(store->load("w")).log.size() < 10;
  });
  const Tick tick = must(step().get()).frame->tick;
  stop();
  EXPECT_TRUE(must(store->load("w")).log.empty());
  start();
  EXPECT_EQ(tick_of("w"), tick);
}

TEST_F(Stored, OnlyAReplyWaitsForTheDiskAndNotTicksOrPositions) {
  create("w", Clock::real_time);
  std::latch disk(1);
  store->plan([&](auto) {
    disk.wait();
    return Mishap::none;
  });
  auto spawned = send(Inputs{player(101)});
  const Tick tick = must(send(Inputs{MovePlayer{EntityId{100}, {1, 1}}}).get()).tick;
  await([&] { return tick_of("w") > tick + 5; });
  EXPECT_EQ(spawned.wait_for(0s), std::future_status::timeout);
  disk.count_down();
  must(spawned.get());
  stop();
}

TEST_F(Stored, TicksThatNobodyWaitsForAreStoredToo) {
  create("w", Clock::real_time);
  await([&] { return !must(store->load("w")).log.empty(); });
  crash();
  start();
  EXPECT_GT(tick_of("w"), 0U);
}

TEST_F(Stored, AChangeThatCannotBeStoredIsUndoneAndOtherWorldsGoOn) {
  create();
  create("other");
  must(send(Inputs{player(101)}).get());
  const std::string epoch = world()->epoch();
  store->plan(refusing("w"));
  auto refused = send(paint({{3, 1}}, "wall"), "edit");
  must(step({}, "other").get());
  EXPECT_EQ(message_of(refused.get()), "the change could not be stored: the disk is full");

  const WorldInfo info = world()->info();
  EXPECT_NE(info.epoch, epoch);
  EXPECT_EQ(std::pair(info.revision, info.players), std::pair(1UL, 2UL));
  EXPECT_EQ(info.fault.value_or(Error()).code, Code::resource_exhausted);
  EXPECT_EQ(runtime->storage_stats().faulty_worlds, 1U);
  EXPECT_THAT(message_of(step().get()), HasSubstr("takes no change until it can be stored"));
  EXPECT_THAT(message_of(runtime->delete_world("w")), HasSubstr("the disk is full"));

  store->plan(refusing("new"));
  EXPECT_THAT(message_of(runtime->create_world(spec("new"), {"make"})),
              HasSubstr("the disk is full"));
  EXPECT_FALSE(runtime->describe("new"));
  await([&] { return !world()->info().fault; });
  EXPECT_EQ(must(send(paint({{3, 1}}, "wall"), "edit").get()).revision, 2U);
  store->plan(nullptr);
  must(runtime->create_world(spec("new"), {"make"}));
}

TEST_F(Stored, ARetryIsNotToldThatAStoredChangeFailed) {
  create();
  must(send(Inputs{player(101)}, "first").get());
  std::latch both_sent(1);
  store->plan([&](auto) {
    both_sent.wait();
    return Mishap::refusal;
  });
  auto other = send(Inputs{player(102)});
  auto retry = send(Inputs{player(101)}, "first");
  EXPECT_THAT(message_of(step({9}).get()), HasSubstr("the next is 1"));  // a refusal does not wait
  both_sent.count_down();
  EXPECT_EQ(other.get().error().code, Code::resource_exhausted);
  EXPECT_EQ(retry.get().error().code, Code::unavailable);
  EXPECT_TRUE(must(send(Inputs{player(101)}, "first").get()).rejections.empty());
  stop();
}

TEST_F(Stored, ARealTimeWorldTicksThroughAFullDiskAndIsWholeAfterwards) {
  create("w", Clock::real_time);
  const std::string epoch = world()->epoch();
  store->plan(refusing("w"));
  await([&] { return world()->info().fault.has_value(); });
  const Tick tick = must(send(Inputs{MovePlayer{EntityId{100}, {1, 1}}}).get()).tick;
  await([&] { return tick_of("w") > tick + 5; });
  store->plan(nullptr);
  await([&] { return !world()->info().fault; });
  EXPECT_EQ(world()->epoch(), epoch);

  const Tick paused_at = must(send(SetTimer{true}).get()).tick;
  crash();
  start();
  EXPECT_EQ(tick_of("w"), paused_at);
  EXPECT_EQ(must(world()->view()->cell_of(EntityId{100})), (Cell{1, 1}));
}

TEST_F(Stored, ADamagedWorldIsReportedKeptAndLeavesTheOthersRunning) {
  create();
  create("other");
  for (int i = 0; i < 3; ++i) must(step().get());
  crash();
  const StoredWorld whole = must(store->load("w"));
  const std::vector<std::pair<std::function<void(StoredWorld&)>, std::string>> damages = {
      {[](auto& stored) { stored.snapshot.bytes[200] ^= 1; },
       "its snapshot: its bytes have changed"},
      {[](auto& stored) { stored.log[1].bytes.pop_back(); }, "page 2 of its log: its bytes"},
      {[](auto& stored) { stored.log.erase(stored.log.begin()); }, "page 1 of its log is missing"}};
  for (const auto& [damage, report] : damages) {
    StoredWorld damaged = whole;
    damage(damaged);
    rewrite([&](StoredWorld& stored) { stored = damaged; });
    start();
    EXPECT_THAT(message_of(runtime->find("w")), HasSubstr("\"w\" cannot be restored: " + report));
    EXPECT_EQ(runtime->list("other", 1).at(0).fault.value_or(Error()).code, Code::data_loss);
    EXPECT_THAT(message_of(runtime->create_world(spec())), HasSubstr("already exists"));
    must(step({}, "other").get());
    stop();
    EXPECT_EQ(must(store->load("w")).log.size(), damaged.log.size());
  }
  start();
  must(runtime->delete_world("w"));
  create();
}

TEST_F(Stored, AWorldPastALoweredLimitWaitsInTheStore) {
  create();
  must(send(Inputs{player(101)}).get());
  crash();
  for (const std::size_t limit : {1, 2}) {
    options.max_entities = limit;
    start();
    EXPECT_THAT(message_of(runtime->find("w")), HasSubstr("max_entities"));
    stop();
  }
  options.max_entities = 3;
  start();
  EXPECT_EQ(world()->info().players, 2U);
}

// The log is of a world in which the NPC had left its cell, and in this one it has not.
TEST_F(Stored, AfterAnUpgradeEveryCommandAppliesThoughNpcsActOtherwise) {
  create();
  crash();
  for (const std::uint32_t version : {kSimulationVersion + 1, kSimulationVersion}) {
    const StoredWorld before = must(store->load("w"));
    rewrite([&](StoredWorld& stored) {
      const SavedWorld saved = must(unpack_world(stored.snapshot.bytes));
      saved.snapshot->simulation_version = version;
      stored.snapshot.bytes = must(pack(saved));
      const Inputs inputs = {Spawn{EntityId{2}, EntityKind::npc, {7, 2}, "hard"},
                             Veto{EntityId{1}, 0}, paint({{3, 1}}, "wall")};
      const std::vector page = {std::make_shared<const LogEntry>(inputs),
                                std::make_shared<const LogEntry>(Ticked{1, 12'345})};
      stored.log = {{1, pack(page)}};
    });
    start();
    const WorldInfo info = world()->info();
    EXPECT_EQ(std::tuple(info.tick, info.npcs, info.revision), std::tuple(1UL, 2UL, 2UL));
    await([&] { return must(store->load("w")).log.empty(); });
    stop();
    const SavedWorld saved = must(unpack_world(must(store->load("w")).snapshot.bytes));
    EXPECT_EQ(saved.snapshot->simulation_version, kSimulationVersion);
    rewrite([&](StoredWorld& stored) { stored = before; });
  }
}

TEST_F(Stored, RestoredWorldsShareTheirMap) {
  create();
  create("twin");
  stop();
  start();
  EXPECT_EQ(world()->view()->grid(), world("twin")->view()->grid());
}

}  // namespace
}  // namespace prowl
