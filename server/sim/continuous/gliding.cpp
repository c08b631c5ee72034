// The step that a round body takes among walls and others, and what it learns from that.
#include <numbers>

#include "sim/continuous/continuous_motion.h"

namespace prowl {
namespace {

// As shares of a full step.
constexpr double kLeastProgress = 0.25;
constexpr double kLeastNudge = 0.03;

constexpr double kMaxHopTicks = 1e9;

bool is_in_the_open(const MoverGrid& ground, Cell cell) {
  return ground.grid().diagonals().rule == DiagonalRule::strict && ground.moves_like_feet() &&
         ground.grid().moves(cell).bits == UINT8_MAX;
}

}  // namespace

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
                        .passes = round_body.passes,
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
  Vec2 to = is_clear ? position + step : slide(ground, position, position + step, clearance);
  // It is not shoved over a one-way edge, nor does it swing or circle over one.
  const bool circles = round_body.circling.is_under_way();
  if ((is_blocked || circles || round_body.turn > 0) && !has_way_back(ground, position, to) &&
      (wish.step == 0 || circles || !is_passable(ground, position, wish.to) ||
       has_way_back(ground, position, wish.to))) {
    to = position;
  }
  note_outcome(i, request, wish, {to, is_blocked, to != position + step});
  if (to != position && !(round_body.aim.in_reach && loses_target(i, request, to)))
    commit(i, request, to, 1);
  note_stall(i, request, avoided);
  const MoveStatus& move_status = bodies_.move_status[i];
  const bool is_idle = discs_.disc(i).stance == Stance::idle;
  // A group that has arrived together would pass every nudge round for ever.
  round_body.is_jostled = is_idle && !move_status.arrival &&
                          (round_body.is_jostled || (avoided.is_nudged && to != position));
  // Those who merely drift apart have nothing to go back for, unless one was on its very goal.
  if (const Cell from = cell_under(position);
      from != bodies_.cell[i] && is_idle &&
      (avoided.is_nudged || round_body.is_jostled || move_status.has_reached(from, 0))) {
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
  const bool waits = round_body.place_in_queue > 0;
  const bool is_met = waits || avoided.presses || (travels && avoided.faces_off);
  if (round_body.stalls == 0 && !is_met) return;
  MoveStatus& move_status = bodies_.move_status[i];
  if ((!travels && !is_pursuing(request)) || round_body.aim.in_reach ||
      round_body.aim.kind == SteerTarget::Kind::rest ||
      (round_body.stalls > 0 &&
       !grown({round_body.stalled_at}, bodies_.size(i)).contains(bodies_.cell[i]))) {
    round_body.stalls = 0;
    return;
  }
  if (round_body.stalls == 0) round_body.stalled_at = bodies_.cell[i];
  if (is_met || is_time_for_help(round_body.stalls))
    round_body.stalls = one_more_stall(round_body.stalls);
  const int second = bodies_.settings.tick_rate;
  if (!is_met || !travels) return;
  if (2 * round_body.stalls >= second && !waits)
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
  if (const auto landing = landings_.find(i); landing != landings_.end()) {
    if (!landing->second) return note_hold(i, true);
    to = middle_of(*landing->second);
  } else if (arc.direction != kByLink) {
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
  const bool is_nudged_at_bay =
      bodies_.move_status[i].progress == Progress::unreachable && !round_bodies_[i].aim.is_set();
  if (round_bodies_[i].held_for + round_bodies_[i].stalls == 0 && !is_nudged_at_bay)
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
    round_body.slips_for = std::max<std::uint16_t>(round_body.slips_for, second + 1);
  bool& stuck = bodies_.move_status[i].stuck;
  if (!stuck && held_for >= second) stuck = bodies_.dirty[i].stuck = true;
  if (2 * held_for < second && round_body.stalls < second &&
      bodies_.move_status[i].progress != Progress::unreachable) {
    stuck = false;
  }
}

}  // namespace prowl
