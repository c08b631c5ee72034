#include "sim/tiles/step_resolver.h"

#include <tuple>

#include "sim/navigation/reach.h"

namespace prowl {
namespace {

using State = Turn::State;

/// How many bodies deep one may ask others to go first, and one push may go.
constexpr int kMaxQueue = 32;
constexpr int kMaxPushed = 8;
constexpr std::size_t kMaxHolders = 64;
/// Ticks that a body waits before it pushes across somebody who is going elsewhere.
constexpr int kCourtesy = 2;

/// Random bits for this tick, which leave the body's own stream alone.
std::uint64_t luck_of(const Bodies& bodies, std::size_t index) {
  return scramble(bodies.random[index].state() + (bodies.tick * kGoldenGamma * 3));
}

bool is_same_goal(const MoveRequest& a, const MoveRequest& b) {
  return a.intent.movement == b.intent.movement && a.intent.goal == b.intent.goal;
}

}  // namespace

/// Visits the others who hold the cells under a body at `anchor`, until `visit` returns true. It
/// lists them first, since `visit` may move them.
template <class Visit>
void StepResolver::for_each_holder(std::uint32_t index, Cell anchor, Visit visit) {
  std::array<std::uint32_t, kMaxHolders> holders;
  auto end = holders.begin();
  bodies_.ground(index).any_body_cell(anchor, [&](Cell cell) {
    return board_.occupancy.any_holder(cell, [&](std::uint32_t holder) {
      if (holder != index && std::find(holders.begin(), end, holder) == end) *end++ = holder;
      return end == holders.end();
    });
  });
  for (auto holder = holders.begin(); holder != end && !visit(*holder); ++holder) {
  }
}

// Whether the move would pass through one that is under way: the other diagonal, or, where bodies
// stack, the same move backward.
bool StepResolver::is_crossed(std::uint32_t index, CellExit exit, Cell to) const {
  const Grid& grid = *bodies_.grid;
  const auto is_walked = [&](Cell from, Cell onto) {
    return board_.occupancy.any_holder(onto, [&](std::uint32_t other) {
      const LastMove& last_move = bodies_.last_move[other];
      return last_move.from == from &&
             (last_move.ends > bodies_.tick || last_move.began == bodies_.tick) &&
             bodies_.cell[other] == onto && !is_placed(bodies_.driver[other]);
    });
  };
  const Cell from = bodies_.cell[index];
  if (bodies_.settings.stacking > 1 && is_walked(to, from)) return true;
  if (exit >= kByLink || !grid.is_diagonal(exit)) return false;
  const Cell left = grid.neighbor(from, turned(exit, -1));
  const Cell right = grid.neighbor(from, turned(exit, 1));
  return grid.bounds().contains(left) && grid.bounds().contains(right) &&
         ((board_.occupancy.may_be_slanted(right) && is_walked(left, right)) ||
          (board_.occupancy.may_be_slanted(left) && is_walked(right, left)));
}

bool StepResolver::try_step(std::uint32_t index, CellExit exit, Cell to, State as) {
  if (!board_.has_room(index, to) || is_crossed(index, exit, to)) return false;
  const Cell from = bodies_.cell[index];
  board_.lift(index, index);
  bodies_.cell[index] = to;
  board_.set_down(index, index, exit >= kByLink || bodies_.grid->is_diagonal(exit));
  LastMove& last_move = bodies_.last_move[index];
  last_move.from = from;
  last_move.began = bodies_.tick;
  board_.turns[index].state = as;
  board_.turns[index].is_due = false;
  board_.choices[index] = {};
  board_.choices[index].add(exit);
  return true;
}

bool StepResolver::may_go_first(std::uint32_t index) const {
  const Turn turn = board_.turns[index];
  return turn.is_due && area_.contains(bodies_.cell[index]) && (!turn.may_take_link || is_alone_);
}

// Whoever it asks to go first may push it out of the way instead.
void StepResolver::advance(std::uint32_t index, int depth) {
  Turn& turn = board_.turns[index];
  turn.is_due = false;
  const Choices own = board_.choices[index];
  const Cell from = bodies_.cell[index];
  for (const CellExit exit : own) {
    const Cell to = cell_beyond(*bodies_.grid, from, exit);
    if (try_step(index, exit, to, State::stepped)) return;
    if (depth == kMaxQueue) continue;
    bool is_changed = false;
    for_each_holder(index, to, [&](std::uint32_t holder) {
      if (!may_go_first(holder)) return false;
      advance(holder, depth + 1);
      is_changed = true;
      return turn.state != State::going;
    });
    if (turn.state != State::going) return;
    if (is_changed && try_step(index, exit, to, State::stepped)) return;
  }
  if (!turn.may_push) return;
  const bool was_pushing = turn.is_pushing;
  turn.is_pushing = true;
  if (luck_of(bodies_, index) % 4 == 0) push_into(index, *(own.end() - 1));
  for (const CellExit exit : own) {
    if (turn.state == State::going) push_into(index, exit);
  }
  turn.is_pushing = was_pushing;
}

// Of a body that is going.
Choices StepResolver::wishes_of(std::uint32_t index) const {
  if (!bodies_.move_flags[index].dozing) return board_.choices[index];
  Choices remembered;
  remembered.add(board_.blocked_states[index].first_wish);
  return remembered;
}

bool StepResolver::is_head_on(std::uint32_t index, std::uint32_t other) const {
  const Grid& grid = *bodies_.grid;
  const Cell wish = cell_beyond(grid, bodies_.cell[other], wishes_of(other).front());
  return steps_apart(grid, {wish, bodies_.size(other)},
                     {bodies_.cell[index], bodies_.size(index)}) == 0;
}

bool StepResolver::outranks(std::uint32_t index, std::uint32_t other) const {
  const auto rank = [&](std::uint32_t i) {
    return std::tuple(bodies_.size(i), board_.blocked_states[i].claim, ~number(bodies_.id[i]));
  };
  return rank(index) > rank(other);
}

// Those who go the same way queue.
bool StepResolver::has_right_of_way(std::uint32_t index, std::uint32_t other) const {
  if (board_.turns[other].state != State::going) return true;
  if (requests_[other].intent.movement == Movement::wander) return true;

  const bool cuts_across = board_.blocked_states[index].waited >= kCourtesy &&
                           !is_same_goal(requests_[index], requests_[other]);
  return (cuts_across || is_head_on(index, other)) && outranks(index, other);
}

void StepResolver::push_into(std::uint32_t index, CellExit exit) {
  const Cell to = cell_beyond(*bodies_.grid, bodies_.cell[index], exit);
  BlockedState& own = board_.blocked_states[index];
  for_each_holder(index, to, [&](std::uint32_t holder) {
    if (board_.turns[holder].state == State::fixed ||
        board_.turns[holder].state >= State::stepped || !has_right_of_way(index, holder))
      return false;
    if (is_crossed(index, exit, to)) return true;
    const bool was_going = board_.turns[holder].state == State::going;
    const Outcome outcome = push(holder, index, index, to, 0);
    BlockedState& other = board_.blocked_states[holder];
    if (outcome == Outcome::moved) {
      own.claim = std::max(own.claim, other.claim + 1);
      return try_step(index, exit, to, State::stepped);
    }
    // Once it is stuck, they try the other way only now and then.
    const bool may_turn = !bodies_.move_status[index].stuck || luck_of(bodies_, holder) % 4 == 0;
    if (outcome == Outcome::never && was_going && may_turn && is_head_on(index, holder)) {
      other.claim = own.claim + 1;
    }
    return false;
  });
}

// Best is its own way, then out of the root's, then most likely out of line with the push. Without
// some chance in it, a few who are in each other's places can go round in a cycle for ever.
Choices StepResolver::ways_aside(std::uint32_t index, std::uint32_t root, std::uint32_t pusher,
                                 Cell taken) const {
  const Grid& grid = *bodies_.grid;
  const MoveRequest& request = requests_[index];
  const Cell from = bodies_.cell[index];
  const bool is_going = board_.turns[index].state == State::going;
  const bool stays_there =
      bodies_.move_status[index].progress == Progress::arrived &&
      (request.intent.movement == Movement::chase || is_same_goal(request, requests_[root]));
  const Cell shove = grid.topology().delta(bodies_.cell[pusher], taken);
  const auto overlaps = [&](Cell to, std::uint32_t other, Cell anchor) {
    return steps_apart(grid, {to, bodies_.size(index)}, {anchor, bodies_.size(other)}) == 0;
  };
  const std::uint64_t luck = luck_of(bodies_, index);
  Ranking ranking;
  for (const Direction direction : bodies_.ground(index).moves(from)) {
    const Cell to = grid.neighbor(from, direction);
    if (overlaps(to, pusher, taken) || overlaps(to, pusher, bodies_.cell[pusher])) continue;
    if (stays_there && !navigator_.is_there(index, request, to)) continue;
    const Cell step = kLatticeSteps[direction];
    const int in_line = std::abs((step.x * sign(shove.x)) + (step.y * sign(shove.y)));
    const bool is_own = is_going && std::ranges::count(wishes_of(index), direction) > 0;
    const bool is_ahead = navigator_.is_further(root, requests_[root], to);
    ranking.add(
        static_cast<CellExit>(direction),
        (is_own ? 0 : 64) + (is_ahead ? 32 : 0) + (4 * in_line) + ((luck >> (3 * direction)) & 7U));
  }
  return ranking.choices();
}

// Each body is pushed at most once in a tick, so all the pushes together take linear time.
StepResolver::Outcome StepResolver::push(std::uint32_t index, std::uint32_t root,
                                         std::uint32_t pusher, Cell taken, int depth) {
  Turn& turn = board_.turns[index];
  const MoveRequest& request = requests_[index];
  if (turn.is_pushing) return Outcome::never;
  if (bodies_.driver[index] != Driver::brain || bodies_.move_flags[index].held ||
      bodies_.size(index) > bodies_.size(pusher) || request.intent.stands_firm ||
      bodies_.move_status[index].cornered || request.intent.movement == Movement::step ||
      request.intent.movement == Movement::dodge || depth == kMaxPushed) {
    return Outcome::never;
  }
  if ((turn.state != State::resting && turn.state != State::going) ||
      !area_.contains(bodies_.cell[index])) {
    return Outcome::not_yet;
  }
  if (depth > 0 && turn.state == State::going && request.intent.movement != Movement::wander &&
      (is_same_goal(request, requests_[root]) || !outranks(root, index))) {
    return Outcome::never;
  }
  turn.is_pushing = true;
  if (!bodies_.agenda.is_due(index)) disturbed_.push_back(index);
  const Cell from = bodies_.cell[index];
  const Choices ways = ways_aside(index, root, pusher, taken);
  const auto try_way = [&](CellExit exit) {
    const bool is_own =
        turn.state == State::going && std::ranges::count(wishes_of(index), exit) > 0;
    return try_step(index, exit, bodies_.grid->neighbor(from, exit),
                    is_own ? State::stepped : State::pushed);
  };
  if (std::ranges::any_of(ways, try_way)) return Outcome::moved;
  Outcome outcome = Outcome::never;
  for (const CellExit exit : ways) {
    const Cell to = bodies_.grid->neighbor(from, exit);
    for_each_holder(index, to, [&](std::uint32_t holder) {
      const Outcome next = push(holder, root, index, to, depth + 1);
      if (next != Outcome::never) outcome = Outcome::not_yet;
      if (next == Outcome::moved && try_way(exit)) outcome = Outcome::moved;
      return outcome == Outcome::moved;
    });
    if (outcome == Outcome::moved) break;
  }
  return outcome;
}

}  // namespace prowl
