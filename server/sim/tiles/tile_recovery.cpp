#include "sim/tiles/tile_recovery.h"

#include "sim/crowds/joint_search.h"
#include "sim/navigation/local_search.h"
#include "sim/tiles/jam.h"
#include "sim/tiles/push_search.h"

namespace prowl {
namespace {

/// In a tick. A unit is about one member's part in a joint step. The last search may pass it.
constexpr std::int64_t kWorkPerTick = 8'000;
/// Each time that a body's stalls double, it tries a search of the next of these levels.
constexpr int kMaxLevel = 5;
constexpr unsigned kFirstJam = 16;
/// From this level on, it does not count on the rules of traffic to clear a jam.
constexpr int kHardJam = 3;
/// At the first level. Each level doubles these.
constexpr std::size_t kFirstCells = 48;
constexpr std::size_t kFirstMembers = 8;
constexpr std::int64_t kFirstWork = 4'000;

}  // namespace

bool TileRecovery::has_free_place(std::uint32_t index, const MoveRequest& request) const {
  const PathFollower follower = navigator_.follower(index, request);
  const Aim aim = follower.aim();
  bool has_one = aim.near > 1;
  box_around(bodies_.grid->topology(), {aim.goal.anchor},
             has_one ? 0 : aim.span(bodies_.size(index)))
      .for_each([&](Cell anchor) {
        has_one = has_one || (follower.ground().fits(anchor) && board_.has_room(index, anchor) &&
                              follower.is_there(anchor));
      });
  return has_one;
}

// It finds the best way to a free place through its pack, and asks the last of them on that way to
// move up. So the free place comes nearer each time.
bool TileRecovery::ask_pack_to_shift(std::uint32_t index, std::span<const MoveRequest> requests) {
  constexpr std::size_t kMostCells = 256;
  const MoveRequest& request = requests[index];
  PathFollower follower = navigator_.follower(index, request);
  const auto is_placed = [&](std::uint32_t other) {
    return requests[other].target == request.target && bodies_.driver[other] == Driver::brain &&
           resting_.rests(other, requests[other]) && !bodies_.move_flags[other].held;
  };
  const auto toll = [&](Cell cell, Direction, int) {
    if (board_.has_room(index, cell)) return 0;
    return board_.any_in_way(index, cell, std::not_fn(is_placed)) ? LocalSearch::kBarred
                                                                  : 3 * LocalSearch::kStep;
  };
  const auto is_end = [&](Cell cell) {
    return board_.has_room(index, cell) && follower.is_there(cell);
  };
  LocalSearch search(follower.ground(), bodies_.cell[index], follower.heading());
  const std::span way =
      search.run(request.intent.goal, kMostCells, std::cref(toll), std::cref(is_end));
  work_left_ -= static_cast<std::int64_t>(search.cells_seen());
  if (way.empty()) return false;

  for (std::size_t k = way.size() - 1; k-- > 0;) {
    const std::uint32_t other = board_.first_in_way(index, way[k]);
    if (other == kNobody) continue;
    board_.blocked_states[other].shift = *bodies_.grid->topology().direction_to(way[k], way[k + 1]);
    bodies_.agenda.join(other);
    return true;
  }
  follower.take_detour(way, std::nullopt);
  board_.choices[index] = follower.choices(bodies_.cell[index]);
  return true;
}

bool TileRecovery::meets_head_on(std::uint32_t index, std::uint32_t blocker) const {
  return blocker != kNobody && board_.turns[blocker].state == Turn::State::going &&
         board_.is_head_on(index, blocker);
}

// To wait in a queue is no jam. Large bodies can also lock without meeting head on.
bool TileRecovery::is_jammed(std::uint32_t index, std::uint32_t blocker,
                             std::span<const MoveRequest> requests) const {
  constexpr unsigned kOftenUntil = 512;
  const MoveRequest& request = requests[index];
  const BlockedState& own = board_.blocked_states[index];
  const bool travels = request.intent.movement == Movement::go_to;
  if (own.stalls < kFirstJam || (own.stalls > kOftenUntil && own.stalls % (kOftenUntil / 4) != 0) ||
      bodies_.driver[index] != Driver::brain || (!travels && !is_pursuing(request))) {
    return false;
  }
  if (is_going_back(request) && bodies_.post[index].upsets > 1) return true;
  const bool has_large = bodies_.movers.largest_size() > 1;
  if (blocker == kNobody) return travels && own.stalls >= kOftenUntil / 4;
  if (bodies_.is_firm(blocker, requests[blocker])) return travels && has_large;
  if (resting_.rests(blocker, requests[blocker]) || is_going_back(requests[blocker])) return true;
  return 2 * board_.blocked_states[blocker].stalls >= kFirstJam &&
         (meets_head_on(index, blocker) ||
          (travels &&
           (own.stalls >= kOftenUntil || bodies_.size(index) + bodies_.size(blocker) > 2)));
}

// Says whether it found a plan with something to do.
bool TileRecovery::try_plan(Jam jam, int level, std::uint64_t seed) {
  jam.pose_problem(level < 2);
  const JointProblem& problem = jam.problem();
  const std::int64_t allowed = kFirstWork << level;
  std::int64_t work = allowed;
  std::optional<std::vector<JointMove>> plan =
      problem.members.size() <= kMaxFew && (jam.has_large_member() || seed % 8 > 3)
          ? search_few(problem, work)
          : search_jointly(problem, seed, work);
  if (!plan && level >= kHardJam) {
    work_left_ -= allowed - work;
    plan = search_one_by_one(problem, work = allowed);
  }
  if (plan) shorten(problem, *plan, work += allowed);
  work_left_ -= static_cast<std::int64_t>(problem.sites * problem.members.size()) +
                (plan ? 2 * allowed : allowed) - work;
  if (!plan || plan->empty() || plan->size() > JointPlans::kMaxSteps / 2) return false;
  plans_.add(jam.steps_of(*plan));
  return true;
}

// Traffic that still flows nearby would only break a plan, and be held up by it. If the search for
// all fails, one for a few may not.
void TileRecovery::plan_jointly(std::uint32_t index, std::uint32_t blocker,
                                std::span<const MoveRequest> requests) {
  constexpr std::size_t kMostCells = 1'536;
  constexpr std::int64_t kWorkOfCell = 4;
  BlockedState& own = board_.blocked_states[index];
  if (work_left_ <= 0 || plans_.steps().size() > JointPlans::kMaxSteps / 2) {
    --own.stalls;  // so that it asks again in the next tick
    return;
  }
  const std::size_t size =
      std::max(bodies_.size(index), std::min(3, bodies_.movers.largest_size()));
  const auto jam_at = [&](int level) {
    Jam jam(board_, navigator_, resting_, requests, index,
            {std::min(kMostCells, (kFirstCells * size * size) << level),
             std::min(JointProblem::kMaxMembers, kFirstMembers << level)});
    work_left_ -= kWorkOfCell * static_cast<std::int64_t>(jam.cells());
    return jam;
  };
  int level =
      std::min<int>(kMaxLevel, static_cast<int>(std::bit_width(own.stalls / kFirstJam)) - 1);
  Jam near = jam_at(0);
  if (level < kMaxLevel - 1 && near.is_flowing()) return;
  Jam wide = level == 0 ? near : jam_at(level);
  const bool is_busy = wide.is_flowing() || wide.is_packed();
  // A packed crowd is too large for a plan. But one who outranks it all can turn rings through it.
  if (is_busy && level >= kHardJam && !near.is_flowing() && meets_head_on(index, blocker))
    own.claim = wide.highest_claim() + 1;
  if (is_busy && (near.is_packed() || level < 2)) return;
  if (is_busy) level = 0;
  Jam& jam = is_busy ? near : wide;
  const std::uint64_t luck = luck_of(bodies_, index);
  if (jam.member_count() == 0 || try_plan(jam, level, luck)) return;
  const std::size_t few = 2 + (luck % (kMaxFew - 1));
  // Where there is no way for all, plans for a few would keep the jam churning for ever.
  const bool may_help = jam.has_large_member() || (level > 1 && !jam.is_given_up());
  if (jam.member_count() > few && !is_busy && may_help) {
    jam.keep_few(few, blocker, (luck >> 32U) % 2 == 0);
    if (try_plan(std::move(jam), level, luck)) return;
  }
  if (level < kMaxLevel - 1) return;
  if (is_going_back(requests[index])) {
    bodies_.post[index].upsets = Post::kFedUp;
  } else {
    own.has_given_up = true;
  }
}

// Says whether it goes on as it was. It has looked only along its best step, so it gives up any
// other that it could not take back.
bool TileRecovery::look_before_leaping(std::uint32_t index, std::span<const MoveRequest> requests) {
  const Rerouting::Leap leap = rerouting_.look_before_leaping(index, requests, board_);
  const MoverGrid& ground = bodies_.ground(index);
  const Cell from = bodies_.cell[index];
  const auto has_way_back = [&](CellExit exit) {
    return arc_between(ground, cell_beyond(*bodies_.grid, from, exit), from).has_value();
  };
  // A long search may have changed its way since it chose.
  Choices& choices = board_.choices[index];
  const Choices all = leap == Rerouting::Leap::go && has_way_back(choices.front())
                          ? choices
                          : navigator_.choices(index, requests[index]);
  if (leap == Rerouting::Leap::wait || all.empty()) {
    board_.turns[index].is_due = false;
    return false;
  }
  choices = has_way_back(all.front()) ? all.without(std::not_fn(has_way_back)) : all;
  return leap == Rerouting::Leap::go;
}

void TileRecovery::help(std::uint32_t index, std::span<const MoveRequest> requests) {
  if (board_.is_planned.has(index)) return;
  const MoveRequest& request = requests[index];
  const unsigned stalls = board_.blocked_states[index].stalls;
  const Cell from = bodies_.cell[index];
  if ((rerouting_.is_at_brink(index, request) && !look_before_leaping(index, requests)) ||
      !is_time_for_help(stalls)) {
    return;
  }
  const auto blocker_of = [&](CellExit exit) {
    return board_.first_in_way(index, cell_beyond(*bodies_.grid, from, exit));
  };
  const Choices& choices = board_.choices[index];
  const bool is_free = std::ranges::count(choices, kNobody, blocker_of) > 0;
  const std::uint32_t blocker = is_free ? kNobody : blocker_of(choices.front());
  if (blocker != kNobody) {
    // Those who are ahead of it may be about to make room.
    if (resting_.is_early_to_settle(index, blocker, stalls, requests) &&
        (!bodies_.is_standing(blocker) ||
         is_threshold(bodies_.ground(index), from, choices.front()))) {
      return;
    }
    if (resting_.settle_beside(index, blocker, stalls, requests, board_)) {
      board_.turns[index] = {Turn::State::resting};
      board_.blocked_states[index] = {};
      bodies_.move_status[index].stuck = false;
      return;
    }
    if (is_pursuing(request) && request.target != kNobody &&
        requests[blocker].target == request.target &&
        (!is_at_bay(bodies_, blocker, requests[blocker]) ||
         bodies_.mover[blocker] == bodies_.mover[index])) {
      if (work_left_ <= 0 || !resting_.rests(blocker, requests[blocker]) ||
          !has_free_place(index, request) || ask_pack_to_shift(index, requests)) {
        return;
      }
      rerouting_.plan_round(index, blocker, stalls, requests, board_);
      return;
    }
    if (rerouting_.plan_round(index, blocker, stalls, requests, board_)) return;
  }
  if (is_jammed(index, blocker, requests)) plan_jointly(index, blocker, requests);
}

void TileRecovery::begin_move() { work_left_ = kWorkPerTick; }

}  // namespace prowl
