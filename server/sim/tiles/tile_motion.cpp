#include "sim/tiles/tile_motion.h"

#include <bitset>

namespace prowl {
namespace {

using State = Turn::State;

constexpr std::size_t kDetourCells = 48;
constexpr int kDetourSteps = 8;
/// One that is blocked tries everything at once, and after that only every so many ticks. That
/// keeps a mob cheap, and two who meet from dodging in step.
constexpr unsigned kRetryEvery = 4;
constexpr unsigned kRetryEveryWhenStuck = 16;
constexpr unsigned kDetourEvery = 8;

/// A wanderer has nowhere to be, and a pattern of steps must never shift.
bool is_pressing(Movement movement) {
  return movement != Movement::wander && movement != Movement::step;
}

/// `every` is a power of two.
bool is_turn_of(const Bodies& bodies, std::size_t index, unsigned every) {
  return ((bodies.tick + ((number(bodies.id[index]) * kGoldenGamma) >> 56U)) & (every - 1)) == 0;
}

/// One that waits for a link stays awake.
void note_wishes(BlockedState& blocked_state, const Choices& choices) {
  if (std::ranges::max(choices) >= kByLink) return;
  for (const CellExit exit : choices) blocked_state.wishes.add(exit);
  blocked_state.first_wish = static_cast<std::uint8_t>(choices.front());
}

}  // namespace

TileMotion::TileMotion(Bodies& bodies, Navigator& navigator, Dodging& dodging)
    : bodies_(bodies),
      navigator_(navigator),
      dodging_(dodging),
      board_(bodies),
      order_(bodies, board_, navigator) {}

void TileMotion::add() {
  board_.blocked_states.emplace_back();
  board_.turns.emplace_back();
  board_.choices.emplace_back();
  set_down(bodies_.count() - 1);
}

void TileMotion::remove(std::size_t index) {
  const auto last = static_cast<std::uint32_t>(bodies_.count() - 1);
  lift(index);
  if (index != last) {
    board_.lift(last, last);
    board_.set_down(last, static_cast<std::uint32_t>(index));
  }
  swap_out(board_.blocked_states, index);
  swap_out(board_.turns, index);
  board_.choices.pop_back();
}

void TileMotion::restore(std::vector<BlockedState> blocked_states) {
  board_.blocked_states = std::move(blocked_states);
  board_.turns.resize(bodies_.count());
  board_.choices.resize(bodies_.count());
}

void TileMotion::lift(std::size_t index) { board_.lift(index, static_cast<std::uint32_t>(index)); }

void TileMotion::set_down(std::size_t index) {
  board_.set_down(index, static_cast<std::uint32_t>(index));
}

void TileMotion::forget_way(std::size_t index) {
  board_.blocked_states[index].detour = 0;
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
  if (blocked_state.wishes.empty() || bodies_.move_flags[index].held) return false;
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
  const auto take_turn = [&](std::size_t i) {
    if (begin_turn(i, requests[i])) plan(i, requests);
  };
  const auto prefetch = [&](std::size_t i) {
    prefetch_memory(&requests[i]);
    prefetch_memory(&requests[i].threats);
    prefetch_memory(&board_.blocked_states[i]);
    prefetch_memory(&bodies_.move_status[i]);
    prefetch_memory(&bodies_.facing[i]);
    navigator_.prefetch(i);
    board_.occupancy.prefetch_around(bodies_.cell[i]);
    preload(bodies_.grid->moves(bodies_.cell[i]).bits);
  };
  bodies_.agenda.for_each_batch(parallel, [&](std::size_t batch) {
    bodies_.agenda.for_each_due(batch, prefetch, [&](std::size_t i) {
      bodies_.move_flags[i].dozing = may_doze(i, requests[i]);
      if (dodging_.minds(i)) dodging_.note_request(i, requests[i]);
      if (navigator_.survey(i, requests[i])) take_turn(i);
    });
  });
  navigator_.finish_surveys(requests, parallel, std::cref(take_turn));
  order_.resolve(requests, parallel);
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
  if (request.intent.movement != Movement::idle ||
      blocked_state.waited + blocked_state.claim + blocked_state.detour != 0) {
    return now + 1;
  }
  return ends > now ? ends : Agenda::kNever;
}

// Breadth first, through the few free cells around it, to any that is further on.
std::uint32_t TileMotion::find_detour(std::size_t index, const MoveRequest& request) const {
  constexpr int kSide = (2 * kDetourSteps) + 1;
  struct Node {
    Cell cell;
    int place;  // in a square of the lattice around the body
    std::uint32_t steps;
    int count;
  };
  std::array<Node, kDetourCells> nodes;
  nodes[0] = {bodies_.cell[index], kSide * kSide / 2, 0, 0};
  std::bitset<std::size_t{kSide} * kSide> seen;
  seen[nodes[0].place] = true;
  std::size_t size = 1;
  for (std::size_t next = 0; next < size && nodes[next].count < kDetourSteps; ++next) {
    const Node& node = nodes[next];
    for (const Direction direction : bodies_.ground(index).moves(node.cell)) {
      const int place =
          node.place + (kLatticeSteps[direction].y * kSide) + kLatticeSteps[direction].x;
      if (seen[place]) continue;
      seen[place] = true;
      const Cell cell = bodies_.grid->neighbor(node.cell, direction);
      if (!board_.has_room(index, cell)) continue;
      const std::uint32_t steps = node.steps | (direction << (3 * node.count));
      if (navigator_.is_further(index, request, cell)) return steps | (8U << (3 * node.count));
      if (size < kDetourCells) nodes[size++] = {cell, place, steps, node.count + 1};
    }
  }
  return 0;
}

// Somebody who is going anywhere will most likely be gone soon.
bool TileMotion::is_worth_a_detour(std::size_t index, Cell blocked,
                                   std::span<const MoveRequest> requests) const {
  const Intent& intent = requests[index].intent;
  if (!is_pressing(intent.movement) || !navigator_.is_further(index, requests[index], blocked)) {
    return false;
  }
  if (board_.blocked_states[index].waited > 0) return is_turn_of(bodies_, index, kDetourEvery);
  return board_.occupancy.any_holder(blocked, [&](std::uint32_t holder) {
    return requests[holder].intent.movement == Movement::idle;
  });
}

Choices TileMotion::choose(std::size_t index, std::span<const MoveRequest> requests) {
  const MoveRequest& request = requests[index];
  const Cell cell = bodies_.cell[index];
  const Grid& grid = *bodies_.grid;
  BlockedState& blocked_state = board_.blocked_states[index];
  Choices choices = navigator_.choices(index, request);
  if (dodging_.minds(index)) choices = dodging_.amend(index, request, navigator_, choices);
  const auto is_free = [&](CellExit exit) {
    return board_.has_room(index, cell_beyond(grid, cell, exit));
  };
  const auto next_of_detour = [&] { return static_cast<CellExit>(blocked_state.detour & 7U); };

  if (blocked_state.detour != 0 &&
      (choices.empty() || blocked_state.detour_goal != request.intent.goal ||
       !bodies_.ground(index).moves(cell).has(next_of_detour()) || !is_free(next_of_detour()))) {
    blocked_state.detour = 0;
  }
  if (blocked_state.detour == 0 && !choices.empty() && std::ranges::none_of(choices, is_free) &&
      is_worth_a_detour(index, cell_beyond(grid, cell, choices.front()), requests)) {
    blocked_state.detour = find_detour(index, request);
    blocked_state.detour_goal = request.intent.goal;
  }
  if (blocked_state.detour == 0) return choices;
  Choices detour;
  detour.add(next_of_detour());
  return detour;
}

// Says whether it has a move to choose.
bool TileMotion::begin_turn(std::size_t index, const MoveRequest& request) {
  const bool is_ready = bodies_.is_ready(index);
  constexpr std::array kStates = {State::fixed, State::resting, State::going};
  board_.turns[index] = {
      kStates[unsigned{is_ready} + (2 * unsigned{bodies_.move_flags[index].dozing})]};
  BlockedState& blocked_state = board_.blocked_states[index];
  if (navigator_.is_fresh(index)) blocked_state = {};
  const bool has_business =
      navigator_.has_way(index) ||
      blocked_state.waited + blocked_state.claim + blocked_state.detour != 0 ||
      (dodging_.minds(index) && request.intent.movement != Movement::idle);
  return unsigned{is_ready} > unsigned{!has_business};
}

void TileMotion::plan(std::size_t index, std::span<const MoveRequest> requests) {
  const MoveRequest& request = requests[index];
  const Movement movement = request.intent.movement;
  Turn& turn = board_.turns[index];
  BlockedState& blocked_state = board_.blocked_states[index];
  blocked_state.wishes = {};

  const Choices choices = board_.choices[index] = choose(index, requests);
  if (choices.empty()) {
    blocked_state = {};
    bodies_.move_status[index].stuck = false;
    return;
  }
  const double chance = request.intent.gait->chance;
  if (chance < 1 && bodies_.random[index].fraction() >= chance) {
    Moment& ready_at = bodies_.ready_at[index];
    ready_at = std::max(ready_at, moment_of(bodies_.tick)) + duration(index, request, kUnitCost);
    turn = {};
    return;
  }
  turn.state = State::going;
  turn.is_due = true;
  turn.may_push = is_pressing(movement) && bodies_.driver[index] == Driver::brain;
  turn.has_waited = blocked_state.waited > 0;
  turn.may_take_link = std::ranges::max(choices) >= kByLink;
  order_.enter(index);
}

// At least a tick, since a body takes one step in each.
Moment TileMotion::duration(std::size_t index, const MoveRequest& request, Cost cost) const {
  constexpr double kMaxTicks = 1e9;
  const double ticks = to_steps(cost) * bodies_.settings.tick_rate / bodies_.speed(index, request);
  const double exact = std::clamp(ticks, 1.0, kMaxTicks) * moment_of(1);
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
  const State state = board_.turns[index].state;
  BlockedState& blocked_state = board_.blocked_states[index];
  MoveStatus& move_status = bodies_.move_status[index];
  if (state != State::going) {
    blocked_state.wishes = {};
    begin_step(index, request);
    navigator_.note_move(index, request, bodies_.last_move[index].from);
  }
  const Movement movement = request.intent.movement;
  const bool is_dozing = bodies_.move_flags[index].dozing;
  if (!is_dozing && (movement == Movement::idle || !is_pressing(movement))) return;

  const bool has_arrived = move_status.progress == Progress::arrived;
  if (state == State::stepped && blocked_state.detour >= 64 && !has_arrived) {
    blocked_state.detour >>= 3U;
    return;
  }
  blocked_state.detour = 0;
  if (state == State::stepped && blocked_state.setback > 0 && !has_arrived) {
    --blocked_state.setback;
  } else if (state == State::stepped || has_arrived) {
    blocked_state.waited = blocked_state.setback = 0;
    blocked_state.wishes = {};
    move_status.stuck = false;
  } else {
    if (state == State::pushed && blocked_state.setback < UINT16_MAX) ++blocked_state.setback;
    if (blocked_state.waited < UINT16_MAX) ++blocked_state.waited;
    if (blocked_state.waited >= bodies_.settings.tick_rate && !move_status.stuck) {
      move_status.stuck = bodies_.dirty[index].stuck = true;
    }
    if (state == State::going && blocked_state.setback == 0 && !is_dozing &&
        movement != Movement::dodge) {
      note_wishes(blocked_state, board_.choices[index]);
    }
  }
}

}  // namespace prowl
