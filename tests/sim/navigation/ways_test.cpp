// How one body finds its way on tiles, and how the game overrules it.
#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "sim/navigation/sliced_search.h"
#include "sim/yard.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Cells = std::vector<Cell>;
using Body = Yard::Body;

Cells chase_trail(std::string_view rows, const Gait& gait, DiagonalRule rule = kStrict) {
  Yard yard(rows, rule);
  const Body player = yard.player('P');
  return yard.trail(yard.chase(yard.npc('N'), player, gait), 20);
}

Cells flight_trail(std::string_view rows, int far, const Gait& gait, DiagonalRule rule = kStrict) {
  Yard yard(rows, rule);
  const Body player = yard.player('P');
  return yard.trail(yard.evade(yard.npc('N'), player, far, gait), 30);
}

TEST(Hunting, EachStyleTakesItsOwnWay) {
  constexpr std::string_view kOpen = "N....../......./......P";
  EXPECT_EQ(chase_trail(kOpen, kDirectly), (Cells{{1, 1}, {2, 2}, {3, 2}, {4, 2}, {5, 2}}));
  EXPECT_EQ(chase_trail(kOpen, kOnLine), (Cells{{1, 0}, {2, 1}, {3, 1}, {4, 1}, {5, 2}}));
  constexpr std::string_view kWalled = "N.#P/#.#./#...";
  EXPECT_EQ(chase_trail(kWalled, kDirectly), (Cells{{1, 0}}));
  EXPECT_EQ(chase_trail(kWalled, kOnLine), (Cells{{1, 0}}));
  EXPECT_EQ(chase_trail(kWalled, kSmartly),
            (Cells{{1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {3, 1}}));
  EXPECT_EQ(chase_trail("N9.P/....", kSmartly, DiagonalRule::never).front(), (Cell{0, 1}));
}

TEST(Hunting, FindsATargetFarBeyondItsField) {
  Yard yard("N" + std::string(299, '.') + "/" + std::string(299, '#') + "./P" +
            std::string(299, '.'));
  const Body npc = yard.chase(yard.npc('N'), 1);
  yard.player('P');
  EXPECT_EQ(yard.trail(npc, 600).back(), (Cell{1, 2}));
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(Hunting, ReactsAtItsNextStepWhenTheTargetStepsAway) {
  Yard yard("..NP...");
  const Body player = yard.player('P');
  const Body npc = yard.chase(yard.npc('N'), player);
  EXPECT_THAT(yard.trail(npc, 3), IsEmpty());
  must(yard.motion.apply(player, MovePlayer{.cell = {4, 0}}));
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{3, 0}}));
  must(yard.motion.apply(player, MovePlayer{.cell = {0, 0}}));
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{2, 0}}));
}

TEST(Hunting, GoesToTheVeryCellWhereItLastSawItsTarget) {
  Yard yard("N#G/...");
  const Body npc =
      yard.want(yard.npc('N'), {.movement = Movement::chase, .near = 1, .goal = yard['G']});
  EXPECT_EQ(yard.trail(npc, 4), (Cells{{0, 1}, {1, 1}, {2, 1}, {2, 0}}));
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(Hunting, AnArcherStopsInRangeAndInSightEvenAcrossWater) {
  Yard yard("N....~.P/.....~#.");
  const Body player = yard.player('P');
  const Body npc = yard.want(yard.npc('N'), {.movement = Movement::chase, .near = 4}, player);
  EXPECT_EQ(yard.trail(npc, 9).back(), (Cell{3, 0}));
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(Hunting, TakesALinkOnlyWhileItIsEnabled) {
  Drawing drawing("N.#..P");
  drawing.spec.links = {{"stairs", {1, 0}, {3, 0}, 3, false, false}};
  Yard yard(drawing);
  const Body player = yard.player('P');
  const Body npc = yard.chase(yard.npc('N'), player);
  yard.requests[npc].speed = 10;
  EXPECT_EQ(yard.trail(npc, 5), (Cells{{1, 0}}));
  EXPECT_EQ(yard.progress(npc), Progress::unreachable);
  EXPECT_EQ(yard.motion.move_status(npc).hopeless, yard['P']);
  must(yard.edit({.switch_links = {{"stairs", true}}}));
  EXPECT_EQ(yard.motion.move_status(npc).hopeless, std::nullopt);
  const Move jump = yard.tick().moves.at(0);
  EXPECT_EQ(std::pair(jump.to, jump.ticks), std::pair(Cell{3, 0}, 0U));
  EXPECT_THAT(yard.trail(npc, 2), IsEmpty());
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{4, 0}}));
}

