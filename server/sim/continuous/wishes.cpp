// The step that a round body would take if it were alone.
#include "sim/continuous/circling.h"
#include "sim/continuous/continuous_motion.h"

namespace prowl {
namespace {

// It closes this many times the distance left in a second, at no less than this share of its speed.
constexpr double kBrakingRate = 5;
constexpr double kSlowestApproach = 0.25;

/// For zones, in cells.
constexpr double kMaxLookAhead = 10;

}  // namespace

bool ContinuousMotion::advance(std::size_t i, const MoveRequest& request) {
  const Intent& intent = request.intent;
  const double effort = bodies_.speed(i, request) / bodies_.settings.tick_rate;
  std::optional<Swerve> swerve;
  if (intent.movement == Movement::dodge) {
    swerve = dodge(i, effort);
  } else if (round_bodies_[i].circling.is_under_way()) {
    swerve = circle(i, request);
  } else if (intent.movement != Movement::idle) {
    if (const std::optional<Arc> arc = puller_.steer(i, request)) {
      hop(i, request, *arc, effort);
      return false;
    }
    const SteerTarget& aim = round_bodies_[i].aim;
    if (aim.is_set() && !keeps_waiting(i) &&
        !(dodging_.minds(i) && stands_for_zone(i, request, effort))) {
      swerve = Swerve{aim.point};
    }
  }
  Wish wish;
  if (swerve) {
    const double chance = intent.gait != nullptr ? intent.gait->chance : 1;
    wish = wish_for(i, *swerve, chance < 1 ? effort_by_chance(i, effort, chance) : effort);
    if (puller_.brakes(i, request)) {
      const double eased = wish.distance * kBrakingRate / bodies_.settings.tick_rate;
      wish.step = std::min(wish.step, std::max(eased, kSlowestApproach * effort));
    }
  }
  return take_step(i, request, wish, effort);
}

// Its target may have gone another way.
bool ContinuousMotion::keeps_waiting(std::size_t i) {
  RoundBody& round_body = round_bodies_[i];
  if (round_body.place_in_queue > 0 &&
      dot(round_body.aim.point - bodies_.position[i], bodies_.facing[i]) < 0) {
    round_body.place_in_queue = 0;
  }
  return round_body.place_in_queue > 0;
}

/// Draws a chance for each cell's worth of effort, and gives the effort that it does not stand out.
double ContinuousMotion::effort_by_chance(std::size_t i, double effort, double chance) {
  RoundBody& round_body = round_bodies_[i];
  double stint = round_body.stint;
  double used = 0;
  while (effort > 0) {
    if (stint <= 0) {
      stint = 1;
      round_body.stands_out_stint = bodies_.random[i].fraction() >= chance;
    }
    const double part = std::min(effort, stint);
    if (!round_body.stands_out_stint) used += part;
    effort -= part;
    stint -= part;
  }
  round_body.stint = static_cast<float>(stint);
  return used;
}

Dodger ContinuousMotion::dodger(std::size_t i) const {
  const RoundBody& round_body = round_bodies_[i];
  Dodger body{.ground = &bodies_.ground(i),
              .glides = true,
              .cell = bodies_.cell[i],
              .centre = centre_of(bodies_, i),
              .offset = centre_offset(bodies_, i),
              .radius = round_body.radius,
              .pace = length(velocity_of(bodies_, i)),
              .facing = unit(bodies_.facing[i]),
              .turn = round_body.turn};
  if (round_body.aim.is_set() && body.pace > 0) body.bound_for = round_body.aim.point + body.offset;
  return body;
}

std::optional<Swerve> ContinuousMotion::circle(std::size_t i, const MoveRequest& request) {
  Circling& circling = round_bodies_[i].circling;
  const std::optional<Vec2> next =
      next_on_circle(circling, discs_.disc(i), discs_.disc(request.target));
  if (next) return Swerve{*next - centre_offset(bodies_, i)};
  circling = {};
  return std::nullopt;
}

std::optional<Swerve> ContinuousMotion::dodge(std::size_t i, double effort) {
  if (!dodging_.minds(i)) return std::nullopt;
  Dodger body = dodger(i);
  body.pace = effort / to_steps(cost_of_cell(*body.ground, body.cell));
  std::optional<Swerve> swerve = dodging_.swerve(i, body);
  if (swerve) swerve->to = swerve->to - body.offset;
  return swerve;
}

bool ContinuousMotion::stands_for_zone(std::size_t i, const MoveRequest& request, double effort) {
  if (!dodging_.has_zones()) return false;
  Dodger body = dodger(i);
  body.pace = effort;
  // A fast body looks past the step of this tick, and one that turns slowly needs more warning.
  const double turning = body.turn > 0 ? effort / body.turn : 0;
  const Vec2 way =
      no_longer_than(round_bodies_[i].aim.point - bodies_.position[i],
                     std::min(kMaxLookAhead, Dodging::kLookAhead + (2 * effort) + turning));
  std::array<Vec2, 16> ahead;
  const double distance = length(way);
  const bool is_near = dodging_.hazards().depth_in_zones(body.centre + (way * 0.5),
                                                         body.radius + (0.5 * distance)) > 0;
  const std::size_t count =
      is_near ? std::min<std::size_t>(ahead.size(), 1 + round_down(1.5 * distance)) : 0;
  for (std::size_t n = 0; n < count; ++n) {
    ahead[n] = body.centre + (way * (static_cast<double>(n + 1) / static_cast<double>(count)));
  }
  const auto trace = [&](std::span<Cell> cells) { return puller_.trace(i, request, cells); };
  return dodging_.mind_route(i, request, body, {ahead.data(), count}, std::cref(trace));
}

ContinuousMotion::Wish ContinuousMotion::wish_for(std::size_t i, const Swerve& swerve,
                                                  double effort) const {
  const MoverGrid& ground = bodies_.ground(i);
  const Vec2 position = bodies_.position[i];
  const double distance = length(swerve.to - position);
  if (distance < 1e-9 || effort == 0) return {};
  const Vec2 direction = (swerve.to - position) * (1 / distance);
  const double limit = std::min(distance, effort / to_steps(ground.cheapest_steps().straight));
  const double step =
      has_even_costs(bodies_, i) ? limit : distance_for(ground, position, direction, effort, limit);
  return {swerve.to, direction, distance, step, swerve.is_bearing};
}

}  // namespace prowl
