#include "sim/continuous/continuous_motion.h"

#include <numbers>

#include "base/text.h"
#include "path/prefetch.h"
#include "sim/continuous/circling.h"

namespace prowl {
namespace {

/// Leaves a little room between a body and the edges of its cells.
constexpr double kDefaultInset = 0.1;

// It closes this many times the distance left in a second, at no less than this share of its speed.
constexpr double kBrakingRate = 5;
constexpr double kSlowestApproach = 0.25;

// As shares of a full step.
constexpr double kLeastProgress = 0.25;
constexpr double kLeastNudge = 0.03;

/// For zones, in cells.
constexpr double kMaxLookAhead = 10;
constexpr Tick kLookAgainEvery = 4;
constexpr double kMaxHopTicks = 1e9;
constexpr SpatialIndex::Group kResting = 0;

bool is_in_the_open(const MoverGrid& ground, Cell cell) {
  return ground.grid().diagonals().rule == DiagonalRule::strict && ground.moves_like_feet() &&
         ground.grid().moves(cell).bits == UINT8_MAX;
}

}  // namespace

Status check_round_body(const BodySpec& spec) {
  if (spec.radius) PROWL_TRY(check_range(*spec.radius, 0, kMaxRadius).at("radius"));
  if (!spec.turn_rate) return {};
  return check_range(*spec.turn_rate, kMinTurnRate, kMaxTurnRate).at("turn_rate");
}

void ContinuousMotion::add(const BodySpec& spec) {
  RoundBody& round_body = round_bodies_.emplace_back();
  round_body.radius =
      static_cast<float>(spec.radius.value_or((0.5 * spec.mover.size) - kDefaultInset));
  if (spec.driver == Driver::passable) round_body.radius = 0;
  const double half_turns = spec.turn_rate.value_or(0) / 180 / bodies_.settings.tick_rate;
  if (half_turns < 1) round_body.turn = static_cast<float>(half_turns * std::numbers::pi);
  bodies_.facing.back() = unit(bodies_.facing.back());
  enrol(round_body);
}

void ContinuousMotion::grow(std::size_t index, int cells) {
  float& radius = round_bodies_[index].radius;
  if (radius > 0)
    radius =
        static_cast<float>(std::clamp(radius + (0.5 * cells), kDefaultInset, double{kMaxRadius}));
  map_.note_radius(radius);
}

void ContinuousMotion::enrol(const RoundBody& round_body) {
  at_rest_.add();
  is_resting_.append();
  map_.note_radius(round_body.radius);
}

void ContinuousMotion::remove(std::size_t index) {
  swap_out(round_bodies_, index);
  at_rest_.remove(index);
  is_resting_.swap_out(index);
}

void ContinuousMotion::restore(RoundBodies round_bodies) {
  round_bodies_ = std::move(round_bodies);
  for (const RoundBody& round_body : round_bodies_) enrol(round_body);
}

void ContinuousMotion::forget_way(std::size_t index) {
  RoundBody& round_body = round_bodies_[index];
  round_body.aim = {};
  round_body.circling = {};
  // The next frame shows it where it was put, as on tiles.
  round_body.busy_until = bodies_.tick + 1;
  at_rest_.move(index, bodies_.cell[index]);
}

Stance ContinuousMotion::stance_of(std::size_t i, const MoveRequest& request) const {
  const RoundBody& round_body = round_bodies_[i];
  const bool is_idle = request.intent.movement == Movement::idle;
  if (bodies_.driver[i] != Driver::brain || bodies_.move_flags[i].held ||
      round_body.busy_until >= bodies_.tick) {
    return Stance::firm;
  }
  if (round_body.circling.is_under_way()) return Stance::going;
  if (is_idle) return request.intent.stands_firm ? Stance::firm : Stance::idle;
  const bool is_there = round_body.aim.kind == SteerTarget::Kind::target
                            ? round_body.aim.in_reach
                            : !round_body.aim.is_set() && !request.is_new &&
                                  bodies_.move_status[i].progress != Progress::underway;
  if (is_there) return request.intent.stands_firm ? Stance::firm : Stance::settled;
  return round_body.slips_for > 0 ? Stance::slipping : Stance::going;
}

// Those at rest in any square that a body may look into are due with it, as obstacles and to be
// pushed.
void ContinuousMotion::wake_neighbours(ParallelFor& parallel) {
  const double furthest = map_.largest_radius() + kMaxAvoidanceLookAhead + DiscGrid::kSquareSide +
                          bodies_.movers.largest_size();
  Agenda& agenda = bodies_.agenda;
  agenda.for_each_batch(parallel, [&](std::size_t batch) {
    const auto look = [&](std::size_t i) {
      const Rect near =
          grown({bodies_.cell[i]}, 1 + static_cast<int>(furthest + round_bodies_[i].radius));
      at_rest_.for_each_near(kResting, near, [&](std::uint32_t other) {
        if (!agenda.is_due(other) && near.contains(bodies_.cell[other]))
          batches_[batch].neighbours.push_back(other);
      });
    };
    agenda.for_each_due(batch, [](std::size_t) {}, look);
  });
  for (Batch& batch : batches_) {
    for (const std::uint32_t other : batch.neighbours) agenda.join(other);
    batch.neighbours.clear();
  }
}

void ContinuousMotion::look_around(std::size_t i, const MoveRequest& request) {
  if (SteerTarget& aim = round_bodies_[i].aim;
      bodies_.last_revision != bodies_.grid->revision() && aim.is_set()) {
    aim.in_doubt |= bodies_.has_changed(
        grown(hull({bodies_.cell[i]}, {cell_under(aim.point)}), bodies_.size(i) + 1));
  }
  if (round_bodies_[i].circling.ticks > 0) review_circling(bodies_, round_bodies_, i, request);
  if (is_time_for_help(round_bodies_[i].stalls)) stalled_.enter(i);
  puller_.review(i, request);
  const Vec2 facing = bodies_.facing[i] * 100;
  discs_.add({centre_of(bodies_, i), round_bodies_[i].radius, static_cast<std::uint32_t>(i),
              stance_of(i, request), static_cast<std::int8_t>(facing.x),
              static_cast<std::int8_t>(facing.y)});
}

void ContinuousMotion::begin_move(std::span<const MoveRequest> requests, ParallelFor& parallel) {
  batches_.resize(batches_in(bodies_.count()));
  if (!at_rest_.empty()) wake_neighbours(parallel);
  discs_.begin(bodies_.count());
  stalled_.begin_move();
  recovery_.begin_move();
  bodies_.agenda.for_each_batch(parallel, [&](std::size_t batch) {
    const auto prefetch = [&](std::size_t i) {
      prefetch_memory(&round_bodies_[i]);
      prefetch_memory(&requests[i]);
    };
    bodies_.agenda.for_each_due(batch, prefetch, [&](std::size_t i) {
      look_around(i, requests[i]);
      if (dodging_.minds(i)) dodging_.note_request(i, requests[i]);
      navigator_.survey(i, requests[i]);
    });
  });
  navigator_.finish_surveys(requests, parallel, [](std::size_t) {});
  discs_.sort(bodies_.agenda, parallel);
  stalled_.serve([&](std::uint32_t i) { recovery_.help(i, requests); });
}

void ContinuousMotion::prefetch(std::size_t index) const {
  prefetch_memory(&round_bodies_[index]);
  discs_.prefetch(bodies_.position[index]);
  bodies_.prefetch_moves(bodies_.cell[index]);
}

Tick ContinuousMotion::finish_move(std::size_t index, const MoveRequest& request) {
  RoundBody& round_body = round_bodies_[index];
  const Tick now = bodies_.tick;
  bool is_restless = false;
  if (!is_placed(bodies_.driver[index])) {
    if (navigator_.is_fresh(index)) round_body.held_for = round_body.stalls = 0;
    const bool is_free = !bodies_.move_flags[index].held && round_body.busy_until < now;
    if (!is_free) round_body.stalls = 0;
    is_restless = !is_free || advance(index, request) || round_body.held_for > 0 ||
                  round_body.slips_for + round_body.stalls > 0 || round_body.circling.ticks > 0 ||
                  request.intent.movement != Movement::idle;
    puller_.report(index, request, discs_);
    MoveStatus& move_status = bodies_.move_status[index];
    move_status.stuck &= round_body.held_for > 0 || move_status.progress != Progress::arrived;
  }
  // One that only pauses is not worth listing.
  const LastMove& last_move = bodies_.last_move[index];
  const bool has_moved_lately =
      last_move.began != 0 && last_move.began + bodies_.settings.tick_rate > now;
  const bool rests = !is_restless && !has_moved_lately && last_move.ends <= now;
  if (rests != is_resting_.has(index)) {
    is_resting_.set(index, rests);
    batches_[batch_of(index)].changed.push_back(index);
  }
  return rests ? Agenda::kNever : now + 1;
}

void ContinuousMotion::end_move() {
  for (const std::size_t batch : bodies_.agenda.busy_batches()) {
    for (const std::uint32_t i : batches_[batch].changed) {
      is_resting_.has(i) ? at_rest_.list(i, kResting, bodies_.cell[i]) : at_rest_.unlist(i);
    }
    batches_[batch].changed.clear();
  }
}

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
    if (aim.is_set() && !(dodging_.minds(i) && stands_for_zone(i, request, effort))) {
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

/// Turns a body toward a step as far as it can, and gives the step that it takes meanwhile.
Vec2 ContinuousMotion::turn(std::size_t i, const Wish& wish, Vec2 step, double effort) {
  const RoundBody& round_body = round_bodies_[i];
  Vec2& facing = bodies_.facing[i];
  const Vec2 direction = unit(step, unit(facing));
  facing = turned_toward(unit(facing), direction, at_angle(round_body.turn));
  if (facing == direction) return step;

  const bool is_blocked = step != wish.direction * wish.step;
  double run = is_blocked ? std::max(0.0, dot(step, facing)) : wish.step;
  const bool has_aim = !is_blocked && !wish.is_bearing;
  if (has_aim) {
    // At this speed its turning circle passes through its aim, so it cannot orbit that.
    const double aside = 2 * std::abs(cross(facing, direction));
    const double room = wish.distance * std::min(1.0F, round_body.turn);
    if (run * aside > room) run = room / aside;
    // A step that ended beside the aim would leave it a whole new turn to make.
    run = std::min(run, wish.distance / 3);
  }
  const MoverGrid& ground = bodies_.ground(i);
  const Vec2 position = bodies_.position[i];
  const Vec2 end = position + (facing * distance_for(ground, position, facing, effort, run));
  // With no room to swing wide, it turns on the spot.
  const bool has_room = slide(ground, position, end, round_body.clearance()) == end &&
                        (!has_aim || is_passable(ground, end, wish.to));
  return has_room ? end - position : Vec2{};
}

bool ContinuousMotion::take_step(std::size_t i, const MoveRequest& request, const Wish& wish,
                                 double effort) {
  RoundBody& round_body = round_bodies_[i];
  const MoverGrid& ground = bodies_.ground(i);
  const Vec2 position = bodies_.position[i];
  const Vec2 alone = wish.direction * wish.step;
  Vec2 step = alone;
  Avoidance::Outcome avoided;
  if (const Disc& disc = discs_.disc(i); disc.stance != Stance::firm) {
    const double full = effort / to_steps(cost_under(bodies_, i, bodies_.cell[i]));
    // A wide chaser may touch its target through a wall that it has yet to get round.
    const bool rounds = request.intent.movement == Movement::chase && round_body.aim.is_set() &&
                        round_body.aim.kind != SteerTarget::Kind::target;
    avoided = Avoidance{.discs = discs_,
                        .tick = bodies_.tick,
                        .self = disc,
                        .wish = alone,
                        .limit = std::max(full, wish.step),
                        .swerves = !bodies_.move_status[i].stuck,
                        .slips_past_all = disc.stance == Stance::slipping &&
                                          request.intent.movement == Movement::go_to,
                        .target = is_pursuing(request) ? request.target : kNobody,
                        .ignores_target = rounds}
                  .outcome();
    step = avoided.step;
    const double least = kLeastNudge * std::min(full, 0.25);
    if (step != alone && squared(step) < least * least) step = {};
  }
  const bool is_blocked = step != alone;
  if (round_body.turn > 0) {
    if (step != Vec2{}) step = turn(i, wish, step, effort);
  } else if (wish.step > 0) {
    bodies_.facing[i] = wish.direction;
  }

  // From a cell with all its neighbours open, a short step ends at least half a cell from any wall.
  const bool is_clear =
      step == Vec2{} || (squared(step) <= 0.25 && is_in_the_open(ground, bodies_.cell[i]));
  const double clearance = round_body.aim.brushes_walls ? 0 : round_body.clearance();
  const Vec2 to = is_clear ? position + step : slide(ground, position, position + step, clearance);
  note_outcome(i, request, wish, {to, is_blocked, to != position + step});
  if (to != position && !(round_body.aim.in_reach && loses_target(i, request, to)))
    commit(i, request, to, 1);
  note_stall(i, request, avoided);
  // Those who merely drift apart have nothing to go back for, unless one was on its very goal.
  if (const Cell from = cell_under(position);
      from != bodies_.cell[i] && discs_.disc(i).stance == Stance::idle &&
      (avoided.is_nudged || bodies_.move_status[i].has_reached(from, 0))) {
    resting_.note_nudge(i, from);
  }
  return avoided.is_crowded;
}

void ContinuousMotion::note_outcome(std::size_t i, const MoveRequest& request, const Wish& wish,
                                    const Outcome& outcome) {
  const auto [to, is_blocked, is_walled] = outcome;
  SteerTarget& aim = round_bodies_[i].aim;
  const bool is_slow = dot(to - bodies_.position[i], wish.direction) < kLeastProgress * wish.step;
  // Standing out a step of its gait is no sign that it is free again.
  if (wish.step > 0 || !aim.is_set() || aim.in_reach) {
    note_hold(
        i, is_blocked && is_slow && !aim.in_reach && request.intent.movement != Movement::wander);
  }
  const bool hunts = aim.kind == SteerTarget::Kind::target;
  if (cell_under(to) != bodies_.cell[i]) {
    aim.in_doubt |= is_blocked || is_walled || (hunts && wish.distance < kCloseBy);
    // A chaser keeps to it until its target moves, since it may come this way again.
    if (request.intent.movement != Movement::chase) aim.brushes_walls = false;
  }
  if (is_walled && is_slow) {
    aim.in_doubt = true;
    aim.brushes_walls |= !is_blocked && aim.is_set() &&
                         is_passable(bodies_.ground(i), bodies_.position[i], aim.point);
  }
  // Another may be standing on the cell that it aims at. A wanderer just picks another way.
  const bool looks_again = (bodies_.tick + i) % kLookAgainEvery == 0 &&
                           (is_slow || wish.distance < 1.5 + round_bodies_[i].radius);
  if (is_blocked && looks_again && aim.kind == SteerTarget::Kind::course)
    aim.kind = SteerTarget::Kind::none;
}

void ContinuousMotion::note_stall(std::size_t i, const MoveRequest& request,
                                  const Avoidance::Outcome& avoided) {
  RoundBody& round_body = round_bodies_[i];
  const bool travels = request.intent.movement == Movement::go_to;
  const bool is_met = avoided.presses || (travels && avoided.faces_off);
  if (round_body.stalls == 0 && !is_met) return;
  MoveStatus& move_status = bodies_.move_status[i];
  if ((!travels && !is_pursuing(request)) || round_body.aim.in_reach ||
      round_body.aim.kind == SteerTarget::Kind::rest ||
      (round_body.stalls > 0 &&
       bodies_.grid->steps_between(round_body.stalled_at, bodies_.cell[i]) > bodies_.size(i))) {
    round_body.stalls = 0;
    return;
  }
  if (round_body.stalls == 0) round_body.stalled_at = bodies_.cell[i];
  if (is_met || is_time_for_help(round_body.stalls))
    round_body.stalls = one_more_stall(round_body.stalls);
  const int second = bodies_.settings.tick_rate;
  if (!is_met || !travels) return;
  if (2 * round_body.stalls >= second)
    round_body.slips_for = static_cast<std::uint16_t>(second + 1);
  if (round_body.stalls >= second && !move_status.stuck)
    move_status.stuck = bodies_.dirty[i].stuck = true;
}

/// A chaser would sooner overlap its target than be pushed back behind a wall.
bool ContinuousMotion::loses_target(std::size_t i, const MoveRequest& request, Vec2 to) const {
  const Disc& target = discs_.disc(request.target);
  return cell_under(to) != bodies_.cell[i] &&
         !puller_.can_close_on(i, to, target.centre, target.radius);
}

void ContinuousMotion::hop(std::size_t i, const MoveRequest& request, const Arc& arc,
                           double effort) {
  Vec2 to = middle_of(arc.to);
  double cost = to_steps(arc.cost);
  if (arc.direction != kByLink) {
    // It ends opposite where it began, so that the line passes through the very corner.
    to = to - (bodies_.position[i] - middle_of(bodies_.cell[i]));
    cost *= std::max(1.0, length(to - bodies_.position[i]) / std::numbers::sqrt2);
  }
  const double ticks = std::min(kMaxHopTicks, std::ceil(cost / effort));
  note_hold(i, false);
  commit(i, request, to, std::max(1U, static_cast<std::uint32_t>(ticks)));
  bodies_.last_move[i].pace = 0;
  // Clients should not slide an entity across the map when it takes a link to a far cell.
  if (!bodies_.grid->topology().direction_to(bodies_.last_move[i].from, arc.to)) {
    bodies_.last_move[i].ends = bodies_.dirty[i].move_ticks = 0;
  }
}

void ContinuousMotion::commit(std::size_t i, const MoveRequest& request, Vec2 to,
                              std::uint32_t ticks) {
  const Vec2 from = std::exchange(bodies_.position[i], to);
  const Cell cell = std::exchange(bodies_.cell[i], cell_under(to));
  round_bodies_[i].previous = from;
  round_bodies_[i].busy_until = bodies_.tick + ticks - 1;
  const double pace = std::max(0.0, dot(to - from, bodies_.facing[i]));
  bodies_.last_move[i] = {cell, bodies_.tick, bodies_.tick + ticks, static_cast<float>(pace)};
  bodies_.dirty[i].moved = true;
  bodies_.dirty[i].move_ticks = ticks;
  if (cell == bodies_.cell[i]) return;
  navigator_.note_move(i, request, cell);
  if (round_bodies_[i].held_for + round_bodies_[i].stalls == 0)
    bodies_.move_status[i].stuck = false;
}

// The count falls off and is not reset, since a body that is hemmed in still gains a little at
// times.
void ContinuousMotion::note_hold(std::size_t i, bool is_held) {
  RoundBody& round_body = round_bodies_[i];
  if (round_body.slips_for > 0) --round_body.slips_for;
  if (!is_held && round_body.held_for == 0) return;
  const int second = bodies_.settings.tick_rate;
  const int held_for =
      is_held ? std::min(round_body.held_for + 1, second + (second / 2)) : round_body.held_for - 3;
  round_body.held_for = static_cast<std::uint16_t>(std::max(0, held_for));
  if (is_held && 2 * held_for >= second)
    round_body.slips_for = static_cast<std::uint16_t>(second + 1);
  bool& stuck = bodies_.move_status[i].stuck;
  if (!stuck && held_for >= second) stuck = bodies_.dirty[i].stuck = true;
  if (2 * held_for < second && round_body.stalls < second) stuck = false;
}

Vec2 ContinuousMotion::knocked_to(std::size_t i, const KnockBack& knock_back) const {
  const Vec2 position = bodies_.position[i];
  const Vec2 centre = centre_of(bodies_, i);
  const Vec2 direction = unit(centre - middle_of(knock_back.from), bodies_.facing[i] * -1);
  const RoundBody& round_body = round_bodies_[i];
  const double beyond = knock_back.distance + round_body.clearance();
  const MoverGrid& ground = bodies_.ground(i);
  double distance =
      std::min(knock_back.distance,
               beyond * share_before_wall(ground, position, position + (direction * beyond),
                                          round_body.clearance()));
  const Rect near = grown({bodies_.cell[i]}, 1 + static_cast<int>(distance + (4 * kMaxRadius)));
  bodies_.for_each_near(near, [&](std::size_t other) {
    const Vec2 way = centre_of(bodies_, other) - centre;
    const double touch = double{round_body.radius} + round_bodies_[other].radius;
    const double depth = (touch * touch) - (cross(direction, way) * cross(direction, way));
    if (round_body.radius == 0 || round_bodies_[other].radius == 0 || dot(direction, way) <= 0 ||
        depth <= 0) {
      return;
    }
    distance = std::clamp(dot(direction, way) - std::sqrt(depth), 0.0, distance);
  });
  const Vec2 end = position + (direction * distance);
  return is_passable(ground, position, end) ? end : position;
}

}  // namespace prowl
