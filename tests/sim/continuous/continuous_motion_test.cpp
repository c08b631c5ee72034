// Continuous worlds, by example.
#include <numbers>
#include <set>

#include <gmock/gmock.h>

#include "sim/continuous/meadow.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using Body = Yard::Body;

double degrees_between(Vec2 a, Vec2 b) {
  return std::abs(std::atan2(cross(a, b), dot(a, b))) * 180 / std::numbers::pi;
}

double least_distance(const Meadow& meadow) {
  double least = 1e9;
  for (Body one = 0; one < meadow.requests.size(); ++one) {
    for (Body other = 0; other < one; ++other) least = std::min(least, meadow.apart(one, other));
  }
  return least;
}

TEST(Gliding, RefusesWhatItCannotDo) {
  EXPECT_EQ(message_of(check_motion(open_ground(4, 4, Topology(Shape::hex)), kGliding)),
            "continuous: the map is hex, and must be square or isometric");
  EXPECT_TRUE(check_motion(open_ground(4, 4, Topology(Shape::isometric)), kGliding));
  Meadow meadow("..");
  EXPECT_THAT(message_of(meadow.motion.add({.radius = 9})),
              AllOf(HasSubstr("radius: 9"), HasSubstr("8")));
  EXPECT_THAT(message_of(meadow.motion.add({.turn_rate = NAN})), HasSubstr("turn_rate: nan"));
}

TEST(Gliding, TheSeriesForAnglesMatchesTheLibrary) {
  for (int step = 0; step <= 100; ++step) {
    const double angle = std::numbers::pi * step / 100;
    EXPECT_LT(length(at_angle(angle) - Vec2{std::cos(angle), std::sin(angle)}), 1e-13);
  }
}

TEST(Gliding, GoesStraightAtAnyAngleAndSlowsToAStopOnTheCentre) {
  Meadow meadow(open_ground(40, 20));
  const Vec2 start{0.75, 1.25};
  const Vec2 goal{35.5, 12.5};
  const Body body = meadow.put({.position = start});
  meadow.tick();
  meadow.go_to(body, {35, 12});
  std::vector<double> steps;
  while (meadow.progress(body) != Progress::arrived && steps.size() < 200) {
    const Vec2 before = meadow.at(body);
    const Frame& frame = meadow.tick();
    ASSERT_EQ(frame.moves.size(), 1);
    const Move& move = frame.moves.front();
    EXPECT_EQ(move.ticks, 1);
    EXPECT_LT(length(as_point(move.to) + Vec2{move.offset.x, move.offset.y} - meadow.at(body)),
              1e-6);
    EXPECT_LT(degrees_between(meadow.at(body) - before, goal - start), 1e-3);
    steps.push_back(length(meadow.at(body) - before));
  }
  EXPECT_LT(length(meadow.at(body) - goal), 1e-6);
  EXPECT_NEAR(steps[100], 0.25, 1e-9);
  EXPECT_LT(steps[steps.size() - 2], 0.1);
  EXPECT_THAT(meadow.tick().stopped, ElementsAre(EntityId{body}));
  EXPECT_TRUE(meadow.tick().moves.empty());
}

TEST(Gliding, RoundsCornersAtItsRadius) {
  Meadow meadow("N....../######./G......");
  const Body body = meadow.go_to(meadow.put({.cell = meadow['N']}), meadow['G']);
  for (int tick = 0; tick < 70; ++tick) {
    meadow.tick();
    const Vec2 at = meadow.at(body);
    EXPECT_GT(length(at - Vec2{std::min(at.x, 6.0), std::clamp(at.y, 1.0, 2.0)}), 0.38);
  }
  EXPECT_EQ(meadow.progress(body), Progress::arrived);
}