TEST(Hunting, AChanceSkipsSteps) {
  constexpr Gait kHalting{.style = Style::direct, .chance = 0.7};
  Yard yard("N" + std::string(2000, '.') + "P");
  const Body player = yard.player('P');
  const Body npc = yard.chase(yard.npc('N'), player, kHalting);
  EXPECT_NEAR(static_cast<double>(yard.trail(npc, 2000).size()), 1400, 70);
}

TEST(Hunting, ALeadMeetsACrossingTargetSooner) {
  const auto ticks_to_catch = [](const Gait& gait) {
    std::string rows(60, '.');
    for (int y = 1; y < 25; ++y) rows += "/" + std::string(60, '.');
    Yard yard(rows, kStrict);
    const Body player = yard.add({0, 0}, Driver::game);
    const Body npc = yard.chase(yard.add({32, 24}), player, gait);
    yard.requests[npc].speed = 10;
    int ticks = 1;
    for (; ticks < 59 && !yard.motion.can_reach(npc, player); ++ticks) {
      must(yard.motion.apply(player, MovePlayer{.cell = {ticks, 0}, .ticks = 1}));
      yard.tick();
    }
    return ticks;
  };
  EXPECT_LT(ticks_to_catch({.lead = 40}) + 10, ticks_to_catch(kSmartly));
}

TEST(Hunting, APackClosesInFromBothSides) {
  const auto cells_of_pack = [](const Gait& gait, int ticks) {
    Yard yard("ab.....P../.########./..........");
    const Body player = yard.player('P');
    const Body a = yard.chase(yard.npc('a'), player, gait);
    const Body b = yard.chase(yard.npc('b'), player, gait);
    yard.run(ticks);
    return std::set{yard.cell(a), yard.cell(b)};
  };
  // Without `cut_off`, the second goes round only once it has waited behind the first.
  EXPECT_EQ(cells_of_pack(kSmartly, 7), (std::set<Cell>{{5, 0}, {6, 0}}));
  EXPECT_EQ(cells_of_pack(kSmartly, 40), (std::set<Cell>{{6, 0}, {8, 0}}));
  EXPECT_EQ(cells_of_pack({.cuts_off = true}, 20), (std::set<Cell>{{6, 0}, {8, 0}}));
}

