#include "sim/tiles/tile_motion.h"

#include "sim/tiles/tile_detours.h"

namespace prowl {
namespace {

using State = Turn::State;

/// One that is blocked tries everything at once, and after that only every so many ticks. That
/// keeps a mob cheap, and two who meet from dodging in step.
constexpr unsigned kRetryEvery = 4;
constexpr unsigned kRetryEveryWhenStuck = 16;
/// One who goes to a place of its own is seldom part of a mob, so it keeps trying for longer.
constexpr unsigned kTravellerDozesAfter = 32;
constexpr unsigned kClaimLapsesOneIn = 8;

/// A wanderer has nowhere to be, and a pattern of steps must never shift.
bool is_pressing(Movement movement) {
  return movement != Movement::wander && movement != Movement::step;
}

/// One that waits for a link stays awake.
void note_wishes(BlockedState& blocked_state, const Choices& choices) {
  if (std::ranges::max(choices) >= kByLink) return;
  for (const CellExit exit : choices) blocked_state.wishes.add(exit);
  blocked_state.first_wish = static_cast<std::uint8_t>(choices.front());
}

}  // namespace

TileMotion::TileMotion(Bodies& bodies, Navigator& navigator, Dodging& dodging, Resting& resting,
                       Rerouting& rerouting)
    : bodies_(bodies),
      navigator_(navigator),
      dodging_(dodging),
      resting_(resting),
      rerouting_(rerouting),
      board_(bodies),
      order_(bodies, board_, navigator),
      plans_(bodies, board_, order_),
      recovery_(bodies, board_, navigator, resting, rerouting, plans_) {}

void TileMotion::add() {
  board_.blocked_states.emplace_back();
  board_.turns.emplace_back();
  board_.choices.emplace_back();
  board_.is_planned.append();
  set_down(bodies_.count() - 1);
}

void TileMotion::remove(std::size_t index) {
  const auto last = static_cast<std::uint32_t>(bodies_.count() - 1);
  plans_.remove(index);
  board_.is_planned.swap_out(index);
  lift(index);
  if (index != last) {
    board_.lift(last, last);
    board_.set_down(last, static_cast<std::uint32_t>(index));
  }
  swap_out(board_.blocked_states, index);
  swap_out(board_.turns, index);
  board_.choices.pop_back();
}

void TileMotion::restore(std::vector<BlockedState> blocked_states,
                         std::vector<PlannedStep> planned_steps) {
  board_.blocked_states = std::move(blocked_states);
  board_.turns.resize(bodies_.count());
  board_.choices.resize(bodies_.count());
  for (std::size_t i = 0; i < bodies_.count(); ++i) board_.is_planned.append();
  plans_.restore(std::move(planned_steps));
}

void TileMotion::lift(std::size_t index) { board_.lift(index, static_cast<std::uint32_t>(index)); }

void TileMotion::set_down(std::size_t index) {
  board_.set_down(index, static_cast<std::uint32_t>(index));
}

void TileMotion::forget_way(std::size_t index) {
  plans_.drop_plan_of(index);
  board_.blocked_states[index].shift = BlockedState::kNoShift;
  board_.blocked_states[index].wishes = {};
}

bool TileMotion::has_room(const MoverGrid& ground, Cell anchor, std::uint32_t but) const {
  return board_.has_room(ground, anchor, Driver::brain, but);
}

void TileMotion::list_holders(Cell cell, std::vector<std::uint32_t>& holders) const {
  board_.occupancy.any_holder(cell, [&](std::uint32_t holder) {
    holders.push_back(holder);
    return false;
  });
}

// Those who are still hemmed in are spared asking the way in every tick.
bool TileMotion::may_doze(std::size_t index, const MoveRequest& request) const {
  const BlockedState& blocked_state = board_.blocked_states[index];
  if (blocked_state.wishes.empty() || bodies_.move_flags[index].held ||
      is_time_for_help(blocked_state.stalls) || board_.is_planned.has(index)) {
    return false;
  }
  const bool is_stuck =
      blocked_state.waited >= std::max<int>(bodies_.settings.tick_rate, kRetryEveryWhenStuck);
  if (is_turn_of(bodies_, index, is_stuck ? kRetryEveryWhenStuck : kRetryEvery) ||
      !navigator_.is_much_the_same(index, request)) {
    return false;
  }
  for (const Direction direction : blocked_state.wishes) {
    if (board_.has_room(index, bodies_.grid->neighbor(bodies_.cell[index], direction)))
      return false;
  }
  return true;
}

void TileMotion::begin_move(std::span<const MoveRequest> requests, ParallelFor& parallel) {
  order_.begin_move();
  stalled_.begin_move();
  recovery_.begin_move();
  const auto take_turn = [&](std::size_t i) {
    if (begin_turn(i, requests[i])) plan(i, requests);
  };
  const auto prefetch = [&](std::size_t i) {
    prefetch_all_of(requests[i]);
    prefetch_all_of(bodies_.move_status[i]);
    prefetch_memory(&bodies_.facing[i]);
    prefetch_memory(&bodies_.post[i]);
    prefetch_memory(&bodies_.ready_at[i]);
    prefetch_memory(&bodies_.random[i]);
    prefetch_memory(&board_.blocked_states[i]);
    prefetch_memory(&board_.choices[i]);
    navigator_.prefetch(i);
    board_.occupancy.prefetch_around(bodies_.cell[i]);
    bodies_.prefetch_moves(bodies_.cell[i]);
  };
  bodies_.agenda.for_each_batch(parallel, [&](std::size_t batch) {
    bodies_.agenda.for_each_due(batch, prefetch, [&](std::size_t i) {
      bodies_.move_flags[i].dozing = may_doze(i, requests[i]);
      if (dodging_.minds(i)) dodging_.note_request(i, requests[i]);
      if (bodies_.is_ready(i)) rerouting_.review(i, requests);
      if (navigator_.survey(i, requests[i])) take_turn(i);
    });
  });
  navigator_.finish_surveys(requests, parallel, std::cref(take_turn));
  stalled_.serve([&](std::uint32_t i) { recovery_.help(i, requests); });
  plans_.begin_move(requests);
  order_.resolve(requests, parallel);
  plans_.end_move();
}

void TileMotion::prefetch(std::size_t index) const {
  prefetch_memory(&board_.blocked_states[index]);
  prefetch_memory(&board_.choices[index]);
}

Tick TileMotion::finish_move(std::size_t index, const MoveRequest& request) {
  if (board_.turns[index].state >= State::going) settle(index, request);
  bodies_.move_flags[index].dozing = false;

  const Tick now = bodies_.tick;
  const Tick ready = bodies_.ready_at[index] >> kMomentBits;
  const Tick ends = bodies_.last_move[index].ends;
  board_.turns[index] = {ready > now ? State::fixed : State::resting};
  if (ready > now) return ends > now ? std::min(ready, ends) : ready;
  const BlockedState& blocked_state = board_.blocked_states[index];
  if (request.intent.movement != Movement::idle || !blocked_state.is_clear()) return now + 1;
  return ends > now ? ends : Agenda::kNever;
}

Choices TileMotion::choose(std::size_t index, std::span<const MoveRequest> requests) {
  const MoveRequest& request = requests[index];
  const auto own_choices = [&] {
    const Choices choices = navigator_.choices(index, request);
    return dodging_.minds(index) ? dodging_.amend(index, request, navigator_, choices) : choices;
  };
  const Choices choices = own_choices();
  if (choices.empty() || !is_pressing(request.intent.movement) ||
      request.intent.movement == Movement::dodge ||
      !try_detour(board_, navigator_, index, requests, choices)) {
    return choices;
  }
  board_.turns[index].has_stalled = true;
  return own_choices();
}

// Says whether it has a move to choose.
bool TileMotion::begin_turn(std::size_t index, const MoveRequest& request) {
  const bool is_ready = bodies_.is_ready(index);
  constexpr std::array kStates = {State::fixed, State::resting, State::going};
  board_.turns[index] = {
      kStates[unsigned{is_ready} + (2 * unsigned{bodies_.move_flags[index].dozing})]};
  BlockedState& blocked_state = board_.blocked_states[index];
  if (navigator_.is_fresh(index)) {
    blocked_state = {.shift = blocked_state.shift};
    // One that keeps being upset may itself be upsetting the other, and neither is ever held up.
    if (const int upsets = bodies_.post[index].upsets; is_going_back(request) && upsets > 1)
      blocked_state.stalls = 2U << std::min(upsets, 7);
  }
  const bool has_business = navigator_.has_way(index) || !blocked_state.is_clear() ||
                            (dodging_.minds(index) && request.intent.movement != Movement::idle);
  return unsigned{is_ready} > unsigned{!has_business} && !board_.is_planned.has(index);
}

// In an act it waits for the next to begin. Says whether it is still to shift, or shifts now.
bool TileMotion::take_shift(std::size_t index, const MoveRequest& request) {
  BlockedState& blocked_state = board_.blocked_states[index];
  if (blocked_state.shift == BlockedState::kNoShift) return false;
  const bool is_wanted = request.target != kNobody && resting_.rests(index, request);
  if (is_wanted && request.intent.stands_firm && !request.is_new) return true;
  const Direction direction = std::exchange(blocked_state.shift, BlockedState::kNoShift);
  if (!is_wanted || !two_way_moves(bodies_.ground(index), bodies_.cell[index]).has(direction))
    return false;
  board_.choices[index] = {};
  board_.choices[index].add(direction);
  board_.turns[index] = {.state = State::going, .is_due = true, .is_aside = true};
  order_.enter(index);
  return true;
}

void TileMotion::review_stalls(std::size_t index, const MoveRequest& request) {
  BlockedState& blocked_state = board_.blocked_states[index];
  if (request.intent.movement != Movement::go_to) return;
  const int left =
      std::min(navigator_.follower(index, request).steps_left(), BlockedState::kUnknown - 1);
  if (left >= blocked_state.least_left) return;
  if (blocked_state.least_left != BlockedState::kUnknown) blocked_state.stalls = 0;
  blocked_state.least_left = static_cast<std::uint16_t>(left);
}

void TileMotion::plan(std::size_t index, std::span<const MoveRequest> requests) {
  const MoveRequest& request = requests[index];
  const Movement movement = request.intent.movement;
  Turn& turn = board_.turns[index];
  BlockedState& blocked_state = board_.blocked_states[index];
  blocked_state.wishes = {};
  if (take_shift(index, request)) return;
  if (navigator_.has_way(index)) review_stalls(index, request);

  const Choices choices = board_.choices[index] = choose(index, requests);
  if (choices.empty()) {
    MoveStatus& move_status = bodies_.move_status[index];
    blocked_state = {};
    move_status.stuck &= is_pursuing(request) && move_status.progress != Progress::arrived;
    return;
  }
  const double chance = request.intent.gait->chance;
  if (chance < 1 && bodies_.random[index].fraction() >= chance) {
    Moment& ready_at = bodies_.ready_at[index];
    ready_at = std::max(ready_at, moment_of(bodies_.tick)) + duration(index, request, kUnitCost);
    turn = {};
    return;
  }
  blocked_state.has_given_up &= blocked_state.stalls > 0;
  const bool needs_help = is_time_for_help(blocked_state.stalls);
  const bool is_at_brink = rerouting_.is_at_brink(index, request);
  turn = {
      .state = State::going,
      .is_due = true,
      .may_push = is_pressing(movement) && bodies_.driver[index] == Driver::brain &&
                  !blocked_state.has_given_up,
      .travels = movement == Movement::go_to,
      .goes_early = blocked_state.waited > 0 || blocked_state.claim > 0,
      .reaches_far = std::ranges::max(choices) >= kByLink || is_at_brink ||
                     (blocked_state.waited >= kRetryEveryWhenStuck / 2 && blocked_state.claim > 0 &&
                      is_passage(bodies_.ground(index), bodies_.cell[index])),
      .has_stalled = turn.has_stalled || needs_help};
  order_.enter(index);
  if (needs_help || is_at_brink) stalled_.enter(index);
}

// At least a tick, since a body takes one step in each.
Moment TileMotion::duration(std::size_t index, const MoveRequest& request, Cost cost) const {
  constexpr double kLongestStep = 1e9;
  const double ticks = to_steps(cost) * bodies_.settings.tick_rate / bodies_.speed(index, request);
  const double exact = std::clamp(ticks, 1.0, kLongestStep) * moment_of(1);
  const auto whole = static_cast<std::int64_t>(exact);
  return whole + (static_cast<double>(whole) < exact ? 1 : 0);
}

void TileMotion::begin_step(std::size_t index, const MoveRequest& request) {
  LastMove& last_move = bodies_.last_move[index];
  const CellExit exit = board_.choices[index].front();
  const StepCosts& cheapest = bodies_.grid->cheapest_steps();
  const Arc arc =
      exit < kByLink && bodies_.movers.is_even(bodies_.mover[index])
          ? Arc{bodies_.cell[index],
                bodies_.grid->is_diagonal(exit) ? cheapest.diagonal : cheapest.straight, exit}
          : arc_by(bodies_.ground(index), last_move.from, exit);
  const Moment taken = duration(index, request, arc.cost);
  Moment& ready_at = bodies_.ready_at[index];
  ready_at = std::max(ready_at, moment_of(bodies_.tick)) + taken;

  // Clients should not slide an entity across the map when it takes a link to a far cell.
  const auto direction = arc.direction == kByLink
                             ? bodies_.grid->topology().direction_to(last_move.from, arc.to)
                             : arc.direction;
  last_move.ends = direction ? ready_at >> kMomentBits : 0;
  last_move.pace = direction ? static_cast<float>(moment_of(1)) / static_cast<float>(taken) : 0;
  if (direction) {
    const Cell step = kLatticeSteps[*direction];
    bodies_.facing[index] = {static_cast<double>(step.x), static_cast<double>(step.y)};
  }
  BodyDirtyFlags& dirty = bodies_.dirty[index];
  dirty.moved = true;
  dirty.move_ticks = direction ? static_cast<std::uint32_t>(last_move.ends - bodies_.tick) : 0;
}

void TileMotion::settle(std::size_t index, const MoveRequest& request) {
  const Turn turn = board_.turns[index];
  const State state = turn.state;
  const Movement movement = request.intent.movement;
  BlockedState& blocked_state = board_.blocked_states[index];
  MoveStatus& move_status = bodies_.move_status[index];
  if (state != State::going) {
    const Cell from = bodies_.last_move[index].from;
    blocked_state.wishes = {};
    blocked_state.shift = BlockedState::kNoShift;
    begin_step(index, request);
    navigator_.note_move(index, request, from);
    if (movement == Movement::idle && !request.intent.stands_firm &&
        (state == State::pushed || turn.is_aside)) {
      resting_.note_nudge(index, from);
    }
  }
  const bool is_dozing = bodies_.move_flags[index].dozing;
  if (!is_dozing && (movement == Movement::idle || !is_pressing(movement))) return;

  const bool has_arrived = move_status.progress == Progress::arrived;
  if (turn.has_stalled || state != State::stepped)
    blocked_state.stalls = one_more_stall(blocked_state.stalls);
  if (state == State::stepped && blocked_state.setback > 0 && !has_arrived) {
    --blocked_state.setback;
  } else if (state == State::stepped || has_arrived) {
    if (blocked_state.claim > 0 && blocked_state.waited == 0 &&
        (luck_of(bodies_, index) >> 32U) % kClaimLapsesOneIn == 0 &&
        !is_passage(bodies_.ground(index), bodies_.cell[index])) {
      blocked_state.claim = 0;
    }
    blocked_state.waited = blocked_state.setback = 0;
    if (has_arrived || movement != Movement::go_to) blocked_state.stalls = 0;
    blocked_state.wishes = {};
    move_status.stuck = false;
  } else {
    if (state == State::pushed && blocked_state.setback < UINT16_MAX) ++blocked_state.setback;
    if (blocked_state.waited < UINT16_MAX) ++blocked_state.waited;
    if (blocked_state.waited >= bodies_.settings.tick_rate && !move_status.stuck) {
      move_status.stuck = bodies_.dirty[index].stuck = true;
    }
    if (state == State::going && !is_dozing && !turn.is_aside && movement != Movement::dodge) {
      navigator_.follower(index, request).give_up_short_detour();
      if (blocked_state.setback == 0 &&
          (movement != Movement::go_to || blocked_state.waited >= kTravellerDozesAfter))
        note_wishes(blocked_state, board_.choices[index]);
    }
  }
}

}  // namespace prowl
