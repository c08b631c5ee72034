#include "sim/continuous/continuous_motion.h"

#include <numbers>
#include <set>

#include "base/text.h"
#include "path/prefetch.h"
#include "sim/continuous/circling.h"
#include "sim/crowds/landing.h"

namespace prowl {
namespace {

/// Leaves a little room between a body and the edges of its cells.
constexpr double kDefaultInset = 0.1;

constexpr SpatialIndex::Group kResting = 0;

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
  if (round_body.place_in_queue > 0) return Stance::waiting;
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
  const bool waits = round_bodies_[i].place_in_queue > 0;
  if (is_time_for_help(round_bodies_[i].stalls) ||
      (waits && round_bodies_[i].stalls % kLookAgainEvery == 0)) {
    stalled_.enter(i);
  }
  puller_.review(i, request);
  const Vec2 facing = bodies_.facing[i] * 100;
  discs_.add({centre_of(bodies_, i), round_bodies_[i].radius, static_cast<std::uint32_t>(i),
              stance_of(i, request), static_cast<std::int8_t>(facing.x),
              static_cast<std::int8_t>(facing.y), round_bodies_[i].is_jostled});
}

void ContinuousMotion::begin_move(std::span<const MoveRequest> requests, ParallelFor& parallel) {
  batches_.resize(batches_in(bodies_.count()));
  if (!at_rest_.empty()) wake_neighbours(parallel);
  discs_.begin(bodies_.count());
  stalled_.begin_move();
  recovery_.begin_move();
  const bool has_links = !bodies_.grid->link_steps().empty();
  bodies_.agenda.for_each_batch(parallel, [&](std::size_t batch) {
    const auto prefetch = [&](std::size_t i) {
      prefetch_all_of(round_bodies_[i]);
      prefetch_all_of(requests[i]);
      navigator_.prefetch(i);
    };
    bodies_.agenda.for_each_due(batch, prefetch, [&](std::size_t i) {
      if ((bodies_.tick + i) % kLookAgainEvery == 0) rerouting_.review(i, requests);
      look_around(i, requests[i]);
      if (has_links && bodies_.is_ready(i) && !bodies_.grid->links_from(bodies_.cell[i]).empty())
        batches_[batch].at_links.push_back(i);
      if (bodies_.is_ready(i) && rerouting_.is_at_brink(i, requests[i]))
        batches_[batch].at_brinks.push_back(i);
      if (dodging_.minds(i)) dodging_.note_request(i, requests[i]);
      navigator_.survey(i, requests[i]);
    });
  });
  navigator_.finish_surveys(requests, parallel, [](std::size_t) {});
  discs_.sort(bodies_.agenda, parallel);
  stalled_.serve([&](std::uint32_t i) { recovery_.help(i, requests); });
  for (const std::size_t batch : bodies_.agenda.busy_batches()) {
    for (const std::uint32_t i : std::exchange(batches_[batch].at_brinks, {})) {
      const Rerouting::Leap leap = rerouting_.look_before_leaping(i, requests, map_);
      if (leap != Rerouting::Leap::go) round_bodies_[i].aim = {};
      if (leap == Rerouting::Leap::wait) bodies_.ready_at[i] = moment_of(bodies_.tick + 1);
    }
  }
  choose_landings(requests);
}

// A target that only leans into the last free cell does not keep its chasers out.
std::optional<Cell> ContinuousMotion::landing_for(std::size_t i, const MoveRequest& request,
                                                  Cell far_end,
                                                  const std::set<Cell>& chosen) const {
  const auto find_among = [&](const auto& is_free) {
    return is_free(far_end)
               ? far_end
               : find_landing(bodies_, map_, i, far_end, request.intent.goal, std::cref(is_free));
  };
  const std::optional<Cell> landing =
      find_among([&](Cell cell) { return !chosen.contains(cell) && map_.in_way(i, cell).empty(); });
  if (landing || !is_pursuing(request)) return landing;
  const std::uint32_t target = request.target;
  return find_among([&](Cell cell) {
    return !chosen.contains(cell) && map_.in_way(i, cell) == std::vector{target} &&
           steps_apart(*bodies_.grid, {cell, bodies_.size(i)},
                       {bodies_.cell[target], bodies_.size(target)}) > 0;
  });
}

// Those who came out on one point would never part if they at once stood firm.
void ContinuousMotion::choose_landings(std::span<const MoveRequest> requests) {
  landings_.clear();
  std::set<Cell> chosen;
  for (const std::size_t batch : bodies_.agenda.busy_batches()) {
    for (const std::uint32_t i : std::exchange(batches_[batch].at_links, {})) {
      Cell far_end;
      if (navigator_.trace(i, requests[i], {&far_end, 1}) == 0 ||
          bodies_.grid->topology().direction_to(bodies_.cell[i], far_end)) {
        continue;
      }
      const std::optional<Cell> landing = landing_for(i, requests[i], far_end, chosen);
      if (!landing && (bodies_.tick + i) % kLookAgainEvery == 0) {
        for (const std::uint32_t other : map_.in_way(i, far_end)) {
          if (rerouting_.plan_round(i, other, round_bodies_[i].held_for, requests, map_)) break;
        }
      }
      if (landing) chosen.insert(*landing);
      if (landing || is_pursuing(requests[i])) landings_[i] = landing;
    }
  }
}

void ContinuousMotion::prefetch(std::size_t index) const {
  prefetch_all_of(round_bodies_[index]);
  discs_.prefetch(bodies_.position[index]);
  bodies_.prefetch_moves(bodies_.cell[index]);
}

Tick ContinuousMotion::finish_move(std::size_t index, const MoveRequest& request) {
  RoundBody& round_body = round_bodies_[index];
  const Tick now = bodies_.tick;
  discs_.prefetch_after(index);
  bool is_restless = false;
  if (!is_placed(bodies_.driver[index])) {
    if (navigator_.is_fresh(index)) round_body.held_for = round_body.stalls = 0;
    const bool is_free = !bodies_.move_flags[index].held && round_body.busy_until < now;
    if (!is_free) round_body.stalls = 0;
    if (round_body.stalls == 0) round_body.place_in_queue = 0;
    if (round_body.slips_for == 0) round_body.passes = kNobody;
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
  round_body.is_jostled &= !rests;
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