TEST(Hunting, KeepsItsDistanceFromEitherSide) {
  Yard yard("P.N.........");
  const Body player = yard.player('P');
  const Body npc =
      yard.want(yard.npc('N'), {.movement = Movement::keep_distance, .near = 4, .far = 5}, player);
  EXPECT_EQ(yard.trail(npc, 9), (Cells{{3, 0}, {4, 0}}));
  must(yard.motion.apply(player, MovePlayer{.cell = {11, 0}}));
  EXPECT_EQ(yard.trail(npc, 9), (Cells{{5, 0}, {6, 0}}));
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(Flight, TheSimpleStylesGoStraightAwayUntilSafe) {
  EXPECT_EQ(flight_trail("P....../..N..../......./.......", 5, kDirectly),
            (Cells{{3, 2}, {4, 3}, {5, 3}}));
  EXPECT_EQ(flight_trail("P........../...N......./.........../.........../...........", 9, kOnLine),
            (Cells{{4, 1}, {5, 2}, {6, 2}, {7, 2}, {8, 3}, {9, 3}}));
}

TEST(Flight, PassesUpADeadEndAndCountsWalkingDistance) {
  EXPECT_EQ(flight_trail("P.N../##.##/##.##/##.##/##.##", 6, kSmartly, DiagonalRule::never),
            (Cells{{2, 1}, {2, 2}, {2, 3}, {2, 4}}));
  EXPECT_THAT(flight_trail("P#N/.#./.#./...", 6, kSmartly), IsEmpty());
}

TEST(Flight, SlipsPastAPursuerWhenThatIsTheOnlyWayOut) {
  const Cells trail = flight_trail("............../..........P..N/..............", 8, kSmartly);
  ASSERT_THAT(trail, testing::Not(IsEmpty()));
  EXPECT_LE(trail.back().x, 2);
}

TEST(Flight, EveryStyleGetsOutFromUnderAPlayer) {
  for (const Gait* gait : {&kSmartly, &kDirectly, &kOnLine}) {
    Yard yard(".../.N./...", kStrict);
    const Body npc = yard.evade(yard.npc('N'), 1, 20, *gait);
    yard.player('N');
    EXPECT_THAT(yard.trail(npc, 5), testing::Not(IsEmpty()));
  }
}

TEST(Flight, WeighsEveryThreatWhicheverIsTheTarget) {
  for (const auto& [rows, end] : {std::pair("P..N..Q/......./......./.......", Cell{3, 3}),
                                  std::pair("P..N...Q", Cell{3, 0})}) {
    Yard yard(rows, kStrict);
    const std::array players = {yard.player('P'), yard.player('Q')};
    const Body npc = yard.npc('N');
    for (int tick = 0; tick < 20; ++tick) {
      yard.requests[yard.evade(npc, players[tick % 2])].threats[0] = players[1 - (tick % 2)];
      yard.tick();
      if (tick >= 3) {
        EXPECT_EQ(yard.cell(npc), end);
      }
    }
    EXPECT_EQ(yard.count(npc, EventKind::cornered), 1);
  }
}

TEST(Flight, IsCorneredOnceAndStaysSoWhileItFights) {
  for (const Gait* gait : {&kSmartly, &kDirectly, &kOnLine}) {
    Yard yard("T.S#........");
    const Body threat = yard.player('T');
    const Body npc = yard.evade(yard.npc('S'), threat, 6, *gait);
    EXPECT_THAT(yard.trail(npc, 10), IsEmpty());
    EXPECT_EQ(yard.trail(yard.chase(npc, threat), 10), (Cells{{1, 0}}));
    EXPECT_TRUE(yard.motion.move_status(npc).cornered);
    EXPECT_EQ(yard.count(npc, EventKind::cornered), 1);
    must(yard.edit(paint({{3, 0}}, "floor")));
    yard.tick();
    EXPECT_FALSE(yard.motion.move_status(npc).cornered);
  }
}

TEST(Flight, IsNoLongerCorneredOnceTheThreatIsFarOrGone) {
  for (const bool is_removed : {false, true}) {
    Yard yard("O#........T.S");
    const Body other = yard.npc('O');
    Body npc = yard.npc('S');
    yard.evade(npc, yard.player('T'), 5);
    yard.run(2);
    yard.motion.remove(other);  // the threat takes its index
    yard.requests = {{}, {}};
    yard.run(2);
    EXPECT_TRUE(yard.motion.move_status(npc).cornered);
    if (is_removed) {
      yard.motion.remove(0);
      yard.requests.pop_back();
      npc = 0;
    } else {
      must(yard.motion.apply(0, MovePlayer{.cell = {2, 0}}));
    }
    yard.tick();
    EXPECT_FALSE(yard.motion.move_status(npc).cornered);
  }
}

TEST(MoveGoals, APathIsReplacedAfterAnEdit) {
  Yard yard("S.G/.../...");
  const Body npc = yard.go_to(yard.npc('S'), yard['G']);
  const auto way = [&] { return yard.motion.way_ahead(npc, yard.requests[npc], 99); };
  EXPECT_EQ(way().size(), 2U);
  must(yard.edit(paint({{1, 0}, {1, 1}}, "wall")));
  EXPECT_EQ(way().size(), 6U);
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{0, 1}}));
  must(yard.edit(paint({{1, 0}, {1, 1}}, "floor")));
  EXPECT_EQ(yard.trail(npc, 9).size(), 3U);
}

