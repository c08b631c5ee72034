#include <atomic>

#include <gtest/gtest.h>

#include "runtime/threads/executors.h"
#include "scenario/files.h"
#include "sim/snapshot.h"
#include "sim/spatial/plane.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kSide = 200;

/// It is large enough for every part of the tick to be shared among threads.
World throng_world(bool is_continuous) {
  const std::string text = fmt::format(R"(
map: {{generate: rooms, width: {0}, height: {0}, room: 48}}
continuous: {1}
brains: [brains/harrier.yaml, brains/deer.yaml, sleeper.yaml]
npcs:
  - {{id: 1, brain: harrier, count: 2000}}
  - {{id: 3001, brain: deer, count: 1500}}
  - {{id: 5001, brain: sleeper, count: 1500}}
  - {{id: 7001, brain: harrier, count: 40, size: 3}}
players: [{{id: 9001, count: 6, speed: 6, roam: 60}}]
)",
                                       kSide, is_continuous);
  return must(make_world(must(load_scenario("", [&](const std::string& path) {
    if (path != "sleeper.yaml") return path.empty() ? Result(text) : read_shipped(path);
    return Result<std::string>(
        "{name: sleeper, senses: {sight: 8, dormant_beyond: 12}, behavior: {reactive_selector: "
        "[dodge, chase, {wait: 2s}]}}");
  }))));
}

/// A door, a link, a zone, a removal and a spawn.
std::vector<Input> inputs_for(Tick tick) {
  Random random(tick);
  const auto anywhere = [&] {
    const auto x = static_cast<int>(random.below(kSide));
    return Cell{x, static_cast<int>(random.below(kSide))};
  };
  const EntityId id{1 + random.below(6'000)};
  return {GridEdit{.paints = {{Rect{anywhere()}, tick % 2 == 0 ? "wall" : "floor"}}},
          GridEdit{.links = {{fmt::format("l{}", tick % 8), anywhere(), anywhere(), 1}}},
          Hazard{tick % 4, Circle{middle_of(anywhere()), 9}, 10}, Remove{id},
          Spawn{id, EntityKind::npc, anywhere(), "deer"}};
}

void expect_same_on_any_workers(bool is_continuous) {
  World plain = throng_world(is_continuous);
  World shared = throng_world(is_continuous);
  SerialFor serial;
  std::array<Pool, 3> pools = {Pool(1), Pool(2), Pool(8)};
  std::size_t moves = 0;
  for (Tick tick = 0; tick < 45; ++tick) {
    Pool& pool = pools[tick % pools.size()];
    for (const Input& input : inputs_for(tick))
      ASSERT_EQ(plain.apply(input).ok(), shared.apply(input).ok());
    if (tick % 20 == 19) shared = must(World::restore(shared.snapshot(pool), 10'000));
    plain.wake_everybody();
    const Frame& expected = plain.tick(serial);
    const Frame& frame = shared.tick(pool);
    ASSERT_EQ(frame.hash, expected.hash) << "tick " << frame.tick;
    ASSERT_TRUE(std::ranges::equal(frame.moves, expected.moves, {}, &Move::id, &Move::id));
    ASSERT_TRUE(std::ranges::equal(frame.events, expected.events, {}, &Event::id, &Event::id));
    ASSERT_EQ(frame.stopped, expected.stopped);
    moves += frame.moves.size();
  }
  EXPECT_EQ(shared.latest_hash(), shared.hash(serial));
  EXPECT_GT(moves, 20'000U);
}

TEST(Workers, FramesAreThoseOfAPlainTickOnAnyNumberAndAfterARestore) {
  expect_same_on_any_workers(false);
}

TEST(Workers, TheSameHoldsInAContinuousWorld) { expect_same_on_any_workers(true); }

TEST(Workers, ALoopInsideThePoolCoversEachItemOnce) {
  std::vector<std::atomic<int>> visits(1'000);
  Pool pool(2);
  for (int task = 0; task < 8; ++task) {
    pool.post([&] {
      pool.run(visits.size(), 7, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) ++visits[i];
      });
    });
  }
  pool.join();
  for (const auto& count : visits) ASSERT_EQ(count, 8);
}

}  // namespace
}  // namespace prowl