TEST(Gliding, TerrainGaitAndEffectsSetTheSpeed) {
  const auto covered = [](char ground, const Gait& gait, const Afflict& afflict = {}) {
    Meadow meadow(std::string(300, ground));
    const Body body = meadow.put({});
    meadow.want(body, {.movement = Movement::go_to, .goal = {299, 0}, .gait = &gait});
    must(meadow.motion.apply(body, afflict));
    meadow.run(400);
    return meadow.at(body).x - 0.5;
  };
  EXPECT_NEAR(covered('.', {}), 100, 1e-6);
  EXPECT_NEAR(covered('4', {}), 25, 1e-6);
  EXPECT_NEAR(covered('.', {.speed_factor = 2}), 200, 1e-6);
  EXPECT_NEAR(covered('.', {.speed = 1}), 20, 1e-6);
  EXPECT_NEAR(covered('.', {.chance = 0.5}), 50, 15);
  EXPECT_NEAR(covered('.', {}, {{}, Effect::slow, 200, 0.5}), 75, 1e-6);
  EXPECT_NEAR(covered('.', {}, {{}, Effect::root, 100}), 75, 1e-6);
  EXPECT_NEAR(covered('.', {}, {{}, Effect::stun, 400}), 0, 1e-6);
}

TEST(Gliding, CutsNoCornerThroughDearerTerrain) {
  Meadow meadow("N999G/.999./.....");
  const Body body = meadow.go_to(meadow.put({.cell = meadow['N']}), meadow['G']);
  EXPECT_THAT(meadow.ticks_to_arrive(body, 100), testing::Optional(Le(40)));
}

TEST(Gliding, JumpsThroughALinkAndKnowsWhenThereIsNoWay) {
  Drawing drawing("NA###BG#X");
  drawing.spec.links.push_back({"stairs", drawing['A'], drawing['B'], 2});
  Meadow meadow(drawing.grid());
  const Body body = meadow.go_to(meadow.put({}), drawing['G']);
  meadow.run(2);
  const Move move = meadow.tick().moves.at(0);
  EXPECT_EQ(move.to, drawing['B']);
  EXPECT_EQ(move.ticks, 0);
  EXPECT_THAT(meadow.trail(body, 8), testing::IsEmpty());
  EXPECT_TRUE(meadow.ticks_to_arrive(body, 12));
  meadow.go_to(body, drawing['X']);
  meadow.tick();
  EXPECT_EQ(meadow.progress(body), Progress::unreachable);
}