TEST(MoveGoals, ProgressIsKnownInTheTickOfTheStep) {
  Yard yard("N#./...");
  const Body npc = yard.go_to(yard.npc('N'), {1, 0});
  yard.tick();
  EXPECT_EQ(yard.progress(npc), Progress::unreachable);
  yard.requests[npc].intent.goal = {1, 1};
  yard.tick();
  EXPECT_EQ(yard.progress(npc), Progress::underway);
  yard.tick();
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
  yard.want(npc, {.movement = Movement::step, .heading = Heading::north});
  yard.tick();
  EXPECT_EQ(yard.progress(npc), Progress::unreachable);
  yard.want(npc, {.movement = Movement::step, .heading = Heading::east});
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{2, 1}}));
  EXPECT_EQ(yard.progress(npc), Progress::arrived);
}

TEST(MoveGoals, AWandererWalksHomeAndVisitsEveryCellOfItsRadius) {
  Yard yard("N....../......./......./......./......./......./.......", kStrict);
  const Body npc =
      yard.want(yard.npc('N'), {.movement = Movement::wander, .far = 2, .goal = {4, 4}});
  yard.run(2);
  std::set<Cell> expected;
  Rect{{2, 2}, 5, 5}.for_each([&](Cell cell) { expected.insert(cell); });
  const Cells trail = yard.trail(npc, 1000);
  EXPECT_EQ(std::set(trail.begin(), trail.end()), expected);
}

TEST(MoveGoals, SearchesAreServedInTurnEvenWhenEachIsDearerThanTheBudget) {
  Yard yard(Drawing("a#./.#./.../###/b#./.#./.../###/c#./.#./..."),
            {.tick_rate = 10, .path_budget = 1});
  std::array<int, 3> corridors{};
  for (const char letter : {'a', 'b', 'c'}) yard.go_to(yard.npc(letter), yard[letter] + Cell{2, 0});
  EXPECT_EQ(yard.tick().moves.size(), 0U);  // nobody has a move in the frame that adds it
  EXPECT_EQ(yard.motion.cells(), (Cells{{0, 1}, {0, 4}, {0, 8}}));
  for (int tick = 0; tick < 200; ++tick) {
    yard.tick();
    for (Body npc = 0; npc < 3; ++npc) {
      if (yard.progress(npc) != Progress::arrived) continue;
      ++corridors[npc];
      yard.go_to(npc, {2 - yard.cell(npc).x, yard.cell(npc).y});
    }
  }
  const auto [fewest, most] = std::ranges::minmax(corridors);
  EXPECT_GE(fewest, 10);
  EXPECT_LE(most - fewest, 1);

  SlicedSearch search;
  search.begin({yard.grid, yard['a'], {{yard['a'] + Cell{2, 0}}}}, MoverGrid(*yard.grid), nullptr);
  const std::int64_t work = search.run(100);
  EXPECT_GT(work, 1);
  EXPECT_LE(work * 3 * fewest, 201);
}

TEST(MoveGoals, TroopsWithOneGoalNeedNoBudget) {
  Yard yard(Drawing("........#.../........#.../............"), {.tick_rate = 10, .path_budget = 1});
  Rect{{}, 8, 2}.for_each([&](Cell cell) { yard.go_to(yard.add(cell), {11, 0}, 6); });
  yard.run(20);
  for (Body npc = 0; npc < 16; ++npc) EXPECT_GT(yard.cell(npc).x, 2);
}

TEST(MoveGoals, MoversKeepToWhatTheyFitAndCanCross) {
  Yard yard("B..#.../......./...#.../...#.../......./......./F.~~~..", kStrict);
  const Body big = yard.go_to(yard.npc('B', {.size = 2}), {5, 0});
  EXPECT_THAT(yard.trail(big, 20), testing::Contains(Cell{3, 4}));
  EXPECT_EQ(yard.progress(big), Progress::arrived);
  const Body flier = yard.go_to(yard.npc('F', {.terrains = {{"water"}}}), {3, 6});
  EXPECT_EQ(yard.trail(flier, 5), (Cells{{1, 6}, {2, 6}, {3, 6}}));
}

