#include <thread>

#include <gmock/gmock.h>

#include "maps/text_map.h"
#include "path/pathfinder.h"
#include "runtime/hosting.h"
#include "scenario/rooms.h"
#include "support/drawing.h"
#include "support/property.h"
#include "support/random_grids.h"
#include "support/scrape.h"

namespace prowl {
namespace {

using namespace std::chrono_literals;

struct Builds final : Monitor {
  void note_index(bool is_built, Seconds /*cpu_time*/) override { ++(is_built ? built : given_up); }

  std::atomic<int> built = 0;
  std::atomic<int> given_up = 0;
};

class Indexing : public testing::Test {
 protected:
  void start(RuntimeOptions options) {
    options.workers = 2;
    options.monitor = &builds;
    runtime.emplace(options);
    create("w");
  }

  void create(const std::string& id, int side = 80) {
    const GridSpec rooms = must(read_text_map({"rooms.txt", draw_rooms({side, side})}));
    must(runtime->create_world({.id = id, .map = {rooms}, .clock = Clock::stepped}));
  }

  void edit(const GridEdit& change) {
    must(later<Outcome>([&](const auto& reply) {
           must(runtime->find("w"))->submit(change, {}, reply);
         }).get());
  }

  Algorithm ask(const std::string& id = "w", const Mover& mover = {}) {
    const auto view = must(runtime->find(id))->view();
    return must(view->find_path(pathfinder,
                                {.start = {1, 1}, .goals = {{{71, 71}}}, .mover = mover}))
        .algorithm;
  }

  void await_index() {
    eventually([&] { return ask() == Algorithm::index; });
  }

