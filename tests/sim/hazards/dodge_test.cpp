// Hazards, and getting out of their way in worlds of both kinds.
#include <gmock/gmock.h>

#include "sim/continuous/meadow.h"
#include "sim/hazards/hazards.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Body = Yard::Body;

/// One NPC whose brain dodges while it is in danger, and otherwise follows its route.
class Gauntlet : public Meadow {
 public:
  Gauntlet(const Grid& map, bool continuous, const BodySpec& spec, double speed = kDefaultSpeed)
      : Meadow(map, {.tick_rate = 20, .continuous = continuous}) {
    put(spec, speed);
  }

  void march_to(Cell goal, const Gait& gait = kSmartly) {
    route_ = {.movement = Movement::go_to, .goal = goal, .gait = &gait};
  }
  void report(const Hazard& hazard) { must(motion.apply(hazard)); }
  bool in_danger() const { return motion.move_status(0).in_danger; }
  bool has_arrived() const { return !is_dodging_ && progress(0) == Progress::arrived; }

  /// Fires a bullet at 12 cells a second, and keeps track of it to see whether it hits.
  void shoot(Vec2 from, Vec2 toward) {
    report({++shots_ + 100, Projectile{from, toward, {}, 12, 0.1}, 60});
    bullets_.push_back({from, unit(toward - from) * 0.6, 60});
  }

  void play(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      const Vec2 before = at(0);
      Frame frame{++tick_};
      motion.begin_tick(tick_, serial_);
      const bool was_dodging = std::exchange(is_dodging_, dodges && in_danger());
      alarms += is_dodging_ && !was_dodging ? 1 : 0;
      const Intent dodge{.movement = Movement::dodge, .gait = &kSmartly};
      requests[0].intent = is_dodging_ ? dodge : route_;
      requests[0].is_new = is_dodging_ != was_dodging;
      wake_the_changed();
      motion.move(requests, serial_);
      motion.publish(frame);
      fly_bullets(before);
    }
  }

  bool dodges = true;
  int alarms = 0;
  int hits = 0;

 private:
  struct Bullet {
    Vec2 at;
    Vec2 step;
    int ticks = 0;
  };

  void fly_bullets(Vec2 before) {
    for (Bullet& bullet : bullets_) {
      for (int part = 1; part <= 10 && bullet.ticks > 0; ++part) {
        const Vec2 body = before + ((at(0) - before) * (part / 10.0));
        if (length(bullet.at + (bullet.step * (part / 10.0)) - body) >= 0.5) continue;
        ++hits;
        bullet.ticks = 0;
      }
      bullet.at = bullet.at + bullet.step;
      --bullet.ticks;
    }
  }

  Intent route_;
  bool is_dodging_ = false;
  Tick tick_ = 0;
  std::uint64_t shots_ = 0;
  std::vector<Bullet> bullets_;
  SerialFor serial_;
};

class DodgingIn : public testing::TestWithParam<bool> {
 protected:
  static Gauntlet drawn(const Drawing& drawing) {
    return {drawing.grid(), GetParam(), {.cell = drawing['N']}};
  }
  static Gauntlet in_the_open(Cell cell) {
    return {open_ground(60, 60), GetParam(), {.cell = cell}};
  }
};

INSTANTIATE_TEST_SUITE_P(, DodgingIn, testing::Bool(),
                         [](const auto& kind) { return kind.param ? "Continuous" : "Tiles"; });

TEST(Hazards, AreChecked) {
  Meadow meadow("....");
  const auto refusal = [&](auto shape) {
    return message_of(meadow.motion.apply(Hazard{1, shape, 9}));
  };
  EXPECT_THAT(refusal(Projectile{{1, NAN}, {2, 0}}), HasSubstr("projectile: from: y: nan"));
  EXPECT_THAT(refusal(Projectile{{4, 0}, {2, 0}}), HasSubstr("projectile: from: (4,0)"));
  EXPECT_THAT(refusal(Projectile{{1, 0}, {INFINITY, 0}}), HasSubstr("projectile: toward: x: inf"));
  EXPECT_THAT(refusal(Projectile{{1, 0}, {1, 0}}), HasSubstr("toward: (1,0) is where it starts"));
  EXPECT_THAT(refusal(Projectile{{1, 0}, {2, 0}, {}, 0}), HasSubstr("projectile: speed: 0"));
  EXPECT_THAT(refusal(Projectile{{1, 0}, {2, 0}, {}, 1, 5}), HasSubstr("projectile: radius: 5"));
  EXPECT_THAT(refusal(Circle{{}, 65}), AllOf(HasSubstr("circle: radius: 65"), HasSubstr("64")));
  EXPECT_THAT(refusal(Rect{{}, 1, 0}), HasSubstr("rect: height: 0"));
  EXPECT_THAT(refusal(Rect{{INT32_MAX, 0}}), HasSubstr("rect: x: 2147483647"));

  for (std::uint64_t id = 2; id < kMaxHazards + 2; ++id) {
    must(meadow.motion.apply(Hazard{id, Circle{}, 1}));
  }
  EXPECT_EQ(refusal(Circle{}), "id: hazard 1 would be one more than the limit of 10000 in a world");
  EXPECT_TRUE(meadow.motion.apply(Hazard{2, Rect{}, 1}));
  meadow.run(2);
  EXPECT_EQ(refusal(Circle{}), "(no error)");
}

