#include "sim/hazards/sidestep.h"

#include <array>
#include <numbers>

#include "sim/spatial/wall_cast.h"

namespace prowl {
namespace {

// A body takes fright at a near miss, and looks for a wider one, so that it is not on the edge of
// taking fright again.
constexpr double kAlarmMargin = 0.05;
constexpr double kGlideMargin = 0.25;
constexpr double kStepMargin = 0.1;

constexpr double kMaxSidestepLookAhead = 12;
constexpr int kBearings = 16;
constexpr double kBearingAngle = 2 * std::numbers::pi / kBearings;
constexpr Vec2 kBearingTurn = at_angle(kBearingAngle);
constexpr std::array<double, 5> kGlideDistances = {0.5, 1, 2, 4, 8};
constexpr int kMaxSteps = 6;

// In cells of walking.
constexpr double kCostOfHit = 100;
constexpr double kCostOfDepth = 5;
constexpr double kCostOfStalling = 4;
/// Enough that it slants forward out of a line of fire, where it could also have waited.
constexpr double kWorthOfProgress = 1.6;
constexpr double kMaxProgress = 2;

}  // namespace

/// Where a body would be until the horizon.
struct Sidestep::Track {
  struct Stretch {
    Vec2 from;
    Vec2 velocity;
    double begins = 0;
    double ends = 0;
    double weight = 1;
  };

  void add(const Stretch& stretch) { stretches[size++] = stretch; }

