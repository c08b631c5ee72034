#include "sim/continuous/continuous_recovery.h"

#include <map>

#include "sim/continuous/circling.h"
#include "sim/continuous/local_avoidance.h"
#include "sim/crowds/detour.h"
#include "sim/crowds/passage.h"

namespace prowl {

// Places only ever count up from the head, so two never wait for each other.
bool ContinuousRecovery::is_ahead_in_queue(std::size_t index, std::size_t other) const {
  const int own = round_bodies_[index].place_in_queue;
  const int theirs = round_bodies_[other].place_in_queue;
  return theirs > 0 && (own == 0 || theirs < own) &&
         !are_opposed(bodies_.facing[index], bodies_.facing[other]);
}

// The one who rests most squarely ahead of it.
std::uint32_t ContinuousRecovery::blocker_of(std::size_t index,
                                             std::span<const MoveRequest> requests) const {
  constexpr double kTouches = 0.75;
  const Vec2 centre = centre_of(bodies_, index);
  std::uint32_t blocker = kNobody;
  double best = 0;
  for (const std::uint32_t other :
       map_.near(index, centre, round_bodies_[index].radius + kTouches)) {
    const double ahead = dot(unit(centre_of(bodies_, other) - centre), bodies_.facing[index]);
    const bool is_target = other == requests[index].target && is_pursuing(requests[index]);
    if (ahead <= best || is_target ||
        !(resting_.rests(other, requests[other]) || is_ahead_in_queue(index, other))) {
      continue;
    }
    best = ahead;
    blocker = other;
  }
  return blocker;
}

bool ContinuousRecovery::go_round(std::size_t index, std::span<const MoveRequest> requests) {
  constexpr std::size_t kMostCells = 128;
  constexpr int kBystander = 6 * LocalSearch::kStep;
  std::map<Cell, int> known;
  const auto toll_at = [&](Cell cell) {
    const auto [entry, is_new] = known.try_emplace(cell, 0);
    if (!is_new) return entry->second;
    work_left_ -= 2;
    for (const std::uint32_t other : map_.in_way(index, cell)) {
      const bool waits = round_bodies_[other].place_in_queue > 0;
      if (!(waits || resting_.rests(other, requests[other])) ||
          entry->second == LocalSearch::kBarred) {
        continue;
      }
      const bool gives_way = !waits && !bodies_.is_firm(other, requests[other]) &&
                             requests[index].intent.movement == Movement::go_to;
      entry->second = gives_way ? kBystander : LocalSearch::kBarred;
    }
    return entry->second;
  };
  // A diagonal passes too near the cells on either side.
  const auto toll = [&](Cell cell, Direction direction, int) {
    const Cell step = kLatticeSteps[direction];
    const bool squeezes =
        step.x != 0 && step.y != 0 &&
        (toll_at(cell - Cell{step.x, 0}) != 0 || toll_at(cell - Cell{0, step.y}) != 0);
    return squeezes ? LocalSearch::kBarred : toll_at(cell);
  };
  const auto is_free = [&](Cell cell) { return toll_at(cell) == 0; };
  const auto is_taken = std::not_fn(is_free);
  const std::size_t size = bodies_.size(index);
  PathFollower follower = navigator_.follower(index, requests[index]);
  return take_detour(follower, {std::cref(toll), std::cref(is_free), std::cref(is_taken)},
                     kMostCells * size * size) == Detour::taken;
}

// One that is content with its range would otherwise plug a corridor for those who must get close.
bool ContinuousRecovery::may_squeeze_past(std::size_t index, std::size_t blocker,
                                          std::span<const MoveRequest> requests) const {
  constexpr double kOutOfReach = 0.5;
  const MoveRequest& request = requests[index];
  const MoveRequest& theirs = requests[blocker];
  return is_pursuing(request) && request.target != kNobody &&
         bodies_.driver[blocker] == Driver::brain && !bodies_.move_flags[blocker].held &&
         round_bodies_[blocker].place_in_queue == 0 &&
         (!is_at_bay(bodies_, blocker, theirs) || bodies_.mover[blocker] != bodies_.mover[index]) &&
         (!theirs.intent.stands_firm || theirs.target == request.target) &&
         gap_between(bodies_, round_bodies_, blocker, request.target) > kOutOfReach;
}

/// 0 if the blocker is nobody to wait behind.
std::uint16_t ContinuousRecovery::place_behind(std::size_t index, std::uint32_t blocker,
                                               std::span<const MoveRequest> requests) const {
  if (blocker == kNobody) return 0;
  if (const std::uint16_t theirs = round_bodies_[blocker].place_in_queue) return theirs + 1;
  const bool is_of_pack = is_pursuing(requests[index]) && requests[index].target != kNobody &&
                          requests[blocker].target == requests[index].target;
  return is_of_pack || bodies_.is_firm(blocker, requests[blocker]) ? 1 : 0;
}

// Such a one squeezes on through, sooner than stop outside.
bool ContinuousRecovery::has_door_ahead(std::size_t index, const MoveRequest& request) const {
  if (!bodies_.is_ready(index)) return false;
  const MoverGrid& ground = bodies_.ground(index);
  const Course course = navigator_.course(index, request);
  Cell last = bodies_.cell[index];
  return std::ranges::any_of(std::span(course.cells).first(course.size), [&](Cell cell) {
    return is_narrow(ground, std::exchange(last, cell)) && !is_narrow(ground, cell);
  });
}

// Says whether it has found something to do, or is about to.
bool ContinuousRecovery::find_way_past(std::size_t index, std::uint32_t blocker,
                                       std::span<const MoveRequest> requests) {
  constexpr int kWorkOfRing = 96;
  const MoveRequest& request = requests[index];
  RoundBody& round_body = round_bodies_[index];
  const int second = bodies_.settings.tick_rate;
  if (request.intent.movement == Movement::chase && request.intent.near <= 1 &&
      request.target != kNobody && requests[blocker].target == request.target &&
      gap_between(bodies_, round_bodies_, index, request.target) < kMaxCirclingGap) {
    work_left_ -= kWorkOfRing;
    const Ring ring = find_place_in_ring(bodies_, round_bodies_, map_, resting_, requests, index);
    if (ring != Ring::cut_off) return ring == Ring::opens;
  } else if (bodies_.is_ready(index) && navigator_.has_way(index) && go_round(index, requests) &&
             round_body.stalls < second) {
    return true;
  }
  if (rerouting_.plan_round(index, blocker, round_body.stalls, requests, map_)) return true;
  if (round_body.stalls < second || !may_squeeze_past(index, blocker, requests)) return false;
  round_body.passes = blocker;
  round_body.slips_for = static_cast<std::uint16_t>(2 * second);
  return true;
}

void ContinuousRecovery::help(std::size_t index, std::span<const MoveRequest> requests) {
  constexpr int kSlidesRoundFor = 8;
  constexpr int kWorkOfLook = 8;
  RoundBody& round_body = round_bodies_[index];
  if (work_left_ <= 0) return;
  work_left_ -= kWorkOfLook;
  const std::uint32_t blocker = blocker_of(index, requests);
  const std::uint16_t place = place_behind(index, blocker, requests);
  if (!is_time_for_help(round_body.stalls)) {
    round_body.place_in_queue = place;
    return;
  }
  round_body.place_in_queue = 0;
  if (blocker == kNobody || round_body.circling.is_under_way()) return;
  if (resting_.is_early_to_settle(index, blocker, round_body.stalls, requests) &&
      has_door_ahead(index, requests[index])) {
    return;
  }
  if (resting_.settle_beside(index, blocker, round_body.stalls, requests, map_)) {
    round_body.aim.kind = SteerTarget::Kind::rest;
    round_body.stalls = round_body.held_for = round_body.slips_for = 0;
    bodies_.move_status[index].stuck = false;
    return;
  }
  const bool gives_way = requests[blocker].intent.movement == Movement::idle &&
                         !bodies_.is_firm(blocker, requests[blocker]);
  if (round_body.held_for == 0 && !gives_way && round_body.stalls < kSlidesRoundFor) return;
  if (!find_way_past(index, blocker, requests) && round_body.stalls >= bodies_.settings.tick_rate)
    round_body.place_in_queue = place;
}

}  // namespace prowl