TEST_P(DodgingIn, AHazardLastsItsTicksUnlessReplaced) {
  Gauntlet gauntlet = in_the_open({5, 5});
  gauntlet.dodges = false;
  const auto is_in_danger_after = [&](int ticks) {
    gauntlet.play(ticks);
    return gauntlet.in_danger();
  };
  gauntlet.report({7, Rect{{5, 5}}, 3});
  EXPECT_TRUE(is_in_danger_after(3));
  EXPECT_FALSE(is_in_danger_after(1));
  gauntlet.report({7, Circle{{5, 5}}, 99});
  EXPECT_TRUE(is_in_danger_after(1));
  gauntlet.report({7, Rect{{6, 5}}, 99});
  EXPECT_FALSE(is_in_danger_after(1));
  gauntlet.report({8, Rect{{5, 5}}, 99});
  EXPECT_TRUE(is_in_danger_after(1));
  gauntlet.report({8, {}, 0});
  EXPECT_FALSE(is_in_danger_after(1));

  // At 10 cells a second from 30 away, it is a danger from a second before it hits until it is
  // past.
  gauntlet.report({9, Projectile{{35.5, 5.5}, {30, 5.5}}, 99});
  EXPECT_FALSE(is_in_danger_after(38));
  EXPECT_TRUE(is_in_danger_after(4));
  EXPECT_TRUE(is_in_danger_after(18));
  EXPECT_FALSE(is_in_danger_after(4));
}

TEST_P(DodgingIn, WallsStopProjectilesAndWaterDoesNot) {
  const auto is_shot = [](std::string_view rows, const GridEdit& in_flight = {}) {
    Gauntlet gauntlet = drawn(Drawing(rows));
    gauntlet.report({1, Projectile{{0.5, 0.5}, {1, 0.5}}, 99});
    gauntlet.play();
    if (in_flight.size() > 0) must(gauntlet.edit(in_flight));
    gauntlet.play();
    return gauntlet.in_danger();
  };
  EXPECT_TRUE(is_shot("...~.N"));
  EXPECT_FALSE(is_shot("...#.N"));
  EXPECT_TRUE(is_shot("...#.N", paint({{3, 0}}, "floor")));
  EXPECT_FALSE(is_shot(".....N", {.edges = {{{2, 0}, {3, 0}}}}));
  EXPECT_TRUE(is_shot(".....N", {.edges = {{{3, 0}, {2, 0}, EdgeKind::one_way}}}));
}

TEST_P(DodgingIn, ItPicksTheSideThatIsFree) {
  for (const int free_row : {0, 2}) {
    for (const bool by_wall : {true, false}) {
      Gauntlet gauntlet =
          drawn(Drawing("............/..........N./............", DiagonalRule::strict));
      const Rect other_side{{0, 2 - free_row}, 12, 1};
      if (by_wall) must(gauntlet.edit({.paints = {{other_side, "wall"}}}));
      if (!by_wall) gauntlet.report({1, other_side, 99});
      gauntlet.shoot({0.5, 1.5}, gauntlet.at(0));
      gauntlet.play(30);
      EXPECT_EQ(gauntlet.hits, 0);
      EXPECT_EQ(gauntlet.cell(0).y, free_row);
      EXPECT_EQ(gauntlet.alarms, 1);
    }
  }
}

