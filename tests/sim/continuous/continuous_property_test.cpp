// Continuous worlds, over random grids.
#include <gmock/gmock.h>

#include "sim/continuous/meadow.h"
#include "sim/landings.h"
#include "sim/navigation/choices.h"
#include "support/plain_grid.h"
#include "support/property.h"
#include "support/random_grids.h"

namespace prowl {
namespace {

using Body = Yard::Body;

/// Whether a line goes through open edges only, found by halving it. It may also pass through the
/// very corner of a legal diagonal step.
bool is_legal_line(const PlainGrid& plain, Vec2 from, Vec2 to) {
  const auto under = [](Vec2 at) { return Cell{int(std::floor(at.x)), int(std::floor(at.y))}; };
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
  const Vec2 middle = from + ((to - from) * 0.4999);
  return is_legal_line(plain, from, middle) && is_legal_line(plain, middle, to);
}

constexpr Variety kUnshifted{.shifted = false, .links = true};

BodySpec random_body(Random& random, const Grid& grid, const Mover& mover) {
  BodySpec spec{.cell = random_open_cell(random, grid), .mover = mover};
  const auto part = [&] { return one_in(random, 4) ? 0 : random.fraction(); };
  const double x = part();
  if (one_in(random, 2)) spec.position = as_point(spec.cell) + Vec2{x, part()};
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
      body.id = EntityId{requests.size()};
      if (one_in(random, 3)) body.turn_rate = between(random, 20, 700);
      const double speed = std::array{1.0, 5.0, 30.0, kMaxSpeed}[random.below(4)];
      if (motion.add(body)) requests.push_back({.speed = speed});
    }
  }

  static int rate_for(int size) { return std::array{1, 5, 20}[size % 3]; }

  void give_orders() {
    static constexpr std::array<Gait, 4> kGaits = {kSmartly, kDirectly, kFlying,
                                                   Gait{.chance = 0.7, .lead = 10}};
    for (Body body = 0; body < requests.size(); ++body) {
      if (!one_in(random, 8)) continue;
      const auto movement = static_cast<Movement>(random.below(8));
      const Body other = random.below(requests.size());
      const bool has_target =
          movement >= Movement::chase && movement <= Movement::keep_distance && other != body;
      want(body,
           {movement, static_cast<Heading>(random.below(8)), false, between(random, 0, 2), 6,
            random_cell(random, grid->bounds()), &kGaits[random.below(4)]},
           has_target ? other : kNobody);
    }
    const Vec2 at = middle_of(random_cell(random, grid->bounds()));
    const Vec2 toward = middle_of(random_cell(random, grid->bounds())) + Vec2{0.1, 0};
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
    for (int tick = 0; tick < 40 && !melee.requests.empty(); ++tick) {
      if (const GridEdit edit = random_edit(random, *melee.grid, kUnshifted);
          tick % 16 == 15 && melee.edit(edit)) {
        whole.apply(edit);
        plain = whole.for_mover(melee.mover);
      }
      melee.give_orders();
      const Body shoved = random.below(melee.requests.size());
      const Vec2 unshoved = melee.at(shoved);
      const KnockBack shove{{}, random_cell(random, spec.bounds), 20 * random.fraction()};
      if (tick % 4 == 0 && melee.motion.apply(shoved, shove)) {
        ASSERT_TRUE(is_legal_line(plain, unshoved, melee.at(shoved)));
      }
      std::vector<Vec2> before;
      before.reserve(melee.requests.size());
      for (Body body = 0; body < melee.requests.size(); ++body) before.push_back(melee.at(body));
      melee.tick();
      const MoverGrid ground = must(MoverGrid::create(*melee.grid, melee.mover));
      for (Body body = 0; body < before.size(); ++body) {
        const Vec2 to = melee.at(body);
        ASSERT_TRUE(plain.is_open(melee.cell(body)));
        ASSERT_EQ(melee.cell(body), cell_under(to));
        const auto ways = plain.ways_from(cell_under(before[body]));
        const auto is_hop = [&](const PlainGrid::Way& way) { return way.to == melee.cell(body); };
        if (std::ranges::any_of(ways,
                                [&](auto& way) { return is_hop(way) && !way.link.empty(); })) {
          continue;
        }
        // Another may be near the far end, or have been sent to land there in this tick.
        const auto is_taken = [&](Cell end) {
          const double near = 3 + melee.mover.size;
          for (Body other = 0; other < before.size(); ++other) {
            const double apart = std::min(length(before[other] - middle_of(end)),
                                          length(melee.at(other) - middle_of(end)));
            if (other != body && apart < near) return true;
          }
          return false;
        };
        if (to == middle_of(melee.cell(body)) &&
            lands_beside_link(plain, cell_under(before[body]), melee.cell(body), is_taken,
                              (2 * melee.mover.size) - 1)) {
          continue;
        }
        ASSERT_TRUE(is_legal_line(plain, before[body], to))
            << describe(*melee.grid)
            << fmt::format("\n({},{}) to ({},{})", before[body].x, before[body].y, to.x, to.y);
        if (std::ranges::any_of(ways, is_hop)) continue;
        ASSERT_LE(length(to - before[body]) * to_steps(ground.cheapest_steps().straight),
                  (melee.requests[body].speed / Melee::rate_for(size)) + 1e-6);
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
  for (int corridor = 0; corridor < 4; ++corridor) {
    const auto costs = plain.costs_from(meadow.cell(body));
    const auto& [goal, cost] = *std::next(costs.begin(), random.below(costs.size()));
    const Vec2 from = meadow.at(body);
    const Gait& gait = one_in(random, 3) ? kFlying : kSmartly;
    meadow.want(body, {.movement = Movement::go_to, .goal = goal, .gait = &gait});
    // Twice the walk, and a tick or a half turn at each cell of the longest way that it could be.
    const double cells = 2 + std::min(static_cast<double>(costs.size()), 4 * cost);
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
    if (two_way_moves(MoverGrid(*meadow.grid), goal).empty()) return;  // it could plug a link
    const Vec2 at = as_point(goal) + Vec2{between(random, 0, 9) / 10.0, 0.3};
    const Body player = meadow.put({.driver = Driver::game, .position = at});
    const Body npc = meadow.chase(meadow.put(start), player);
    const bool arrives =
        meadow.ticks_to_arrive(npc, static_cast<int>(40 * (cost + 20))).has_value();
    ASSERT_TRUE(arrives && meadow.motion.can_reach(npc, player))
        << describe(*meadow.grid)
        << fmt::format("\nfrom {} to ({},{}), radius {}, turn rate {}, {} at ({},{})", start.cell,
                       at.x, at.y, start.radius.value_or(0.4), start.turn_rate.value_or(0),
                       arrives ? "arrives" : "ends", meadow.at(npc).x, meadow.at(npc).y);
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
      for (Body body = 0; body < one.requests.size(); ++body)
        ASSERT_EQ(one.at(body), other.at(body));
      ASSERT_EQ(one.motion.hash(forward), other.motion.hash(backward));
    }
  });
}

}  // namespace
}  // namespace prowl