  Builds builds;
  std::optional<Runtime> runtime;
  Pathfinder pathfinder;
};

TEST_F(Indexing, WorldsOfOneMapShareAnIndexUntilTheLastIsGone) {
  start({});
  await_index();
  const std::size_t bytes = runtime->index_bytes();
  EXPECT_GT(bytes, 0U);
  create("twin");
  ask("twin");
  EXPECT_EQ(ask("twin"), Algorithm::index);
  EXPECT_EQ(std::pair(builds.built.load(), runtime->index_bytes()), std::pair(1, bytes));

  must(runtime->delete_world("w"));
  EXPECT_EQ(ask("twin"), Algorithm::index);
  must(runtime->delete_world("twin"));
  eventually([&] { return runtime->index_bytes() == 0; });
}

TEST_F(Indexing, AMapThatKeepsChangingIsNotIndexedAgain) {
  start({.index_delay = 1h});
  await_index();
  for (int x = 1; x < 80; ++x) {
    edit(paint({{x, 16}}, "floor"));
    ask();
  }
  EXPECT_EQ(ask(), Algorithm::jps);
  // Builds take turns, so once this one is done, any that was due has been.
  create("other", 90);
  eventually([&] { return ask("other") == Algorithm::index; });
  EXPECT_EQ(builds.built, 2);
}

TEST_F(Indexing, AMapThatIsLeftAloneIs) {
  start({.index_delay = 1ms});
  await_index();
  edit({.paints = {{{{0, 16}, 80, 1}, "floor"}}});
  await_index();
  EXPECT_EQ(builds.built, 2);
}

TEST_F(Indexing, DoorsThatNeverRestNeedNoMoreBuildsOnceTheyAreKnown) {
  start({.index_delay = 1ms});
  const auto door = [](int i) { return Cell{3 + (3 * (i % 20)), 40}; };
  for (int i = 0; i < 20; i += 2) edit(paint({door(i)}, "wall"));
  await_index();
  int toggles = 0;
  const auto toggle = [&] {
    const bool opens = (toggles + (toggles / 20)) % 2 == 0;
    edit(paint({door(toggles++)}, opens ? "floor" : "wall"));
    return ask();
  };
  int in_a_row = 0;
  eventually([&] {
    in_a_row = toggle() == Algorithm::index ? in_a_row + 1 : 0;
    return in_a_row >= 200;
  });
  const int built = builds.built;
  for (int i = 0; i < 400; ++i) ASSERT_EQ(toggle(), Algorithm::index);
  EXPECT_EQ(builds.built, built);
}

TEST_F(Indexing, AGateTooLargeToLeaveOpenGetsAnIndexEitherWay) {
  start({.index_delay = 1ms});
  for (const char* terrain : {"wall", "floor", "wall", "floor"}) {
    edit({.paints = {{{{20, 36}, 40, 10}, terrain}}});
    await_index();
  }
  EXPECT_GE(builds.built, 3);
}

TEST_F(Indexing, AMoverHasItsOwnForAsLongAsItIsAskedAbout) {
  start({.layer_lifetime = 300ms});
  await_index();
  const std::size_t for_feet = runtime->index_bytes();
  eventually([&] { return ask("w", {.terrains = {{"wall", 50}}}) == Algorithm::index; });
  EXPECT_GT(runtime->index_bytes(), for_feet);
  eventually([&] { return runtime->index_bytes() == for_feet; });
  EXPECT_EQ(ask(), Algorithm::index);
}

TEST_F(Indexing, PastItsBudgetItGivesUpOnce) {
  for (const RuntimeOptions& options :
       {RuntimeOptions{.max_index_memory = 1'000, .index_delay = 0ms},
        RuntimeOptions{.max_index_time = 0s, .index_delay = 0ms}}) {
    builds.given_up = 0;
    start(options);
    eventually([&] { return ask() == Algorithm::jps && builds.given_up > 0; });
    for (int i = 0; i < 2'000; ++i) ASSERT_EQ(ask(), Algorithm::jps);
    EXPECT_EQ(std::tuple(builds.built.load(), builds.given_up.load(), runtime->index_bytes()),
              std::tuple(0, 1, 0U));
  }
}

TEST_F(Indexing, EveryAnswerEqualsDijkstrasOnItsRevisionThroughEditsAndBuilds) {
  start({.index_delay = 0ms});
  std::atomic<int> indexed = 0;
  std::atomic<int> searched = 0;
  const auto keep_asking = [&](const std::stop_token& stop, std::uint64_t seed) {
    Random random(seed);
    Pathfinder own;
    while (!stop.stop_requested()) {
      const auto view = must(runtime->find("w"))->view();
      const Grid& grid = *view->grid();
      PathQuery query{random_open_cell(random, grid), {{random_open_cell(random, grid)}}};
      const Path path = must(view->find_path(own, query));
      query.algorithm = Algorithm::dijkstra;
      const Path expected = must(own.find(grid, query));
      EXPECT_EQ(std::pair(path.status, path.cost), std::pair(expected.status, expected.cost))
          << "revision " << grid.revision() << ", " << query.start << " to " << query.goals[0].cell;
      ++(path.algorithm == Algorithm::index ? indexed : searched);
      std::this_thread::sleep_for(100us);  // which leaves the index's thread some time
    }
  };
  const std::jthread first(keep_asking, 1);
  const std::jthread second(keep_asking, 2);

  // Each round has a burst of edits that race with the builds, and then waits for an index.
  int round = 0;
  for_all(6, [&](Random& random, int) {
    const bool has_weights = ++round % 3 == 0;
    const Rect bounds{{}, 80, 80};
    for (int edits = 0; edits < 25; ++edits) {
      const Cell cell = random_cell(random, bounds);
      const char* const ground = has_weights ? "floor5" : "floor";
      edit(paint({cell}, edits < 10 || one_in(random, 2) ? "wall" : ground));
      const int asked = indexed + searched;
      eventually([&] { return indexed + searched > asked + 2; });
    }
    edit({.paints = {{{{0, between(random, 0, 79)}, 80, 1}, "floor"}}});
    const int before = indexed;
    eventually([&] { return indexed > before + 10; });
    if (has_weights) edit({.terrains = {{.name = "floor5", .cost = 1}}});
  });
  EXPECT_GT(builds.built, 3);
  EXPECT_GT(searched, 20);
}

}  // namespace
}  // namespace prowl