TEST(Gliding, AnAircraftFliesItsPatternInCurves) {
  const std::array<Cell, 5> pattern = {{{40, 15}, {40, 40}, {15, 40}, {16, 42}, {15, 15}}};
  Meadow meadow(open_ground(60, 60));
  const Body plane = meadow.put({.cell = {15, 15}, .turn_rate = 90});
  Vec2 last_step{1, 0};
  int ticks = 0;
  int slow_ticks = 0;
  for (std::size_t n = 0; n < 3 * pattern.size(); ++n) {
    meadow.want(plane, {.movement = Movement::go_to, .goal = pattern[n % 5], .gait = &kFlying});
    do {
      const Vec2 before = meadow.at(plane);
      meadow.tick();
      const Vec2 step = meadow.at(plane) - before;
      ASSERT_GT(length(step), 0.01);
      ASSERT_LT(degrees_between(last_step, step), 4.501);
      ASSERT_LT(++ticks, 1'800);
      slow_ticks += length(step) < 0.24 ? 1 : 0;
      last_step = step;
    } while (meadow.progress(plane) != Progress::arrived);
  }
  EXPECT_LT(slow_ticks, ticks / 8);  // only for the waypoint inside its turning circle
}

TEST(Gliding, AChaserStopsWhereItTouchesAndNotThroughAWall) {
  Drawing drawing("N.P/...", DiagonalRule::strict);
  drawing.spec.edges.push_back({{1, 0}, {2, 0}});
  Meadow meadow(drawing.grid());
  const Body player = meadow.put({.driver = Driver::game, .position = Vec2{2.1, 0.5}});
  const Body npc = meadow.chase(meadow.put({.position = Vec2{1.5, 0.5}}), player);
  EXPECT_FALSE(meadow.motion.can_reach(npc, player));
  EXPECT_TRUE(meadow.ticks_to_arrive(npc, 20));
  meadow.run(5);
  EXPECT_TRUE(meadow.motion.can_reach(npc, player));
  EXPECT_LE(meadow.motion.steps_between(npc, player), 1);
  EXPECT_THAT(meadow.apart(npc, player), AllOf(Ge(0.78), Le(0.9)));
}

TEST(Gliding, LeadCatchesACrossingTargetSooner) {
  const auto ticks_to_catch = [](const Gait& gait) {
    Meadow meadow(open_ground(120, 30));
    const Body runner = meadow.go_to(meadow.put({.driver = Driver::route}, 4), {119, 0});
    return meadow.ticks_to_arrive(meadow.chase(meadow.put({.cell = {10, 25}}), runner, gait), 500);
  };
  EXPECT_LT(ticks_to_catch({.lead = 200}).value(), 0.85 * ticks_to_catch({}).value());
}

TEST(Gliding, EvadesKeepsItsDistanceAndIsCornered) {
  Meadow meadow(open_ground(40, 40));
  const Body player = meadow.put({.driver = Driver::game, .cell = {20, 20}});
  const Body evader = meadow.evade(meadow.put({.cell = {22, 20}}), player, 10);
  const Intent keep{.movement = Movement::keep_distance, .near = 4, .far = 6};
  const Body too_near = meadow.want(meadow.put({.cell = {19, 20}}), keep, player);
  const Body too_far = meadow.want(meadow.put({.cell = {20, 2}}), keep, player);
  meadow.run(80);
  EXPECT_GE(meadow.grid->open_cost(meadow.cell(evader), {20, 20}, meadow.grid->step_lengths()),
            10 * kUnitCost);
  EXPECT_EQ(meadow.motion.steps_between(too_near, player), 4);
  EXPECT_EQ(meadow.motion.steps_between(too_far, player), 6);
  for (const Body body : {evader, too_near, too_far}) {
    EXPECT_EQ(meadow.progress(body), Progress::arrived);
  }

  Meadow corridor("..NP......");
  const Body threat = corridor.put({.driver = Driver::game, .cell = corridor['P']});
  const Body trapped = corridor.evade(corridor.put({.cell = corridor['N']}), threat, 8);
  corridor.run(40);
  EXPECT_TRUE(corridor.motion.move_status(trapped).cornered);
  EXPECT_EQ(corridor.count(trapped, EventKind::cornered), 1);
}

TEST(Gliding, WandersNearHomeAndStepsFromCentreToCentre) {
  Meadow meadow(open_ground(20, 20));
  const Body body = meadow.put({.cell = {10, 10}});
  meadow.want(body, {.movement = Movement::step, .heading = Heading::northeast});
  EXPECT_THAT(meadow.ticks_to_arrive(body, 20), testing::Optional(6));
  EXPECT_LT(length(meadow.at(body) - Vec2{11.5, 9.5}), 1e-6);

  meadow.want(body, {.movement = Movement::wander, .far = 3, .goal = {10, 10}});
  const std::vector<Cell> trail = meadow.trail(body, 400);
  EXPECT_GT(std::set(trail.begin(), trail.end()).size(), 20);
  for (const Cell cell : trail) EXPECT_LE(meadow.grid->steps_between(cell, {10, 10}), 3);
}

TEST(Gliding, TheGameCanOverruleABody) {
  Meadow meadow("N.......#../...........");
  const Body npc = meadow.go_to(meadow.put({}), {7, 0});
  meadow.run(2);
  const Tick tick = meadow.tick().tick;
  must(meadow.motion.apply(npc, Veto{.tick = tick}));
  EXPECT_EQ(meadow.at(npc), (Vec2{1, 0.5}));
  must(meadow.motion.apply(npc, KnockBack{.from = {0, 0}, .distance = 1.25}));
  EXPECT_EQ(meadow.at(npc), (Vec2{2.25, 0.5}));
  must(meadow.motion.apply(npc, KnockBack{.from = {0, 0}, .distance = 100}));
  EXPECT_NEAR(meadow.at(npc).x, 7.6, 1e-6);
  meadow.put({.driver = Driver::game, .cell = {2, 0}});
  must(meadow.motion.apply(npc, KnockBack{.from = {9, 0}, .distance = 100}));
  EXPECT_NEAR(meadow.at(npc).x, 3.3, 1e-6);

  must(meadow.motion.apply(npc, Teleport{.position = Vec2{std::nextafter(10, 0), 0.25}}));
  const Move move = meadow.tick().moves.at(0);
  EXPECT_EQ(move.to, (Cell{9, 0}));
  EXPECT_EQ(move.ticks, 0);
  EXPECT_LT(move.offset.x, 1);
  must(meadow.edit(paint({{9, 0}}, "wall")));
  EXPECT_TRUE(meadow.grid->is_open(cell_under(meadow.at(npc))));
  EXPECT_TRUE(meadow.ticks_to_arrive(npc, 40));
}

TEST(Separation, BodiesOnOneSpotSpreadOutAndSettle) {
  Meadow meadow(open_ground(30, 30));
  for (int n = 0; n < 60; ++n) meadow.put({.cell = {15, 15}});
  meadow.run(200);
  EXPECT_GT(least_distance(meadow), 0.76);
  EXPECT_TRUE(meadow.tick().moves.empty());
}

TEST(Separation, APackSurroundsItsTargetWithoutPilingUp) {
  Meadow meadow(open_ground(30, 30));
  const Body player = meadow.put({.driver = Driver::game, .cell = {20, 15}});
  for (int n = 0; n < 30; ++n) meadow.chase(meadow.put({.cell = {n / 6, 12 + (n % 6)}}), player);
  meadow.run(200);
  int in_reach = 0;
  int stuck = 0;
  for (Body body = 1; body <= 30; ++body) {
    in_reach += meadow.motion.can_reach(body, player) ? 1 : 0;
    stuck += meadow.motion.move_status(body).stuck ? 1 : 0;
  }
  EXPECT_GE(in_reach, 5);
  EXPECT_GE(stuck, 15);
  EXPECT_GT(least_distance(meadow), 0.7);
  EXPECT_EQ(meadow.at(player), (Vec2{20.5, 15.5}));
}

TEST(Separation, TwoWhoMeetHeadOnPassEvenInACorridor) {
  for (const int width : {5, 1}) {
    Meadow meadow(open_ground(12, width));
    const int row = width / 2;
    const Body one = meadow.go_to(meadow.put({.cell = {0, row}}), {11, row});
    const Body other = meadow.go_to(meadow.put({.cell = {11, row}}), {0, row});
    for (int tick = 0; tick < 80; ++tick) {
      meadow.tick();
      ASSERT_TRUE(width == 1 || meadow.apart(one, other) > 0.78);
    }
    EXPECT_EQ(meadow.progress(one), Progress::arrived);
    EXPECT_EQ(meadow.progress(other), Progress::arrived);
  }
}

TEST(Separation, APlayerBlocksACorridorAndAnIdlerGivesWay) {
  Meadow blocked("N..P..G");
  blocked.put({.driver = Driver::game, .cell = blocked['P']});
  const Body npc = blocked.go_to(blocked.put({}), blocked['G']);
  blocked.run(100);
  EXPECT_LT(blocked.at(npc).x, 2.8);
  EXPECT_TRUE(blocked.motion.move_status(npc).stuck);
  EXPECT_EQ(blocked.count(npc, EventKind::stuck), 1);

  Meadow door("...#.../N..I..G/...#...");
  door.put({.cell = door['I']});
  EXPECT_TRUE(door.ticks_to_arrive(door.go_to(door.put({.cell = door['N']}), door['G']), 80));
}

TEST(Separation, ACrowdGetsThroughADoor) {
  Meadow meadow(open_ground(41, 21));
  must(meadow.edit({.paints = {{{{15, 0}, 1, 10}, "wall"}, {{{15, 11}, 1, 10}, "wall"}}}));
  for (int n = 0; n < 60; ++n) meadow.go_to(meadow.put({.cell = {n / 10, n % 10}}), {38, 3}, 8);
  meadow.run(700);
  for (Body body = 0; body < 60; ++body) EXPECT_GT(meadow.at(body).x, 20) << body;
}

}  // namespace
}  // namespace prowl
