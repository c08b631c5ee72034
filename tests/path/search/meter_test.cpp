#include <gtest/gtest.h>

#include "path/pathfinder.h"
#include "support/results.h"

namespace prowl {
namespace {

using Question = std::function<Status(Pathfinder&)>;

template <class T>
Status status_of(const Result<T>& result) {
  return result ? Status() : result.error();
}

/// Open ground with a wall down most of its middle. Its teeth give a jump search work to do.
const Grid& divided() {
  static const Grid grid = [] {
    GridSpec spec{.bounds = {{}, 200, 200}};
    spec.bounds.for_each([&](Cell cell) {
      const bool is_tooth = cell.x == 99 && cell.y % 8 == 4;
      spec.cells.push_back((cell.x == 100 || is_tooth) && cell.y < 180 ? kWall : kFloor);
    });
    return must(Grid::create(spec));
  }();
  return grid;
}

Question path(const PathQuery& query) {
  return [=](Pathfinder& finder) { return status_of(finder.find(divided(), query)); };
}

std::vector<Question> every_kind_of_query() {
  const std::vector<Goal> far = {{{150, 0}}};
  std::vector<Question> questions = {
      path({.goals = far, .trace = true}),
      path({.goals = far, .output = Output::smoothed}),
      path({.goals = far, .fewest_turns = true}),
      path({.goals = far, .mover = {.size = 16}}),
      path({.goals = far, .avoid = {{{{1, 1}, 150, 150}, 2}}}),
      path({.goals = {{.cell = {150, 0}, .range = 200, .line_of_sight = true}}}),
      path({.goals = {{{100, 90}}}, .avoid = {{{{50, 0}, 1, 150}}}, .partial = true}),
      path({.flee = Threats{{{5, 5}}, 90}}),
      [](Pathfinder& finder) { return status_of(finder.reachable_area(divided(), {})); },
      [](Pathfinder& finder) {
        return status_of(finder.random_reachable(divided(), {.max_cost = 500}, 1));
      },
      [=](Pathfinder& finder) { return status_of(finder.field(divided(), {far, {{}, 9, 9}})); },
      [](Pathfinder& finder) {
        return status_of(finder.nearest_open(divided(), {.avoid = {{{{}, 150, 150}}}}));
      },
      [](Pathfinder& finder) { return status_of(finder.sees(divided(), {}, {0, 199})); },
      [](Pathfinder& finder) { return status_of(finder.view(divided(), {}, 20)); }};
  questions.reserve(questions.size() + kAlgorithmNames.size());
  for (std::size_t i = 0; i < kAlgorithmNames.size(); ++i) {
    questions.push_back(path({.goals = far, .algorithm = static_cast<Algorithm>(i)}));
  }
  return questions;
}

Status ask_within(Pathfinder& finder, std::int64_t limit, const Question& question) {
  const auto watch = [&](std::int64_t steps) -> Result<std::int64_t> {
    if (steps > limit) return failure(Code::resource_exhausted, "too much");
    return limit - steps;
  };
  return finder.meter().run(watch, [&] { return question(finder); });
}

TEST(Meter, EveryKindOfQueryRunsWithJustItsStepsAndIsStoppedWithFewer) {
  Pathfinder finder;
  int number = 0;
  for (const Question& question : every_kind_of_query()) {
    SCOPED_TRACE(number++);
    must(ask_within(finder, 1'000'000'000, question));
    const std::int64_t needed = finder.meter().steps();
    ASSERT_GT(needed, 10);
    EXPECT_EQ(message_of(ask_within(finder, needed - 1, question)), "too much");
    EXPECT_EQ(message_of(ask_within(finder, needed / 2, question)), "too much");
    EXPECT_TRUE(ask_within(finder, needed, question));
    EXPECT_EQ(finder.meter().steps(), needed);
  }
}

TEST(Meter, ASearchStopsWhereItIsAndTheNextIsUnharmed) {
  const PathQuery flood{.goals = {{{150, 0}}}, .algorithm = Algorithm::dijkstra};
  Pathfinder finder;
  EXPECT_FALSE(ask_within(finder, 500, path(flood)));
  EXPECT_EQ(finder.meter().steps(), 501);
  EXPECT_EQ(must(finder.find(divided(), flood)).cells,
            must(Pathfinder().find(divided(), flood)).cells);
}

TEST(Meter, AMoverWithNoLayerPaysForEachChunkThatItComesTo) {
  const auto steps_to = [](Cell goal) {
    Pathfinder finder;
    must(finder.find(divided(), {.goals = {{goal}}, .mover = {.size = 16}}));
    return finder.meter().steps();
  };
  EXPECT_GT(steps_to({20, 0}), kStepsPerChunk);
  EXPECT_GT(steps_to({150, 0}), 9 * kStepsPerChunk);
}

}  // namespace
}  // namespace prowl
