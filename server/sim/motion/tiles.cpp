#include "sim/motion/tiles.h"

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
void note_wishes(Jostle& jostle, const Choices& choices) {
  if (std::ranges::max(choices) >= kByLink) return;
  for (const CellExit exit : choices) jostle.wishes.add(exit);
  jostle.first_wish = static_cast<std::uint8_t>(choices.front());
}

}  // namespace

Tiles::Tiles(Bodies& bodies, Guidance& guidance, Dodging& dodging)
    : bodies_(bodies), guidance_(guidance), dodging_(dodging), traffic_(bodies, guidance) {}

void Tiles::add() {
  traffic_.jostles.emplace_back();
  set_down(bodies_.count() - 1);
}

void Tiles::remove(std::size_t index) {
  const auto last = static_cast<std::uint32_t>(bodies_.count() - 1);
  lift(index);
  if (index != last) {
    traffic_.lift(last, last);
    traffic_.set_down(last, static_cast<std::uint32_t>(index));
  }
  swap_out(traffic_.jostles, index);
}

void Tiles::lift(std::size_t index) { traffic_.lift(index, static_cast<std::uint32_t>(index)); }

void Tiles::set_down(std::size_t index) {
  traffic_.set_down(index, static_cast<std::uint32_t>(index));
}

void Tiles::forget_way(std::size_t index) {
  traffic_.jostles[index].detour = 0;
  traffic_.jostles[index].wishes = {};
}

bool Tiles::has_room(const MoverGrid& ground, Cell anchor, std::uint32_t but) const {
  return traffic_.has_room(ground, anchor, Driver::brain, but);
}

void Tiles::list_holders(Cell cell, std::vector<std::uint32_t>& holders) const {
  traffic_.occupancy().any_holder(cell, [&](std::uint32_t holder) {
    holders.push_back(holder);
    return false;
  });
}

bool Tiles::may_doze(std::size_t index, const Motive& motive) const {
  const Jostle& jostle = traffic_.jostles[index];
  if (bodies_.hindrance[index].held) return false;
  const bool is_stuck =
      jostle.waited >= std::max<int>(bodies_.settings.tick_rate, kRetryEveryWhenStuck);
  if (is_turn_of(bodies_, index, is_stuck ? kRetryEveryWhenStuck : kRetryEvery) ||
      !guidance_.is_much_the_same(index, motive)) {
    return false;
  }
  for (const Direction direction : jostle.wishes) {
    if (traffic_.has_room(index, bodies_.grid->neighbor(bodies_.cell[index], direction)))
      return false;
  }
  return true;
}

void Tiles::let_doze(std::span<const Motive> motives, ParallelFor& parallel) {
  for_each_picked(
      parallel, motives.size(),
      [&](std::size_t i) {
        bodies_.hindrance[i].dozing = false;
        return !bodies_.hindrance[i].quiet && !traffic_.jostles[i].wishes.empty();
      },
      [&](std::size_t i) {
        prefetch(&motives[i].intent.goal);
        prefetch(&motives[i].target);
        traffic_.occupancy().expect_around(bodies_.cell[i]);
      },
      [&](std::size_t i) { bodies_.hindrance[i].dozing = may_doze(i, motives[i]); });
}

void Tiles::move(std::span<const Motive> motives, ParallelFor& parallel) {
  traffic_.turns.resize(motives.size());
  traffic_.choices.resize(motives.size());
  for_each_picked(
      parallel, motives.size(), [&](std::size_t i) { return begin_turn(i, motives[i]); },
      [&](std::size_t i) {
        guidance_.expect(i);
        traffic_.occupancy().expect_around(bodies_.cell[i]);
        preload(bodies_.grid->moves(bodies_.cell[i]).bits);
      },
      [&](std::size_t i) { plan(i, motives); });
  traffic_.resolve(motives);
  for_each_picked(
      parallel, motives.size(),
      [&](std::size_t i) { return traffic_.turns[i].state >= State::going; },
      [&](std::size_t i) {
        prefetch(&motives[i]);
        prefetch(&motives[i].speed);
        prefetch(&bodies_.stride[i]);
        prefetch(&bodies_.facing[i]);
      },
      [&](std::size_t i) { settle(i, motives[i]); });
}