TEST(Pace, FractionsOfATickCarryOver) {
  Yard yard("N" + std::string(400, '.'));
  const Body npc = yard.want(yard.npc('N'), {.movement = Movement::step});
  yard.requests[npc].speed = 3;
  EXPECT_EQ(yard.trail(npc, 1000).size(), 300U);
}

TEST(Pace, AFrameCarriesEachDurationAsASlowEndsAndEveryStop) {
  Yard yard("N...G");
  const Body npc = yard.npc('N');
  yard.requests[npc].speed = 5;
  yard.tick();
  yard.go_to(npc, yard['G']);
  must(yard.motion.apply(npc, Afflict{.effect = Effect::slow, .ticks = 6, .speed_factor = 0.5}));
  std::vector<std::pair<Tick, std::uint32_t>> moves;
  std::vector<Tick> stops;
  for (int i = 0; i < 30; ++i) {
    const Frame& frame = yard.tick();
    for (const Move& move : frame.moves) moves.emplace_back(frame.tick, move.ticks);
    if (!frame.stopped.empty()) stops.push_back(frame.tick);
  }
  EXPECT_THAT(moves,
              ElementsAre(std::pair(2, 4), std::pair(6, 4), std::pair(10, 2), std::pair(12, 2)));
  EXPECT_THAT(stops, ElementsAre(14));
}

TEST(Overruling, AKnockBackShowsInTheFrameAndStuns) {
  Yard yard(".....NP");
  const Body player = yard.player('P');
  const Body npc = yard.chase(yard.npc('N'), player);
  yard.tick();
  must(yard.motion.apply(npc, KnockBack{.from = yard['P'], .distance = 3, .stun_ticks = 3}));
  const Frame frame = yard.tick();
  ASSERT_EQ(frame.moves.size(), 1U);
  EXPECT_EQ(std::pair(frame.moves[0].to, frame.moves[0].ticks), std::pair(Cell{2, 0}, 0U));
  EXPECT_EQ(yard.count(npc, EventKind::displaced), 1);
  EXPECT_THAT(yard.trail(npc, 2), IsEmpty());
  EXPECT_TRUE(yard.motion.move_status(npc).stunned);
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{3, 0}}));
  EXPECT_FALSE(yard.motion.move_status(npc).stunned);
}

TEST(Overruling, AKnockBackStopsAtAWallOrABody) {
  for (const char* rows : {"O#..NP", ".O..NP"}) {
    Yard yard(rows);
    yard.npc('O');
    const Body npc = yard.npc('N');
    must(yard.motion.apply(npc, KnockBack{.from = yard['P'], .distance = 9}));
    EXPECT_EQ(yard.cell(npc), (Cell{2, 0}));
  }
}

TEST(Overruling, ARootHoldsUntilItIsLifted) {
  Yard yard("N...G");
  const Body npc = yard.go_to(yard.npc('N'), yard['G']);
  must(yard.motion.apply(npc, Afflict{.effect = Effect::root, .ticks = 99}));
  EXPECT_THAT(yard.trail(npc, 20), IsEmpty());
  EXPECT_FALSE(yard.motion.move_status(npc).stunned || yard.motion.move_status(npc).stuck);
  must(yard.motion.apply(npc, Afflict{.effect = Effect::root}));
  EXPECT_EQ(yard.trail(npc, 1), (Cells{{1, 0}}));
}

TEST(Overruling, AVetoTakesBackOnlyTheLatestMove) {
  Yard yard("FN..G/.####");
  const Body npc = yard.go_to(yard.npc('N'), yard['G']);
  yard.run(2);
  EXPECT_EQ(message_of(yard.motion.apply(npc, Veto{.tick = 1})),
            "tick: the latest move of 0 is of tick 2, not 1");
  must(yard.motion.apply(npc, Veto{.tick = 2}));
  EXPECT_THAT(message_of(yard.motion.apply(npc, Veto{.tick = 2})), HasSubstr("has no move"));
  const Move back = yard.tick().moves.at(0);
  EXPECT_EQ(std::pair(back.to, back.ticks), std::pair(Cell{2, 0}, 0U));

  yard.tick();
  yard.add({2, 0});
  must(yard.motion.apply(npc, Veto{.tick = 4}));
  EXPECT_EQ(yard.cell(npc), (Cell{1, 0}));
}