TEST_P(DodgingIn, TroopsMarchOnAGunAndAreSeldomHit) {
  const auto hits = [](bool dodges) {
    Gauntlet gauntlet = in_the_open({2, 30});
    gauntlet.dodges = dodges;
    gauntlet.march_to({45, 30});
    for (int tick = 0; tick < 300 && gauntlet.at(0).x < 40; ++tick) {
      if (tick % 10 == 0) gauntlet.shoot({55.5, 30.5}, gauntlet.at(0));
      gauntlet.play();
    }
    EXPECT_GE(gauntlet.at(0).x, 40);
    return gauntlet.hits;
  };
  EXPECT_GE(hits(false), 10);
  EXPECT_EQ(hits(true), 0);
}

TEST_P(DodgingIn, ItWaitsForAGapInAStreamOfBullets) {
  const auto hits = [](bool dodges) {
    Gauntlet gauntlet = in_the_open({2, 30});
    gauntlet.dodges = dodges;
    gauntlet.march_to({25, 30});
    for (int tick = 0; tick < 200; ++tick) {
      if (tick < 80) gauntlet.shoot({15.5, 20.5}, {15.5, 30});
      gauntlet.play();
    }
    EXPECT_TRUE(gauntlet.has_arrived());
    EXPECT_LE(gauntlet.alarms, 2);
    return gauntlet.hits;
  };
  EXPECT_GE(hits(false), 2);
  EXPECT_EQ(hits(true), 0);
}

TEST_P(DodgingIn, ItLeavesALargeZoneAndFindsTheDoor) {
  Gauntlet open(open_ground(140, 140), GetParam(), {.cell = {70, 70}});
  open.report({1, Circle{{70, 70}, 60}, 999});
  open.play(290);
  EXPECT_FALSE(open.in_danger());
  EXPECT_GT(length(open.at(0) - Vec2{70, 70}), 60.4);

  Gauntlet room = drawn(Drawing(".#######./.#N....#./.#####.#./.#.....#./.#.#####./........."));
  room.report({1, Rect{{1, 0}, 7, 5}, 999});
  room.play(70);
  EXPECT_FALSE(room.in_danger());
  EXPECT_EQ(room.cell(0), (Cell{2, 5}));
}

TEST_P(DodgingIn, ItSkirtsAZoneOnItsRoute) {
  const auto ticks_inside = [](bool dodges, bool is_round) {
    Gauntlet gauntlet = in_the_open({5, 30});
    gauntlet.dodges = dodges;
    gauntlet.march_to({55, 31});
    if (is_round) gauntlet.report({1, Circle{{30, 30}, 6}, 999});
    if (!is_round) gauntlet.report({1, Rect{{24, 24}, 12, 12}, 999});
    int inside = 0;
    for (int tick = 0; tick < 300; ++tick) {
      gauntlet.play();
      const Vec2 at = gauntlet.at(0) - Vec2{30, 30};
      inside += (is_round ? length(at) : std::max(std::abs(at.x), std::abs(at.y))) < 6.3 ? 1 : 0;
    }
    EXPECT_TRUE(gauntlet.has_arrived());
    EXPECT_LE(gauntlet.alarms, 1);
    return inside;
  };
  for (const bool is_round : {true, false}) {
    EXPECT_GT(ticks_inside(false, is_round), 40);
    EXPECT_EQ(ticks_inside(true, is_round), 0);
  }
}

TEST_P(DodgingIn, ItWaitsAtAZoneThatItCannotSkirt) {
  for (const int start : {0, 6}) {
    Gauntlet gauntlet(open_ground(20, 1), GetParam(), {.cell = {start, 0}});
    gauntlet.march_to({19, 0});
    gauntlet.report({1, Rect{{6, 0}, 5, 1}, 600});
    gauntlet.play(20);
    const Vec2 waits_at = gauntlet.at(0);
    EXPECT_LT(waits_at.x, 5.61);
    for (int tick = 20; tick < 600; ++tick) {
      gauntlet.play();
      ASSERT_EQ(gauntlet.at(0), waits_at);
    }
    gauntlet.play(80);
    EXPECT_TRUE(gauntlet.has_arrived());
  }
}

