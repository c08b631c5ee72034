#include "sim/tiles/step_resolver.h"

#include "sim/crowds/landing.h"
#include "sim/tiles/push_search.h"

namespace prowl {
namespace {

using State = Turn::State;

/// How many bodies deep one may ask others to go first.
constexpr int kMaxQueue = 32;
constexpr std::size_t kMaxHolders = 64;
/// Seconds that a body waits for those who come the other way.
constexpr int kPatience = 20;
/// After so many ticks, a body is taken to stand in a queue.
constexpr int kLongWait = 24;

/// Positive if a body last moved about the same way as this step, and negative if against it.
double agreement(const Bodies& bodies, std::size_t index, CellExit exit) {
  return exit < kByLink ? dot(bodies.facing[index], as_point(kLatticeSteps[exit])) : 0;
}

}  // namespace

/// Visits those who are in the way of a body at `anchor`, until `visit` returns true. It lists them
/// first, since `visit` may move them.
template <class Visit>
void StepResolver::for_each_holder(std::uint32_t index, Cell anchor, Visit visit) {
  std::array<std::uint32_t, kMaxHolders> holders;
  auto end = holders.begin();
  board_.any_in_way(index, anchor, [&](std::uint32_t holder) {
    if (std::find(holders.begin(), end, holder) == end) *end++ = holder;
    return end == holders.end();
  });
  for (auto holder = holders.begin(); holder != end && !visit(*holder); ++holder) {
  }
}

// Takes a body that has been lifted.
void StepResolver::take_step(std::uint32_t index, CellExit exit, Cell to, State as) {
  LastMove& last_move = bodies_.last_move[index];
  last_move.from = std::exchange(bodies_.cell[index], to);
  last_move.began = bodies_.tick;
  board_.set_down(index, index, exit >= kByLink || bodies_.grid->is_diagonal(exit));
  board_.turns[index].state = as;
  board_.turns[index].is_due = false;
  board_.choices[index] = {};
  board_.choices[index].add(exit);
}

bool StepResolver::try_step(std::uint32_t index, CellExit exit, Cell to, State as) {
  if (!board_.has_room(index, to) || board_.is_crossed(index, exit, to)) return false;
  board_.lift(index, index);
  take_step(index, exit, to, as);
  return true;
}

// A link cannot be fought across, so neither a chaser's target nor its pack may plug one. Nor may
// anybody for a scripted player, who cannot push.
bool StepResolver::try_landing(std::uint32_t index, CellExit exit, Cell far_end) {
  const MoveRequest& request = requests_[index];
  const auto is_stranger = [&](std::uint32_t holder) {
    const bool fights = bodies_.move_status[holder].progress == Progress::arrived ||
                        requests_[holder].intent.stands_firm;
    return holder != request.target && (!fights || requests_[holder].target != request.target);
  };
  if (bodies_.driver[index] == Driver::brain &&
      (!is_pursuing(request) || request.target == kNobody ||
       board_.any_in_way(index, far_end, is_stranger))) {
    return false;
  }
  const auto is_free = [&](Cell cell) { return board_.has_room(index, cell); };
  const std::optional<Cell> landing =
      find_landing(bodies_, board_, index, far_end, request.intent.goal, std::cref(is_free));
  return landing && try_step(index, exit, *landing, State::stepped);
}

bool StepResolver::may_go_first(std::uint32_t index) const {
  const Turn turn = board_.turns[index];
  return turn.is_due && area_.contains(bodies_.cell[index]) && (!turn.reaches_far || is_alone_);
}

// Whether somebody with a higher claim is about to step there from the other side. One who has
// waited for long keeps further out of such traffic, which leaves it a lane through a crowd.
bool StepResolver::yields(std::uint32_t index, CellExit exit, Cell to) const {
  if (!board_.turns[index].goes_early || board_.is_planned.has(index) ||
      !board_.has_room(index, to))
    return false;
  const Grid& grid = *bodies_.grid;
  const BlockedState& own = board_.blocked_states[index];
  const bool keeps_lane = own.waited >= kLongWait / 2;
  const auto is_coming = [&](std::uint32_t other) {
    const BlockedState& theirs = board_.blocked_states[other];
    if (theirs.claim <= own.claim || theirs.setback > 0 ||
        board_.turns[other].state == State::pushed ||
        (bodies_.is_standing(other) && (!keeps_lane || theirs.waited > kLongWait ||
                                        board_.turns[other].state == State::resting))) {
      return false;
    }
    const double along = agreement(bodies_, other, exit);
    return (keeps_lane && along < 0) ||
           (along <= 0 &&
            bodies_.facing[other] == as_point(grid.topology().delta(bodies_.cell[other], to)));
  };
  bool is_busy = false;
  overlap(box_around(grid.topology(), {to}, keeps_lane ? 2 : 1), grid.bounds())
      ->for_each(
          [&](Cell cell) { is_busy = is_busy || board_.occupancy.any_holder(cell, is_coming); });
  return is_busy;
}

// With whoever is in a passage ahead and came from the same side, or has just left it by another.
void StepResolver::share_claim(std::uint32_t index, CellExit exit, Cell to) {
  const MoverGrid& ground = bodies_.ground(index);
  if (exit >= kByLink || !(is_passage(ground, to) || is_narrow(ground, bodies_.cell[index])))
    return;
  const Grid& grid = *bodies_.grid;
  Directions own_side = side_of(ground, to, opposite(exit));
  if (!is_passage(ground, to)) own_side = {static_cast<std::uint8_t>(1U << opposite(exit))};
  std::uint32_t& claim = board_.blocked_states[index].claim;
  const auto share_with = [&](Cell cell, Cell came_from) {
    board_.occupancy.any_holder(cell, [&](std::uint32_t leader) {
      const BlockedState& ahead = board_.blocked_states[leader];
      const bool leads =
          bodies_.last_move[leader].from == came_from ||
          (cell == to && is_narrow(ground, to) && agreement(bodies_, leader, exit) >= 0);
      if (leads && ahead.setback == 0 && board_.turns[leader].state != State::pushed) {
        claim = std::max(claim, ahead.claim);
      }
      return false;
    });
  };
  for (const Direction direction : ground.moves(to)) {
    const Cell beside = grid.neighbor(to, direction);
    own_side.has(direction) ? share_with(to, beside) : share_with(beside, to);
  }
}

// Whoever it asks to go first may push it out of the way instead.
void StepResolver::advance(std::uint32_t index, int depth) {
  Turn& turn = board_.turns[index];
  turn.is_due = false;
  const Choices own = board_.choices[index];
  const Cell from = bodies_.cell[index];
  for (const CellExit exit : own) {
    const Cell to = cell_beyond(*bodies_.grid, from, exit);
    if (turn.goes_early || turn.travels) share_claim(index, exit, to);
    if (yields(index, exit, to)) continue;
    if (try_step(index, exit, to, State::stepped)) return;
    bool is_changed = false;
    for_each_holder(index, to, [&](std::uint32_t holder) {
      if (depth == kMaxQueue || !may_go_first(holder)) return false;
      advance(holder, depth + 1);
      is_changed = true;
      return turn.state != State::going;
    });
    if (turn.state != State::going) return;
    if (is_changed && try_step(index, exit, to, State::stepped)) return;
    if (exit >= kByLink && try_landing(index, exit, to)) return;
  }
  if (!turn.may_push) return;
  turn.is_pushing = true;
  for (const CellExit exit : own) {
    if (turn.state == State::going) push_into(index, exit);
  }
  turn.is_pushing = false;
}

// Those who go the same way queue.
bool StepResolver::has_right_of_way(std::uint32_t index, CellExit exit, std::uint32_t other) {
  if (board_.turns[other].state != State::going || board_.is_planned.has(index)) return true;
  if (requests_[other].intent.movement == Movement::wander) return true;

  BlockedState& own = board_.blocked_states[index];
  const BlockedState& theirs = board_.blocked_states[other];
  const bool is_head_on = board_.is_head_on(index, other);
  if (is_head_on && own.waited > kPatience * bodies_.settings.tick_rate &&
      theirs.waited < own.waited / 2) {
    own.claim = std::max(own.claim, theirs.claim + 1);
  }
  const CellExit wish = board_.wishes_of(other).front();
  const bool goes_along = is_same_goal(requests_[index], requests_[other]) ||
                          (std::max(exit, wish) < kByLink &&
                           dot(as_point(kLatticeSteps[exit]), as_point(kLatticeSteps[wish])) > 0);
  const bool cuts_across = !goes_along && (own.claim > theirs.claim || theirs.waited < kLongWait);
  return (cuts_across || is_head_on) && board_.outranks(index, other);
}

// Says whether the holder has moved.
bool StepResolver::push(std::uint32_t index, CellExit exit, std::uint32_t holder) {
  const Grid& grid = *bodies_.grid;
  const bool is_head_on =
      board_.turns[holder].state == State::going && board_.is_head_on(index, holder);
  BlockedState& own = board_.blocked_states[index];
  BlockedState& theirs = board_.blocked_states[holder];
  PushSearch search(board_, navigator_, requests_, area_);
  const std::span chain = search.run(index, exit, holder, is_head_on);
  if (chain.empty()) {
    // Once it is stuck, they try the other way only now and then.
    const bool may_turn = !bodies_.move_status[index].stuck || luck_of(bodies_, holder) % 4 == 0;
    if (is_head_on && may_turn && !search.may_work_later()) theirs.claim = own.claim + 1;
    return false;
  }
  if (search.is_ring()) board_.lift(index, index);
  for (const auto& [body, direction, is_harmless] : chain) {
    const Cell to = grid.neighbor(bodies_.cell[body], direction);
    const State as = is_harmless ? State::stepped : State::pushed;
    if (!bodies_.agenda.is_due(body)) disturbed_.push_back(body);
    if (search.is_ring()) {
      board_.lift(body, body);
      take_step(body, direction, to, as);
    } else if (!try_step(body, direction, to, as)) {
      return false;
    }
  }
  if (is_head_on) own.claim = std::max(own.claim, theirs.claim + 1);
  if (search.is_ring())
    take_step(index, exit, grid.neighbor(bodies_.cell[index], exit), State::stepped);
  return true;
}

// It does not take its goal from one who rests on it, unless that shares it and is in a door.
void StepResolver::push_into(std::uint32_t index, CellExit exit) {
  const Cell to = cell_beyond(*bodies_.grid, bodies_.cell[index], exit);
  const Intent& intent = requests_[index].intent;
  const bool is_its_goal = intent.movement == Movement::go_to && to == intent.goal &&
                           intent.near == 0 && intent.region == nullptr &&
                           !board_.is_planned.has(index);
  const auto shares_door = [&](std::uint32_t holder) {
    return bodies_.move_status[holder].has_reached(to, 0) && !is_going_back(requests_[index]) &&
           is_threshold(bodies_.ground(index), bodies_.cell[index], exit);
  };
  if (board_.is_crossed(index, exit, to)) return;
  for_each_holder(index, to, [&](std::uint32_t holder) {
    const State state = board_.turns[holder].state;
    if (state == State::fixed || state >= State::stepped ||
        (state == State::resting && is_its_goal && !shares_door(holder)) ||
        !has_right_of_way(index, exit, holder)) {
      return false;
    }
    return push(index, exit, holder) &&
           (board_.turns[index].state != State::going || try_step(index, exit, to, State::stepped));
  });
}

}  // namespace prowl