TEST(Overruling, AnyNumberOfDisplacementsMakeOneMoveAndOneEvent) {
  Yard yard("N...G");
  const Body npc = yard.go_to(yard.npc('N'), yard['G']);
  yard.tick();
  for (int i = 0; i < 1'000; ++i) must(yard.motion.apply(npc, Teleport{.cell = {i % 4, 0}}));
  const Frame& frame = yard.tick();
  ASSERT_EQ(std::pair(frame.moves.size(), frame.events.size()), std::pair(1UL, 1UL));
  EXPECT_EQ(std::pair(frame.moves[0].to, frame.events[0].cell), std::pair(Cell{3, 0}, Cell{3, 0}));
}

TEST(Overruling, AWallPutsWhomItBuriesOnTheNearestFreeCell) {
  Yard yard("..IN#P");
  const Body npc = yard.npc('N');
  yard.npc('I');
  const Body player = yard.player('P');
  yard.tick();
  must(yard.edit(paint({{3, 0}, {5, 0}}, "wall")));
  EXPECT_EQ(yard.tick().moves.size(), 1U);
  EXPECT_EQ(std::pair(yard.cell(npc), yard.cell(player)), std::pair(Cell{1, 0}, yard['P']));
  EXPECT_EQ(yard.count(npc, EventKind::displaced), 1);
}

TEST(Overruling, ARefusalSaysWhyAndChangesNothing) {
  Yard yard("NO.#P");
  const Body npc = yard.npc('N');
  yard.npc('O');
  const Body player = yard.player('P');
  yard.tick();
  SerialFor serial;
  const std::uint64_t before = yard.motion.hash(serial);
  const auto refusal = [&](Body body, const auto& input) {
    return message_of(yard.motion.apply(body, input));
  };
  EXPECT_EQ(refusal(npc, MovePlayer{}), "id: 0 is an NPC, and only its brain moves it");
  EXPECT_EQ(refusal(player, MovePlayer{.cell = {3, 0}}), "cell: (3,0) is blocked by \"wall\"");
  EXPECT_THAT(refusal(player, MovePlayer{.position = Vec2{NAN, 0}}),
              HasSubstr("position: (nan,0) is off the map"));
  EXPECT_THAT(refusal(player, Teleport{}), HasSubstr("is a player"));
  EXPECT_EQ(refusal(npc, Teleport{.cell = {1, 0}}), "cell: (1,0) is taken by another entity");
  EXPECT_EQ(refusal(npc, KnockBack{.distance = NAN}),
            "distance: nan is outside the range 0 to 1000");
  EXPECT_THAT(refusal(npc, KnockBack{.from = {INT32_MIN, 0}}), HasSubstr("from: "));
  EXPECT_EQ(refusal(npc, Afflict{.effect = Effect::slow, .ticks = 1, .speed_factor = 0}),
            "speed_factor: 0 is outside the range 0.01 to 1");
  EXPECT_THAT(message_of(yard.motion.add({.cell = {2, 0}, .mover = {.size = 2}})),
              HasSubstr("does not fit at (2,0)"));
  EXPECT_THAT(message_of(yard.motion.add({.mover = {.size = 0}})), HasSubstr("mover: size: 0"));
  EXPECT_THAT(message_of(yard.edit(paint({{0, 0}, {1, 0}}, "wall"))),
              HasSubstr("would bury entity 1 at (1,0)"));
  EXPECT_THAT(message_of(check_motion(*yard.grid, {.stacking = 0})), HasSubstr("stacking: 0"));
  EXPECT_EQ(yard.motion.hash(serial), before);
  must(yard.motion.add({.cell = {0, 0}, .or_nearby = true}));
  EXPECT_EQ(yard.motion.cells().back(), (Cell{2, 0}));
}

}  // namespace
}  // namespace prowl