  std::array<Stretch, (kBearings / 2) + 4> stretches;
  std::size_t size = 0;
  Vec2 end;
  double distance = 0;
};

Sidestep::Sidestep(const Hazards& hazards, const Dodger& body)
    : hazards_(hazards),
      body_(body),
      shots_(hazards.shots_near(
          body.centre, body.radius + kGlideMargin +
                           std::min(kMaxSidestepLookAhead, body.pace * hazards.horizon()))),
      depth_(hazards.depth_in_zones(body.centre, body.radius)) {}

Sidestep::Track Sidestep::standing() const {
  Track track;
  track.add({body_.centre, {}, 0, hazards_.horizon()});
  track.end = body_.centre;
  return track;
}

/// How far it can go before it meets a wall, or gets deeper into a zone.
double Sidestep::open_run(Vec2 from, Vec2 direction, double distance) const {
  const Vec2 position = from - body_.offset;
  if (!body_.ground->grid().bounds().contains(cell_under(position))) return 0;
  const double clearance = std::min(body_.radius, kMaxClearance);
  // The line goes on past the end, to find a wall that only the body's rim would touch.
  const double beyond = distance + clearance;
  const double share =
      share_before_wall(*body_.ground, position, position + (direction * beyond), clearance);
  distance = std::min(distance, share * beyond);
  for (int half = 0; half < 2 * distance; ++half) {
    const Vec2 next = from + (direction * std::min(distance, 0.5 * (half + 1)));
    if (hazards_.depth_in_zones(next, body_.radius) > depth_) return 0.5 * half;
  }
  return distance;
}

Sidestep::Track Sidestep::gliding(Vec2 direction, double distance, bool minds_walls) const {
  Track track;
  track.end = body_.centre;
  double time = body_.delay;
  if (time > 0) track.add({track.end, {}, 0, time});
  const auto advance = [&](Vec2 heading, double wanted) {
    const double run = minds_walls ? open_run(track.end, heading, wanted) : wanted;
    track.add({track.end, heading * body_.pace, time, time + (run / body_.pace)});
    track.end = track.end + (heading * run);
    track.distance += run;
    time += run / body_.pace;
    return run == wanted && track.distance < distance;
  };
  // A turn is played as a bearing at a time, each flown halfway between its ends.
  bool goes_on = true;
  Vec2 heading = body_.facing;
  for (int n = 0; body_.turn > 0 && n < kBearings / 2 && goes_on; ++n) {
    if (dot(heading, direction) > 0.99) break;
    const Vec2 next = turned_toward(heading, direction, kBearingTurn);
    goes_on = advance(unit(heading + next),
                      std::min(distance - track.distance, body_.pace * kBearingAngle / body_.turn));
    heading = next;
  }
  if (goes_on) advance(direction, distance - track.distance);
  track.add({track.end, {}, time, hazards_.horizon()});
  return track;
}

// A game may take a body to be at either end of its step, so the track holds both.
Sidestep::Track Sidestep::stepping(Direction direction, int steps, bool minds_zones) const {
  const Grid& grid = body_.ground->grid();
  const Vec2 last_move = on_plane(grid.topology(), kLatticeSteps[direction]);
  const double ticks = to_steps(grid.step_length(direction)) / body_.pace;
  Track track;
  track.end = body_.centre;
  double time = body_.delay;
  track.add({track.end, {}, 0, time + ticks, 0.5});
  for (Cell cell = body_.cell; steps > 0 && body_.ground->moves(cell).has(direction); --steps) {
    if (minds_zones && hazards_.depth_in_zones(track.end + last_move, body_.radius) > depth_) break;
    cell = grid.neighbor(cell, direction);
    track.end = track.end + last_move;
    track.distance += length(last_move);
    track.add({track.end, {}, time, time + (2 * ticks)});
    time += ticks;
  }
  track.add({track.end, {}, time, hazards_.horizon()});
  return track;
}

Sidestep::Harm Sidestep::harm_on(const Track& track, double margin) const {
  Harm harm;
  for (const Shot* shot : shots_.all()) {
    const double touch = body_.radius + shot->radius + margin;
    double worst = 0;
    for (const auto& stretch : std::span(track.stretches.data(), track.size)) {
      const double ticks = std::min(stretch.ends, shot->ticks) - stretch.begins;
      if (ticks <= 0) continue;
      const Vec2 from = shot->position + (shot->velocity * stretch.begins) - stretch.from;
      const Vec2 way = (shot->velocity - stretch.velocity) * ticks;
      const double share = nearest_share(from, way);
      const double miss = squared(from + (way * share));
      if (miss >= touch * touch) continue;
      // Only brushing the margin is far better than a hit.
      const double depth = touch - std::sqrt(miss);
      worst = std::max(worst, stretch.weight * (depth > margin ? 1 + depth : 0.1 + depth));
      harm.passed = std::max(harm.passed, stretch.begins + (share * ticks));
    }
    harm.amount += worst;
  }
  return harm;
}

std::optional<double> Sidestep::hit_standing() const {
  const Harm harm = harm_on(standing(), kAlarmMargin);
  return harm.amount > 0 ? std::optional(harm.passed) : std::nullopt;
}

std::optional<double> Sidestep::hit_going(Vec2 to) const {
  const Vec2 way = no_longer_than(to - body_.centre, body_.pace * hazards_.horizon());
  if (body_.pace == 0 || way == Vec2{}) return hit_standing();
  Track track = gliding(unit(way), length(way), false);
  if (!body_.glides) {
    // On tiles it is also a step further on, as soon as that begins.
    const double ticks = 1 / body_.pace;
    track.add({body_.centre + unit(way), unit(way) * body_.pace, body_.delay,
               body_.delay + (length(way) * ticks)});
  }
  const Harm harm = harm_on(track, kAlarmMargin);
  return harm.amount > 0 ? std::optional(harm.passed) : std::nullopt;
}

double Sidestep::cost_of(const Track& track) const {
  double cost = kCostOfHit * harm_on(track, body_.glides ? kGlideMargin : kStepMargin).amount;
  if (depth_ > 0) cost += kCostOfDepth * hazards_.depth_in_zones(track.end, body_.radius);
  if (!body_.bound_for) return cost + track.distance;
  const Vec2 ahead = *body_.bound_for - body_.centre;
  const double progress = dot(track.end - body_.centre, unit(ahead));
  if (body_.turn == 0) {
    return cost + track.distance -
           (kWorthOfProgress * std::min({progress, length(ahead), kMaxProgress}));
  }
  // One that has to turn would sooner keep up its speed.
  const double run = std::min(kMaxSidestepLookAhead, body_.pace * hazards_.horizon());
  return cost + (kCostOfStalling * (2 - ((track.distance + progress) / run)));
}

double Sidestep::least_cost_of(double distance) const {
  return distance - (body_.bound_for ? kWorthOfProgress * std::min(distance, kMaxProgress) : 0);
}

std::optional<Swerve> Sidestep::swerve(std::optional<Vec2> wish) const {
  const double run = std::min(kMaxSidestepLookAhead, body_.pace * hazards_.horizon());
  if (wish) {
    const Vec2 way = no_longer_than(*wish - body_.centre, run);
    if (harm_on(gliding(unit(way), length(way), false), kGlideMargin).amount == 0) {
      return Swerve{*wish};
    }
  }
  if (!wish && harm_on(standing(), kGlideMargin).amount == 0) return std::nullopt;

  std::optional<Swerve> best;
  double least = cost_of(standing());
  const auto try_all = [&](double distance) {
    Vec2 direction = body_.facing;
    for (int n = 0; n < kBearings; ++n, direction = rotated(direction, kBearingTurn)) {
      const Track track = gliding(direction, distance, true);
      const double cost = cost_of(track);
      if (track.distance == 0 || cost >= least) continue;
      least = cost;
      best = body_.turn > 0 ? Swerve{body_.centre + (direction * track.distance), true}
                            : Swerve{track.end};
    }
  };
  if (body_.turn > 0) {
    try_all(run);
    return best;
  }
  for (const double distance : kGlideDistances) {
    if (least > least_cost_of(distance)) try_all(std::min(distance, run));
    if (distance >= run) break;
  }
  return best;
}

Choices Sidestep::step(Direction wish, int steps) const {
  const Directions moves = body_.ground->moves(body_.cell);
  const auto is_safe = [&](const Track& track) { return harm_on(track, kStepMargin).amount == 0; };
  // The way out of a zone may lead deeper at first.
  const Track wished = stepping(wish, std::min(steps, kMaxSteps), depth_ == 0);
  if (wished.distance > 0 && is_safe(wished)) {
    Choices choices;
    choices.add(wish);
    // The steps beside it let a crowd spread out.
    for (const Direction beside : {turned(wish, 1), turned(wish, -1)}) {
      const Track track = stepping(beside, 1);
      if (track.distance > 0 && is_safe(track)) choices.add(beside);
    }
    return choices;
  }
  if (steps == 0 && depth_ == 0 && is_safe(standing())) return {};

  const double to_stand = cost_of(standing());
  std::array<double, 8> costs{};
  double least = to_stand;
  for (const Direction direction : moves) {
    costs[direction] = to_stand;
    for (int run = 1; run <= kMaxSteps && costs[direction] > least_cost_of(run); ++run) {
      const Track track = stepping(direction, run);
      if (track.distance > 0) costs[direction] = std::min(costs[direction], cost_of(track));
    }
    least = std::min(least, costs[direction]);
  }
  Ranking ranking;
  for (const Direction direction : moves) {
    if (costs[direction] >= to_stand) continue;
    ranking.add(static_cast<CellExit>(direction),
                static_cast<std::uint32_t>(100 * (costs[direction] - least)));
  }
  return ranking.choices();
}

}  // namespace prowl
