#include "sim/continuous/continuous_recovery.h"

#include <map>

#include "sim/continuous/circling.h"
#include "sim/crowds/detour.h"

namespace prowl {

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
    if (ahead <= best || is_target || !resting_.rests(other, requests[other])) continue;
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
      if (!resting_.rests(other, requests[other]) || entry->second == LocalSearch::kBarred)
        continue;
      const bool gives_way = !bodies_.is_firm(other, requests[other]) &&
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
                     kMostCells * size * size);
}

void ContinuousRecovery::help(std::size_t index, std::span<const MoveRequest> requests) {
  constexpr int kSlidesRoundFor = 8;
  constexpr int kWorkOfLook = 8;
  constexpr int kWorkOfRing = 96;
  const MoveRequest& request = requests[index];
  RoundBody& round_body = round_bodies_[index];
  if (work_left_ <= 0) return;
  work_left_ -= kWorkOfLook;
  const std::uint32_t blocker = blocker_of(index, requests);
  if (blocker == kNobody || round_body.circling.is_under_way()) return;
  if (resting_.settle_beside(index, blocker, round_body.stalls, requests, map_)) {
    round_body.aim.kind = SteerTarget::Kind::rest;
    round_body.stalls = round_body.held_for = round_body.slips_for = 0;
    bodies_.move_status[index].stuck = false;
    return;
  }
  const bool gives_way = requests[blocker].intent.movement == Movement::idle &&
                         !bodies_.is_firm(blocker, requests[blocker]);
  if (round_body.held_for == 0 && !gives_way && round_body.stalls < kSlidesRoundFor) return;

  if (request.intent.movement == Movement::chase && request.intent.near <= 1 &&
      request.target != kNobody && requests[blocker].target == request.target &&
      gap_between(bodies_, round_bodies_, index, request.target) < kMaxCirclingGap) {
    work_left_ -= kWorkOfRing;
    if (find_place_in_ring(bodies_, round_bodies_, map_, resting_, requests, index) !=
        Ring::cut_off)
      return;
  } else if (bodies_.is_ready(index) && navigator_.has_way(index) && go_round(index, requests) &&
             round_body.stalls < bodies_.settings.tick_rate) {
    return;
  }
  rerouting_.plan_round(index, blocker, round_body.stalls, requests, map_);
}

}  // namespace prowl
