// Continuous worlds, by example and over random grids.
#include <numbers>
#include <set>

#include <gmock/gmock.h>

#include "sim/motion/meadow.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::Optional;
using Body = Yard::Body;

double degrees_between(Point a, Point b) {
  return std::abs(std::atan2(cross(a, b), dot(a, b))) * 180 / std::numbers::pi;
}

double least_distance(const Meadow& meadow) {
  double least = 1e9;
  for (Body one = 0; one < meadow.motives.size(); ++one) {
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
    EXPECT_LT(length(at_angle(angle) - Point{std::cos(angle), std::sin(angle)}), 1e-13);
  }
}

TEST(Gliding, GoesStraightAtAnyAngleAndSlowsToAStopOnTheCentre) {
  Meadow meadow(open_ground(40, 20));
  const Point start{0.75, 1.25};
  const Point goal{35.5, 12.5};
  const Body body = meadow.put({.position = start});
  meadow.tick();
  meadow.go_to(body, {35, 12});
  std::vector<double> steps;
  while (meadow.progress(body) != Progress::arrived && steps.size() < 200) {
    const Point before = meadow.at(body);
    const Frame& frame = meadow.tick();
    ASSERT_EQ(frame.moves.size(), 1);
    const Move& move = frame.moves.front();
    EXPECT_EQ(move.ticks, 1);
    EXPECT_LT(length(as_point(move.to) + Point{move.offset.x, move.offset.y} - meadow.at(body)),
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
    const Point at = meadow.at(body);
    EXPECT_GT(length(at - Point{std::min(at.x, 6.0), std::clamp(at.y, 1.0, 2.0)}), 0.38);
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
  EXPECT_THAT(meadow.ticks_to_arrive(body, 100), Optional(Le(40)));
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
  Point last_step{1, 0};
  int ticks = 0;
  int slow_ticks = 0;
  for (std::size_t n = 0; n < 3 * pattern.size(); ++n) {
    meadow.want(plane, {.movement = Movement::go_to, .goal = pattern[n % 5], .gait = &kFlying});
    do {
      const Point before = meadow.at(plane);
      meadow.tick();
      const Point step = meadow.at(plane) - before;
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
  const Body player = meadow.put({.driver = Driver::game, .position = Point{2.1, 0.5}});
  const Body npc = meadow.chase(meadow.put({.position = Point{1.5, 0.5}}), player);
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
  EXPECT_TRUE(corridor.motion.headway(trapped).cornered);
  EXPECT_EQ(corridor.count(trapped, EventKind::cornered), 1);
}

TEST(Gliding, WandersNearHomeAndStepsFromCentreToCentre) {
  Meadow meadow(open_ground(20, 20));
  const Body body = meadow.put({.cell = {10, 10}});
  meadow.want(body, {.movement = Movement::step, .heading = Heading::northeast});
  EXPECT_THAT(meadow.ticks_to_arrive(body, 20), Optional(6));
  EXPECT_LT(length(meadow.at(body) - Point{11.5, 9.5}), 1e-6);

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
  EXPECT_EQ(meadow.at(npc), (Point{1, 0.5}));
  must(meadow.motion.apply(npc, KnockBack{.from = {0, 0}, .distance = 1.25}));
  EXPECT_EQ(meadow.at(npc), (Point{2.25, 0.5}));
  must(meadow.motion.apply(npc, KnockBack{.from = {0, 0}, .distance = 100}));
  EXPECT_NEAR(meadow.at(npc).x, 7.6, 1e-6);
  meadow.put({.driver = Driver::game, .cell = {2, 0}});
  must(meadow.motion.apply(npc, KnockBack{.from = {9, 0}, .distance = 100}));
  EXPECT_NEAR(meadow.at(npc).x, 3.3, 1e-6);

  must(meadow.motion.apply(npc, Teleport{.position = Point{std::nextafter(10, 0), 0.25}}));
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
    stuck += meadow.motion.headway(body).stuck ? 1 : 0;
  }
  EXPECT_GE(in_reach, 5);
  EXPECT_GE(stuck, 15);
  EXPECT_GT(least_distance(meadow), 0.7);
  EXPECT_EQ(meadow.at(player), (Point{20.5, 15.5}));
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
  EXPECT_TRUE(blocked.motion.headway(npc).stuck);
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

/// Whether a line goes through open edges only, found by halving it. It may also pass through the
/// very corner of a legal diagonal step.
bool is_legal_line(const PlainGrid& plain, Point from, Point to) {
  const auto under = [](Point at) { return Cell{int(std::floor(at.x)), int(std::floor(at.y))}; };
  const Cell one = under(from);
  const Cell other = under(to);
  if (one == other) return true;
  const int edges = std::abs(one.x - other.x) + std::abs(one.y - other.y);
  if (edges == 1) return plain.steps_from(one).contains(other);
  if (length(to - from) < 1e-7) {
    const auto goes_by = [&](Cell side) {
      return plain.steps_from(one).contains(side) && plain.steps_from(side).contains(other);
    };
    return plain.steps_from(one).contains(other) ||
           (goes_by({one.x, other.y}) && goes_by({other.x, one.y}));
  }
  const Point middle = from + ((to - from) * 0.4999);
  return is_legal_line(plain, from, middle) && is_legal_line(plain, middle, to);
}

constexpr Variety kUnshifted{.shifted = false, .links = true};

BodySpec random_body(Random& random, const Grid& grid, const Mover& mover) {
  BodySpec spec{.cell = random_open_cell(random, grid), .mover = mover};
  const auto part = [&] { return one_in(random, 4) ? 0 : random.fraction(); };
  const double x = part();
  if (one_in(random, 2)) spec.position = as_point(spec.cell) + Point{x, part()};
  if (one_in(random, 2)) spec.radius = std::array{0.0, 0.1, 0.5, 1.5}[random.below(4)];
  return spec;
}

/// Bodies of one mover that do everything at once, at any speed, among hazards and edits.
class Melee : public Meadow {
 public:
  Melee(Random draws, int size, const GridSpec& spec)
      : Meadow(must(Grid::create(spec)), {.tick_rate = rate_for(size), .continuous = true}),
        random(draws),
        mover(random_mover(random, *grid)) {
    for (int n = 0; n < 12; ++n) {
      BodySpec body = random_body(random, *grid, mover);
      body.id = EntityId{motives.size()};
      if (one_in(random, 3)) body.turn_rate = between(random, 20, 700);
      const double speed = std::array{1.0, 5.0, 30.0, kMaxSpeed}[random.below(4)];
      if (motion.add(body)) motives.push_back({.speed = speed});
    }
  }

  static int rate_for(int size) { return std::array{1, 5, 20}[size % 3]; }

  void give_orders() {
    static constexpr std::array<Gait, 4> kGaits = {kSmartly, kDirectly, kFlying,
                                                   Gait{.chance = 0.7, .lead = 10}};
    for (Body body = 0; body < motives.size(); ++body) {
      if (!one_in(random, 8)) continue;
      const auto movement = static_cast<Movement>(random.below(8));
      const Body other = random.below(motives.size());
      const bool has_target =
          movement >= Movement::chase && movement <= Movement::keep_distance && other != body;
      want(body,
           {movement, static_cast<Heading>(random.below(8)), false, between(random, 0, 2), 6,
            random_cell(random, grid->bounds()), &kGaits[random.below(4)]},
           has_target ? other : kNobody);
    }
    const Point at = middle_of(random_cell(random, grid->bounds()));
    const Point toward = middle_of(random_cell(random, grid->bounds())) + Point{0.1, 0};
    if (one_in(random, 4)) must(motion.apply(Hazard{random.below(4), Projectile{at, toward}, 20}));
    if (one_in(random, 9)) must(motion.apply(Hazard{random.below(4), Circle{at, 2.5}, 20}));
  }

  Random random;
  Mover mover;
};

TEST(GlidingProperty, NoBodyCrossesAWallOrBreaksItsSpeedLimit) {
  for_all(120, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 4, kUnshifted);
    Melee melee(Random(random.next()), size, spec);
    PlainGrid whole(spec);
    PlainGrid plain = whole.for_mover(melee.mover);
    for (int tick = 0; tick < 40 && !melee.motives.empty(); ++tick) {
      if (const GridEdit edit = random_edit(random, *melee.grid, kUnshifted);
          tick % 16 == 15 && melee.edit(edit)) {
        whole.apply(edit);
        plain = whole.for_mover(melee.mover);
      }
      melee.give_orders();
      const Body shoved = random.below(melee.motives.size());
      const Point unshoved = melee.at(shoved);
      const KnockBack shove{{}, random_cell(random, spec.bounds), 20 * random.fraction()};
      if (tick % 4 == 0 && melee.motion.apply(shoved, shove)) {
        ASSERT_TRUE(is_legal_line(plain, unshoved, melee.at(shoved)));
      }
      std::vector<Point> before;
      for (Body body = 0; body < melee.motives.size(); ++body) before.push_back(melee.at(body));
      melee.tick();
      const MoverGrid ground = must(MoverGrid::create(*melee.grid, melee.mover));
      for (Body body = 0; body < before.size(); ++body) {
        const Point to = melee.at(body);
        ASSERT_TRUE(plain.is_open(melee.cell(body)));
        ASSERT_EQ(melee.cell(body), cell_under(to));
        const auto ways = plain.ways_from(cell_under(before[body]));
        const auto is_hop = [&](const PlainGrid::Way& way) { return way.to == melee.cell(body); };
        if (std::ranges::any_of(ways,
                                [&](auto& way) { return is_hop(way) && !way.link.empty(); })) {
          continue;
        }
        ASSERT_TRUE(is_legal_line(plain, before[body], to))
            << describe(*melee.grid)
            << fmt::format("\n({},{}) to ({},{})", before[body].x, before[body].y, to.x, to.y);
        if (std::ranges::any_of(ways, is_hop)) continue;
        ASSERT_LE(length(to - before[body]) * to_steps(ground.cheapest_steps().straight),
                  (melee.motives[body].speed / Melee::rate_for(size)) + 1e-6);
      }
    }
  });
}

void expect_to_reach_every_goal(Random& random, int size, bool turns) {
  const GridSpec spec = random_spec(random, size / 3, kUnshifted);
  const int rate = std::array{1, 5, 20}[random.below(3)];
  Meadow meadow(must(Grid::create(spec)), {.tick_rate = rate, .continuous = true});
  const Mover mover = random_mover(random, *meadow.grid);
  const PlainGrid plain = PlainGrid(spec).for_mover(mover);
  BodySpec start = random_body(random, *meadow.grid, mover);
  if (!plain.is_open(start.cell)) return;
  if (turns) start.turn_rate = std::array{30, 90, 400}[random.below(3)];
  const double speed = std::array{3.0, 12.0, kMaxSpeed}[random.below(3)];
  const Body body = meadow.put(start, speed);
  for (int trip = 0; trip < 4; ++trip) {
    const auto costs = plain.costs_from(meadow.cell(body));
    const auto& [goal, cost] = *std::next(costs.begin(), random.below(costs.size()));
    const Point from = meadow.at(body);
    const Gait& gait = one_in(random, 3) ? kFlying : kSmartly;
    meadow.want(body, {.movement = Movement::go_to, .goal = goal, .gait = &gait});
    // Twice the walk, and a tick or a half turn at each cell of the longest way that it could be.
    const double cells = 2 + std::min<double>(costs.size(), 4 * cost);
    const double pause = 2 + (turns ? 180 / *start.turn_rate * rate : 0);
    const double limit = (2 * (cost + 60) / speed * rate) + (cells * pause);
    ASSERT_TRUE(meadow.ticks_to_arrive(body, static_cast<int>(limit)))
        << describe(*meadow.grid)
        << fmt::format("\nfrom ({},{}) to {} at {}/{}, size {}, ends at ({},{})", from.x, from.y,
                       goal, speed, rate, mover.size, meadow.at(body).x, meadow.at(body).y);
    ASSERT_THAT(plain.body(meadow.cell(body), mover.size), testing::Contains(goal));
  }
}

TEST(GlidingProperty, ALoneBodyReachesEveryReachableGoal) {
  for_all(150, [](Random& random, int size) { expect_to_reach_every_goal(random, size, false); });
}

TEST(GlidingProperty, SoDoesOneWithATurnLimit) {
  for_all(150, [](Random& random, int size) { expect_to_reach_every_goal(random, size, true); });
}

TEST(GlidingProperty, AChaserGetsWithinReachOfEveryReachableTarget) {
  for_all(150, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 4, kUnshifted);
    Meadow meadow(must(Grid::create(spec)));
    BodySpec start = random_body(random, *meadow.grid, {});
    if (!meadow.grid->is_open(start.cell)) return;
    if (one_in(random, 3)) start.turn_rate = 360;
    const auto costs = PlainGrid(spec).costs_from(start.cell);
    const auto& [goal, cost] = *std::next(costs.begin(), random.below(costs.size()));
    const Point at = as_point(goal) + Point{between(random, 0, 9) / 10.0, 0.3};
    const Body player = meadow.put({.driver = Driver::game, .position = at});
    const Body npc = meadow.chase(meadow.put(start), player);
    ASSERT_TRUE(meadow.ticks_to_arrive(npc, static_cast<int>(40 * (cost + 20))))
        << describe(*meadow.grid)
        << fmt::format("\nfrom {} to ({},{}), radius {}, ends at ({},{})", start.cell, at.x, at.y,
                       start.radius.value_or(0.4), meadow.at(npc).x, meadow.at(npc).y);
    EXPECT_TRUE(meadow.motion.can_reach(npc, player));
  });
}

/// One item at a time, from the last to the first.
class LastFirstFor final : public ParallelFor {
 public:
  void run(std::size_t count, std::size_t /*grain*/, const ParallelFor::Body& body) override {
    for (; count > 0; --count) body(count - 1, count);
  }
};

TEST(GlidingProperty, ARunRepeatsExactlyInAnotherOrderOfWork) {
  for_all(60, [](Random& random, int size) {
    const GridSpec spec = random_spec(random, size / 5, kUnshifted);
    Melee one(random, size, spec);
    Melee other(random, size, spec);
    SerialFor forward;
    LastFirstFor backward;
    for (int tick = 0; tick < 60; ++tick) {
      one.give_orders();
      other.give_orders();
      one.tick(forward);
      other.tick(backward);
      for (Body body = 0; body < one.motives.size(); ++body)
        ASSERT_EQ(one.at(body), other.at(body));
      ASSERT_EQ(one.motion.hash(forward), other.motion.hash(backward));
    }
  });
}

}  // namespace
}  // namespace prowl