TEST(Dodging, AnAircraftVeersFromBulletsAndKeepsToItsPattern) {
  const auto hits = [](bool dodges) {
    const std::array<Cell, 4> pattern = {{{45, 15}, {45, 45}, {15, 45}, {15, 15}}};
    Gauntlet gauntlet(open_ground(60, 60), true, {.cell = {15, 15}, .turn_rate = 180});
    gauntlet.dodges = dodges;
    std::size_t passed = 0;
    int stalls = 0;
    Vec2 last_step;
    for (int tick = 0; tick < 2'000; ++tick) {
      gauntlet.march_to(pattern[passed % 4], kFlying);
      const Vec2 gun{30, 30};
      const Vec2 before = gauntlet.at(0);
      Vec2 aim = before;
      for (int n = 0; n < 8; ++n) aim = before + (last_step * (length(aim - gun) / 0.6));
      if (tick % 15 == 0) gauntlet.shoot(gun, aim);
      gauntlet.play();
      last_step = gauntlet.at(0) - before;
      stalls += length(last_step) < 0.1 ? 1 : 0;
      passed += gauntlet.has_arrived() ? 1 : 0;
    }
    EXPECT_GE(passed, 11);
    EXPECT_LT(stalls, 60);
    return gauntlet.hits;
  };
  EXPECT_GT(hits(false), 80);
  EXPECT_LE(hits(true), 4);
}

TEST(Dodging, WorksOnEveryTopology) {
  for (const Topology& topology : all_topologies()) {
    SCOPED_TRACE(describe(open_ground(1, 1, topology)));
    const Grid grid = open_ground(40, 40, topology);
    const PlainGrid plain(grid.spec());
    const Cell start{20, 20};
    for (const Cell gun : {Cell{14, 20}, Cell{20, 27}, Cell{24, 15}}) {
      Gauntlet shot_at(grid, false, {.cell = start});
      shot_at.report({1, Projectile{middle_of(gun), middle_of(start)}, 99});
      shot_at.play(40);
      const auto line = plain.centre(start) - plain.centre(gun);
      const auto aside = (plain.centre(shot_at.cell(0)) - plain.centre(gun)) / line * abs(line);
      EXPECT_GT(std::abs(aside.imag()), 0.45);
      EXPECT_EQ(grid.steps_between(start, shot_at.cell(0)), 1);
    }

    const Rect zone{{17, 16}, 7, 9};
    Gauntlet marcher(grid, false, {.cell = start});
    marcher.report({1, zone, 999});
    marcher.play(30);
    for (const Cell goal : {Cell{5, 20}, Cell{35, 20}, Cell{20, 5}, Cell{20, 35}}) {
      marcher.march_to(goal);
      for (int tick = 0; tick < 260; ++tick) {
        ASSERT_FALSE(zone.contains(marcher.cell(0)));
        marcher.play();
      }
      EXPECT_EQ(marcher.cell(0), goal);
    }

    Gauntlet sheltered(grid, false, {.cell = start});
    must(sheltered.edit({.paints = {{{{16, 0}, 2, 40}, "wall"}}}));
    sheltered.report({1, Projectile{{14, 20}, middle_of(start)}, 99});
    sheltered.play(40);
    EXPECT_EQ(sheltered.alarms, 0);
  }
}

TEST(DodgingProperty, TheIndexFindsWhatAScanOfAllHazardsDoes) {
  const Grid grid = open_ground(300, 300);
  for_all(20, [&](Random& random, int size) {
    const auto anywhere = [&] { return middle_of(random_cell(random, grid.bounds())); };
    Hazards hazards(20);
    std::vector<Circle> circles;
    std::vector<Projectile> projectiles;
    for (std::uint64_t id = 0; id <= std::uint64_t{2} * size; id += 2) {
      circles.push_back({anywhere(), 20 * random.fraction()});
      projectiles.push_back(
          {anywhere(), anywhere() + Vec2{0.1, 0}, {}, 1 + random.below(60) * 1.0, 2});
      must(hazards.apply(grid, {id, circles.back(), 20}));
      must(hazards.apply(grid, {id + 1, projectiles.back(), 20}));
    }
    hazards.begin_tick(grid);
    for (int n = 0; n < 200; ++n) {
      const Vec2 at = Vec2{10, 10} + (anywhere() * 0.9);
      double depth = 0;
      for (const Circle& circle : circles) {
        depth = std::max(depth, circle.radius + 3 - length(at - circle.center));
      }
      ASSERT_NEAR(hazards.depth_in_zones(at, 3), depth, 1e-9);
      const auto passes_near = [&](const Projectile& shot) {
        const Vec2 way = unit(shot.toward - shot.from);
        return length(shot.from + (way * std::clamp(dot(at - shot.from, way), 0.0, shot.speed)) -
                      at) < 5;
      };
      ASSERT_EQ(hazards.shots_near(at, 3).all().size(),
                std::ranges::count_if(projectiles, passes_near));
    }
  });
}

}  // namespace
}  // namespace prowl
