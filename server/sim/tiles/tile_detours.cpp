#include "sim/tiles/tile_detours.h"

#include "sim/crowds/detour.h"
#include "sim/crowds/resting.h"

namespace prowl {
namespace {

// What it costs to pass through another body, in steps.
constexpr int kPastBystander = 6;
constexpr int kPastBystanderInCorridor = 10;
constexpr int kPastTraffic = 2;
constexpr int kPastOncomingInCorridor = 8;
/// Those who are going, and are more steps away than this, will have moved on.
constexpr int kMindsTrafficFor = 12;
/// As a share of its own speed.
constexpr double kOvertakesBelow = 0.75;

/// What one body makes of the others around it.
struct Onlooker {
  const StepBoard& board;
  const Navigator& navigator;
  std::size_t index;
  std::span<const MoveRequest> requests;
  const Bodies& bodies = board.bodies;

  bool travels() const { return requests[index].intent.movement == Movement::go_to; }
  bool is_free(Cell anchor) const { return board.has_room(index, anchor); }
  bool is_open(CellExit exit) const {
    return is_free(cell_beyond(*bodies.grid, bodies.cell[index], exit));
  }
  bool stays(std::uint32_t other) const {
    return bodies.driver[other] == Driver::brain
               ? requests[other].intent.movement == Movement::idle || bodies.move_flags[other].held
               : bodies.is_standing(other);
  }
  bool is_taken(Cell anchor) const {
    return board.any_in_way(index, anchor, [&](std::uint32_t other) { return stays(other); });
  }

  int steps_past(std::uint32_t other, Direction direction, int steps) const {
    if (keeps_its_ground(bodies, other, requests[other]))
      return stays(other) || steps == 0 ? LocalSearch::kBarred : 0;
    const bool is_in_corridor = is_narrow(bodies.ground(other), bodies.cell[other]);
    if (stays(other))
      return (is_in_corridor ? kPastBystanderInCorridor : kPastBystander) * bodies.size(other);
    if (steps > kMindsTrafficFor || is_going_back(requests[other])) return 0;
    const bool is_oncoming = dot(bodies.facing[other], as_point(kLatticeSteps[direction])) < 0;
    if (is_oncoming && is_in_corridor) return kPastOncomingInCorridor;
    if (!is_in_corridor && !is_going_back(requests[index]) &&
        bodies.speed(other, requests[other]) <
            kOvertakesBelow * bodies.speed(index, requests[index])) {
      return kPastBystander;
    }
    return is_oncoming || bodies.is_standing(other) ? kPastTraffic : 0;
  }

  /// Those who chase or flee go only round others.
  int toll(Cell anchor, Direction direction, int steps) const {
    if (is_free(anchor)) return 0;
    int most = 0;
    const bool is_barred = !travels() || board.any_in_way(index, anchor, [&](std::uint32_t other) {
      const int own = steps_past(other, direction, steps);
      most = std::max(most, own);
      return own == LocalSearch::kBarred;
    });
    return is_barred ? LocalSearch::kBarred : most * LocalSearch::kStep;
  }

  /// Now and then, a traveller looks along its way for somebody who is worth going round.
  bool sees_trouble_ahead() const {
    constexpr int kLooksAhead = 16;
    constexpr std::uint64_t kOneIn = 4;
    if (luck_of(bodies, index) % kOneIn != 0) return false;
    bool is_seen = false;
    int steps = 0;
    Cell last = bodies.cell[index];
    navigator.follower(index, requests[index]).follow([&](Cell cell) {
      const Cell before = std::exchange(last, cell);
      if (!is_free(cell)) {
        const auto direction = bodies.grid->topology().direction_to(before, cell);
        is_seen = direction && toll(cell, *direction, steps) > kPastTraffic * LocalSearch::kStep;
      }
      return !is_seen && ++steps < kLooksAhead;
    });
    return is_seen;
  }

  // In a queue there is seldom anything new, so it looks ever less often.
  bool wants_detour(const Choices& choices) const {
    constexpr unsigned kInQueueAfter = 24;
    const BlockedState& blocked = board.blocked_states[index];
    const bool is_blocked =
        std::ranges::none_of(choices, [&](CellExit exit) { return is_open(exit); });
    const CellExit exit = choices.front();
    const Cell next = cell_beyond(*bodies.grid, bodies.cell[index], exit);
    if (!travels()) {
      return is_blocked && (blocked.waited == 0 ? is_taken(next) : is_turn_of(bodies, index, 8)) &&
             navigator.is_further(index, requests[index], next);
    }
    // A bystander waits for the traffic, sooner than stray further.
    if (is_going_back(requests[index]) && !bodies.move_status[index].arrival &&
        blocked.waited < kInQueueAfter)
      return false;
    if (blocked.stalls > kInQueueAfter && !is_turn_of(bodies, index, 16)) return false;
    if (blocked.waited > 0 && bodies.is_standing(index))
      return is_blocked && is_turn_of(bodies, index, 4);
    return blocked.setback > 0 || (is_blocked && (exit >= kByLink || toll(next, exit, 0) != 0)) ||
           sees_trouble_ahead();
  }
};

}  // namespace

bool try_detour(StepBoard& board, const Navigator& navigator, std::size_t index,
                std::span<const MoveRequest> requests, const Choices& choices) {
  constexpr std::size_t kCellsOfTraveller = 256;
  constexpr std::size_t kCellsOfChaser = 48;
  constexpr std::uint8_t kSkipsAfterFailure = 3;
  const Onlooker onlooker{board, navigator, index, requests};
  if (!onlooker.wants_detour(choices)) return false;
  std::uint8_t& skips = board.blocked_states[index].detours_to_skip;
  if (skips > 0) {
    --skips;
    return false;
  }
  const Bodies& bodies = board.bodies;
  bool has_way_out = false;
  for (const Direction direction : bodies.ground(index).moves(bodies.cell[index]))
    has_way_out |= onlooker.is_open(direction);
  if (!has_way_out) return false;

  const std::size_t size = bodies.size(index);
  PathFollower follower = navigator.follower(index, requests[index]);
  const Surrounding others{[&](Cell cell, Direction direction, int steps) {
                             return onlooker.toll(cell, direction, steps);
                           },
                           [&](Cell cell) { return onlooker.is_free(cell); },
                           [&](Cell cell) { return onlooker.is_taken(cell); }};
  const Detour detour = take_detour(
      follower, others, (onlooker.travels() ? kCellsOfTraveller : kCellsOfChaser) * size * size);
  if (detour == Detour::not_found && onlooker.travels()) skips = kSkipsAfterFailure;
  return detour == Detour::taken;
}

}  // namespace prowl