// Breadth first, through the few free cells around it, to any that is further on.
std::uint32_t Tiles::find_detour(std::size_t index, const Motive& motive) const {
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
      if (!traffic_.has_room(index, cell)) continue;
      const std::uint32_t steps = node.steps | (direction << (3 * node.count));
      if (guidance_.is_further(index, motive, cell)) return steps | (8U << (3 * node.count));
      if (size < kDetourCells) nodes[size++] = {cell, place, steps, node.count + 1};
    }
  }
  return 0;
}

// Somebody who is going anywhere will most likely be gone soon.
bool Tiles::is_worth_a_detour(std::size_t index, Cell blocked,
                              std::span<const Motive> motives) const {
  const Intent& intent = motives[index].intent;
  if (!is_pressing(intent.movement) || !guidance_.is_further(index, motives[index], blocked)) {
    return false;
  }
  if (traffic_.jostles[index].waited > 0) return is_turn_of(bodies_, index, kDetourEvery);
  return traffic_.occupancy().any_holder(blocked, [&](std::uint32_t holder) {
    return motives[holder].intent.movement == Movement::idle;
  });
}

Choices Tiles::choose(std::size_t index, std::span<const Motive> motives) {
  const Motive& motive = motives[index];
  const Cell cell = bodies_.cell[index];
  const Grid& grid = *bodies_.grid;
  Jostle& jostle = traffic_.jostles[index];
  Choices choices = guidance_.choices(index, motive);
  if (dodging_.is_active()) choices = dodging_.amend(index, motive, guidance_, choices);
  const auto is_free = [&](CellExit exit) {
    return traffic_.has_room(index, cell_beyond(grid, cell, exit));
  };
  const auto next_of_detour = [&] { return static_cast<CellExit>(jostle.detour & 7U); };

  if (jostle.detour != 0 &&
      (choices.empty() || jostle.detour_goal != motive.intent.goal ||
       !bodies_.ground(index).moves(cell).has(next_of_detour()) || !is_free(next_of_detour()))) {
    jostle.detour = 0;
  }
  if (jostle.detour == 0 && !choices.empty() && std::ranges::none_of(choices, is_free) &&
      is_worth_a_detour(index, cell_beyond(grid, cell, choices.front()), motives)) {
    jostle.detour = find_detour(index, motive);
    jostle.detour_goal = motive.intent.goal;
  }
  if (jostle.detour == 0) return choices;
  Choices detour;
  detour.add(next_of_detour());
  return detour;
}

// Says whether it has a move to choose.
bool Tiles::begin_turn(std::size_t index, const Motive& motive) {
  const bool is_ready = bodies_.is_ready(index);
  constexpr std::array kStates = {State::fixed, State::resting, State::going};
  traffic_.turns[index] = {
      kStates[unsigned{is_ready} + (2 * unsigned{bodies_.hindrance[index].dozing})]};
  if (bodies_.hindrance[index].quiet) return false;
  Jostle& jostle = traffic_.jostles[index];
  if (guidance_.is_fresh(index)) jostle = {};
  const bool has_business = guidance_.has_way(index) ||
                            jostle.waited + jostle.claim + jostle.detour != 0 ||
                            (dodging_.is_active() && motive.intent.movement != Movement::idle);
  return unsigned{is_ready} > unsigned{!has_business};
}

void Tiles::plan(std::size_t index, std::span<const Motive> motives) {
  const Motive& motive = motives[index];
  const Movement movement = motive.intent.movement;
  Turn& turn = traffic_.turns[index];
  Jostle& jostle = traffic_.jostles[index];
  jostle.wishes = {};

  const Choices choices = traffic_.choices[index] = choose(index, motives);
  if (choices.empty()) {
    jostle = {};
    bodies_.headway[index].stuck = false;
    return;
  }
  const double chance = motive.intent.gait->chance;
  if (chance < 1 && bodies_.random[index].fraction() >= chance) {
    Moment& ready_at = bodies_.ready_at[index];
    ready_at =
        std::max(ready_at, moment_of(bodies_.tick)) + traffic_.duration(index, motive, kUnitCost);
    turn = {};
    return;
  }
  turn.state = State::going;
  turn.is_due = true;
  turn.may_push = is_pressing(movement) && bodies_.driver[index] == Driver::brain;
  turn.has_waited = jostle.waited > 0;
}

