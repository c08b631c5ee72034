#include <gmock/gmock.h>

#include "path/pathfinder.h"
#include "support/drawing.h"

namespace prowl {
namespace {

using Cells = std::vector<Cell>;

/// From S, and to G unless the query says where.
Path find(const Drawing& drawing, PathQuery query = {}) {
  query.start = drawing['S'];
  if (query.goals.empty() && !query.flee) query.goals = {{drawing['G']}};
  return must(Pathfinder().find(drawing.grid(), query));
}

std::pair<PathStatus, double> outcome(const Path& path) {
  return {path.status, to_steps(path.cost)};
}
std::pair<PathStatus, double> found(double cost) { return {PathStatus::found, cost}; }

/// Open ground, but for a closed room of 3 by 3 around (512,512) with walls 5 thick.
const Grid& walled_in() {
  static const Grid grid = must(
      must(Grid::create({.bounds = {{}, 1000, 1000}, .cells = std::vector<TerrainId>(1'000'000)}))
          .edited({.paints = {{{{506, 506}, 13, 13}, "wall"}, {{{511, 511}, 3, 3}, "floor"}}}));
  return grid;
}

TEST(Goals, ASolidOneIsBlockedButCanBeApproached) {
  const Drawing drawing("S..#");
  EXPECT_EQ(find(drawing, {.goals = {{{3, 0}}}}).status, PathStatus::goal_blocked);
  const Path ranged = find(drawing, {.goals = {{.cell = {3, 0}, .range = 1}}});
  EXPECT_EQ(outcome(ranged), found(2));
  EXPECT_EQ(ranged.cells, (Cells{{0, 0}, {1, 0}, {2, 0}}));
  const Path partial = find(drawing, {.goals = {{{3, 0}}}, .partial = true});
  EXPECT_EQ(std::tuple(partial.status, partial.partial_reason, partial.cells),
            std::tuple(PathStatus::partial, PartialReason::goal_blocked, ranged.cells));
}

TEST(Goals, AnArcherShootsOverWaterButNotThroughAWall) {
  const PathQuery shot{.goals = {{.cell = {2, 0}, .range = 4, .line_of_sight = true}}};
  EXPECT_EQ(outcome(find(Drawing("S~G"), shot)), found(0));
  EXPECT_EQ(find(Drawing("S#G"), shot).status, PathStatus::unreachable);
  EXPECT_EQ(find(Drawing("S#G/..."), shot).cells, (Cells{{0, 0}, {0, 1}, {1, 1}}));
}

TEST(Goals, RangesAndAreasThatAreWalledInNeedNoSearch) {
  for (const Goal& goal :
       {Goal{.cell = {512, 512}, .range = 6}, Goal{.area = {{{506, 506}, 13, 13}}},
        Goal{.cell = {512, 512}, .range = 20, .line_of_sight = true}}) {
    const Path path = must(Pathfinder().find(walled_in(), {.goals = {goal}}));
    EXPECT_EQ(std::pair(path.status, path.expansions),
              std::pair(PathStatus::unreachable, std::uint64_t{0}));
  }
}

TEST(Goals, APartialPathToOneThatIsWalledInFloodsNothing) {
  const Path path = must(Pathfinder().find(
      walled_in(), {.start = {0, 512}, .goals = {{{512, 512}}}, .partial = true}));
  EXPECT_EQ(path.cells.back(), (Cell{505, 512}));
  EXPECT_LT(path.expansions, 1000U);
}

TEST(Goals, TheLargestQueryIsNotSpelledOutCellByCell) {
  const Rect bounds = walled_in().bounds();
  const Goal vast{
      .area = std::vector(10, Rect{{1, 0}, 999, 1000}), .range = INT32_MAX, .line_of_sight = true};
  const Path path = must(Pathfinder().find(
      walled_in(), {.goals = std::vector(kMaxGoals, vast),
                    .avoid = std::vector(kMaxAvoids, Avoid{bounds, kMaxPenalty})}));
  EXPECT_EQ(outcome(path), found(0));
}

TEST(Limits, APathTooDearToCountIsOverBudgetAndDoesNotOverflow) {
  PathQuery query{.goals = {{{79, 0}}},
                  .avoid = std::vector(kMaxAvoids, Avoid{{{}, 200, 1}, kMaxPenalty})};
  const Drawing corridor("S" + std::string(199, '.'));
  EXPECT_EQ(outcome(find(corridor, query)), found(7'900'000'079));
  query.goals = {{{199, 0}}};
  for (const Algorithm algorithm : {Algorithm::astar, Algorithm::classic, Algorithm::direct}) {
    query.algorithm = algorithm;
    EXPECT_EQ(find(corridor, query).status, PathStatus::budget_exceeded);
  }
}

TEST(Limits, EndlessLookingIsOverBudget) {
  const Goal hidden{.area = {{{511, 511}, 3, 3}}, .range = 1000, .line_of_sight = true};
  EXPECT_EQ(must(Pathfinder().find(walled_in(), {.goals = {hidden}})).status,
            PathStatus::budget_exceeded);
}

TEST(Limits, AVeryLongPathIsCutShortAndSaysSo) {
  GridEdit hedges;
  for (int y = 1; y < 500; y += 2) hedges.paints.push_back({{{y / 2 % 2, y}, 999, 1}, "wall"});
  const Path path =
      must(Pathfinder().find(must(walled_in().edited(hedges)), {.goals = {{{0, 500}}}}));
  EXPECT_EQ(std::tuple(path.status, path.cells.size(), path.truncated),
            std::tuple(PathStatus::found, kMaxPathCells, true));
}

TEST(Escape, TheBlockedStartIsTheFirstCellAndTheStepOutCostsAsUsual) {
  const Grid grid = Drawing("##3.").grid();
  const Path path =
      must(Pathfinder().find(grid, {.start = {1, 0}, .goals = {{{3, 0}}}, .escape = true}));
  EXPECT_EQ(outcome(path), found(4));
  EXPECT_EQ(path.cells, (Cells{{1, 0}, {2, 0}, {3, 0}}));
  EXPECT_EQ(must(Pathfinder().find(grid, {.goals = {{{3, 0}}}, .escape = true})).status,
            PathStatus::unreachable);
}

TEST(Flee, ADeadEndThatIsTooShortIsPassedOver) {
  const Drawing drawing("T.S../##.##/##.##/##.##/##.##");
  EXPECT_EQ(find(drawing, {.flee = {{{drawing['T']}, 6}}}).cells,
            (Cells{{2, 0}, {2, 1}, {2, 2}, {2, 3}, {2, 4}}));
}

TEST(Flee, TheCorneredDoNotRunThroughTheThreat) {
  const Drawing drawing("......T.S.");
  EXPECT_EQ(find(drawing, {.flee = {{{drawing['T']}, 5}}}).status, PathStatus::unreachable);
  EXPECT_EQ(find(drawing, {.flee = {{{drawing['T']}, 5}}, .partial = true}).cells,
            (Cells{{8, 0}, {9, 0}}));
}

TEST(Movers, ABoatCrossesWhatPartsTheRegions) {
  const Mover boat{{{"water"}, {.name = "floor", .blocks_movement = true}}};
  const Grid grid = Drawing("~.~/~~~").grid();
  EXPECT_EQ(outcome(must(Pathfinder().find(grid, {.goals = {{{2, 0}}}, .mover = boat}))), found(4));
}

TEST(Movers, ALargeOneGoesRoundANarrowGap) {
  const Drawing drawing("S..G./..#../...../.....");
  EXPECT_EQ(outcome(find(drawing)), found(3));
  EXPECT_EQ(outcome(find(drawing, {.mover = {.size = 2}})), found(7));
}

TEST(Avoid, APenaltyIsPaidOnlyIfTheWayRoundIsDearer) {
  const Drawing drawing("S.G/...");
  EXPECT_EQ(outcome(find(drawing, {.avoid = {{{{1, 0}}}}})), found(4));
  EXPECT_EQ(outcome(find(drawing, {.avoid = {{{{1, 0}}, 1.5}}})), found(3.5));
}

TEST(Links, APathGoesOutOfItsWayForATeleporterAndSaysWhere) {
  Drawing drawing("A.S......GB");
  drawing.spec.links = {{"portal", drawing['A'], drawing['B']}};
  const Path path = find(drawing, {.output = Output::turning_points});
  EXPECT_EQ(outcome(path), found(4));
  EXPECT_EQ(path.cells, (Cells{{2, 0}, {0, 0}, {10, 0}, {9, 0}}));
  EXPECT_THAT(path.links, testing::ElementsAre(LinkTaken{1, "portal"}));
}

TEST(Output, FewestTurnsMakesNoNeedlessBend) {
  const Path path = find(Drawing("S..../...../...../...../....G"),
                         {.output = Output::turning_points, .fewest_turns = true});
  EXPECT_EQ(outcome(path), found(8));
  EXPECT_EQ(path.cells.size(), 3U);
}

TEST(Output, ASmoothedLineBendsOnlyForWhatIsInItsWay) {
  const auto corners = [](std::string_view rows) {
    return find(Drawing(rows, DiagonalRule::strict), {.output = Output::smoothed}).cells;
  };
  EXPECT_EQ(corners("S....../......./......G"), (Cells{{0, 0}, {6, 2}}));
  EXPECT_EQ(corners("S....../...#.../......G").size(), 3U);
  EXPECT_EQ(corners("S....../...9.../......G").size(), 3U);
}

TEST(Options, OnesThatLeaveTheSearchAloneStillJump) {
  EXPECT_EQ(
      find(Drawing("S.G"), {.output = Output::smoothed, .partial = true, .escape = true}).algorithm,
      Algorithm::jps);
}

TEST(Options, ABadOneNamesItsField) {
  const Grid grid = Drawing("...").grid();
  const auto error = [&](PathQuery query) {
    if (query.goals.empty() && !query.flee) query.goals = {{}};
    return message_of(Pathfinder().find(grid, query));
  };
  const Threats threats{{{2, 0}}, 1};
  EXPECT_EQ(error({.goals = {{.range = -1}}}),
            "goals[0]: range: -1 is negative; 0 is the goal itself");
  EXPECT_EQ(error({.goals = {{.area = {{{}, 4, 1}}}}}),
            "goals[0]: area[0]: an area at (0,0) can be from 1x1 to 3x1 on this map, not 4x1");
  EXPECT_EQ(error({.goals = std::vector<Goal>(1001)}), "goals: 1001 are past the limit of 1000");
  EXPECT_EQ(error({.mover = {.size = 17}}), "mover: size: 17 is outside the range 1 to 16");
  EXPECT_EQ(error({.avoid = {{{}, -1}}}), "avoid[0]: penalty: -1 is outside the range 0 to 10000");
  EXPECT_EQ(error({.max_cost = NAN}), "max_cost: nan is outside the range 0 to 8000000000");
  EXPECT_EQ(error({.max_expansions = 0}),
            "max_expansions: 0 allows no search; leave it out for no limit");
  EXPECT_EQ(error({.algorithm = Algorithm::direct, .fewest_turns = true}),
            "fewest_turns: direct does not compare the cheapest paths; use auto");
  EXPECT_EQ(error({.algorithm = Algorithm::line, .flee = threats}),
            "flee: line needs a goal to head for; use auto");
  EXPECT_EQ(error({.goals = {{}}, .flee = threats}),
            "flee: it takes the place of goals; to pass threats by, put them in avoid");
  EXPECT_EQ(error({.flee = Threats()}), "flee: cells: at least one threat is required");
}

}  // namespace
}  // namespace prowl