void Tiles::begin_step(std::size_t index, const Motive& motive) {
  Stride& stride = bodies_.stride[index];
  const CellExit exit = traffic_.choices[index].front();
  const StepCosts& cheapest = bodies_.grid->cheapest_steps();
  const Leg leg =
      exit < kByLink && bodies_.movers.is_even(bodies_.mover[index])
          ? Leg{bodies_.cell[index],
                bodies_.grid->is_diagonal(exit) ? cheapest.diagonal : cheapest.straight, exit}
          : leg_by(bodies_.ground(index), stride.from, exit);
  const Moment duration = traffic_.duration(index, motive, leg.cost);
  Moment& ready_at = bodies_.ready_at[index];
  ready_at = std::max(ready_at, moment_of(bodies_.tick)) + duration;

  // Clients should not slide an entity across the map when it takes a link to a far cell.
  const auto direction = leg.direction == kByLink
                             ? bodies_.grid->topology().direction_to(stride.from, leg.to)
                             : leg.direction;
  stride.ends = direction ? ready_at >> kMomentBits : 0;
  stride.pace = direction ? static_cast<float>(moment_of(1)) / static_cast<float>(duration) : 0;
  if (direction) {
    const Cell step = kLatticeSteps[*direction];
    bodies_.facing[index] = {static_cast<double>(step.x), static_cast<double>(step.y)};
  }
  News& news = bodies_.news[index];
  news.moved = true;
  news.move_ticks = direction ? static_cast<std::uint32_t>(stride.ends - bodies_.tick) : 0;
}

void Tiles::settle(std::size_t index, const Motive& motive) {
  const State state = traffic_.turns[index].state;
  Jostle& jostle = traffic_.jostles[index];
  Headway& headway = bodies_.headway[index];
  if (state != State::going) {
    jostle.wishes = {};
    begin_step(index, motive);
    guidance_.note_move(index, motive, bodies_.stride[index].from);
  }
  const Movement movement = motive.intent.movement;
  const bool is_dozing = bodies_.hindrance[index].dozing;
  if (!is_dozing && (movement == Movement::idle || !is_pressing(movement))) return;

  const bool has_arrived = headway.progress == Progress::arrived;
  if (state == State::stepped && jostle.detour >= 64 && !has_arrived) {
    jostle.detour >>= 3U;
    return;
  }
  jostle.detour = 0;
  if (state == State::stepped && jostle.setback > 0 && !has_arrived) {
    --jostle.setback;
  } else if (state == State::stepped || has_arrived) {
    jostle.waited = jostle.setback = 0;
    jostle.wishes = {};
    headway.stuck = false;
  } else {
    if (state == State::pushed && jostle.setback < UINT16_MAX) ++jostle.setback;
    if (jostle.waited < UINT16_MAX) ++jostle.waited;
    if (jostle.waited >= bodies_.settings.tick_rate && !headway.stuck) {
      headway.stuck = bodies_.news[index].stuck = true;
    }
    if (state == State::going && jostle.setback == 0 && !is_dozing && movement != Movement::dodge) {
      note_wishes(jostle, traffic_.choices[index]);
    }
  }
}

std::uint64_t Tiles::hash_of(std::size_t index) const {
  const Jostle jostle = bodies_.hindrance[index].quiet ? Jostle() : traffic_.jostles[index];
  Digest digest;
  digest.add((std::uint64_t{jostle.claim} << 32U) | (std::uint64_t{jostle.waited} << 16U) |
             jostle.setback);
  if (!jostle.wishes.empty())
    digest.add((jostle.wishes.bits * std::uint64_t{8}) + jostle.first_wish);
  if (jostle.detour != 0) digest.add(jostle.detour).add(jostle.detour_goal);
  return digest.value();
}

}  // namespace prowl
