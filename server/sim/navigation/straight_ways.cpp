#include "sim/navigation/straight_ways.h"

#include <algorithm>
#include <array>
#include <bit>

#include "grid/distance.h"
#include "grid/sight.h"
#include "sim/navigation/path_corridor.h"

namespace prowl {
namespace {

/// A small number for each direction, which the processor works on all at once.
using ByDirection [[gnu::vector_size(16)]] = std::int16_t;

constexpr ByDirection kAcross = {1, 1, 0, -1, -1, -1, 0, 1};
constexpr ByDirection kDown = {0, 1, 1, 1, 0, -1, -1, -1};

ByDirection everywhere(int value) { return ByDirection{} + static_cast<std::int16_t>(value); }
ByDirection greater_each(ByDirection a, ByDirection b) { return a > b ? a : b; }
ByDirection lesser_of(ByDirection a, ByDirection b) { return a < b ? a : b; }

/// The threats as one body finds them, on the lattice and from its own cell. Lengths are levels,
/// as in a flee field, and take no account of walls.
class ThreatOffsets {
 public:
  ThreatOffsets(const Grid& grid, const FieldKey& key, Cell from) : count_(key.count) {
    if (grid.topology().shape() == Shape::hex) {
      skew_ = everywhere(-1);
    } else if (grid.diagonals().rule == DiagonalRule::never) {
      aside_ = everywhere(kStride);
    } else {
      aside_ = everywhere(static_cast<int>(LevelScale()(grid.step_lengths().diagonal) - kStride));
    }
    for (int i = 0; i < count_; ++i) {
      const Cell offset = grid.topology().delta(from, key.cells[i]);
      x_[i] = everywhere(offset.x);
      y_[i] = everywhere(offset.y);
    }
  }

  ByDirection length_of(ByDirection x, ByDirection y) const {
    const ByDirection across = greater_each(x, -x);
    const ByDirection down = greater_each(y, -y);
    const ByDirection slant = greater_each(x + y, -x - y) & skew_;
    return (greater_each(greater_each(across, down), slant) * everywhere(kStride)) +
           (lesser_of(across, down) * aside_);
  }

  int length_of(Cell way) const { return length_of(everywhere(way.x), everywhere(way.y))[0]; }

  /// The place in the key of the nearest, and the length to it.
  std::pair<int, int> nearest() const {
    std::pair best(0, INT32_MAX);
    for (int i = 0; i < count_; ++i) {
      if (const int length = length_of(x_[i], y_[i])[0]; length < best.second) best = {i, length};
    }
    return best;
  }

  /// To the nearest, from these points.
  ByDirection length_from(ByDirection x, ByDirection y) const {
    ByDirection least = length_of(x_[0] - x, y_[0] - y);
    for (int i = 1; i < count_; ++i) least = lesser_of(least, length_of(x_[i] - x, y_[i] - y));
    return least;
  }

 private:
  std::array<ByDirection, 4> x_;
  std::array<ByDirection, 4> y_;
  ByDirection aside_{};  // what a diagonal step adds to a straight one
  ByDirection skew_{};   // all ones on hexagons
  int count_;
};

/// A straight run in each direction. It ends once it is well clear, or has come too near.
struct Runs {
  ByDirection steps{};
  ByDirection unsafe_steps{};
  ByDirection length{};  ///< From its end to the nearest threat.

  Runs(const ThreatOffsets& threats, int berth, int safe, int clear) {
    const auto has_any = [](ByDirection flags) {
      const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(flags);
      return (halves[0] | halves[1]) != 0;
    };
    for (ByDirection goes = everywhere(-1); has_any(goes);) {
      steps -= goes;
      length = threats.length_from(kAcross * steps, kDown * steps);
      unsafe_steps = length < everywhere(safe) ? steps : unsafe_steps;
      goes = (length >= everywhere(berth)) & (length < everywhere(clear));
    }
  }
};

Direction plainest_step(const Grid& grid, Cell rest) {
  const Direction direction = direction_of(rest);
  if (grid.directions().has(direction)) return direction;
  return direction_of(std::abs(rest.x) >= std::abs(rest.y) ? Cell{rest.x, 0} : Cell{0, rest.y});
}

/// Whether the plainest way is open, and `accepts(cell)` each of its cells.
template <class Accepts>
bool follow_plainest_way(const MoverGrid& ground, Cell from, Cell to, Accepts accepts) {
  const Grid& grid = ground.grid();
  while (from != to) {
    const Direction direction = plainest_step(grid, grid.topology().delta(from, to));
    if (!ground.moves(from).has(direction)) return false;
    from = grid.neighbor(from, direction);
    if (!accepts(from)) return false;
  }
  return true;
}

bool is_plainest_way_open(const MoverGrid& ground, Cell from, Cell to) {
  return (ground.moves_like_feet() && is_open_between(ground.grid(), from, to)) ||
         follow_plainest_way(ground, from, to, [](Cell) { return true; });
}

/// Gives `ahead` and the steps up to a right angle from it for which `is_gain(step)`, first on the
/// side that `toward` lies on.
template <class IsGain>
Choices fan_out(Directions legal, Direction ahead, Cell toward, IsGain is_gain) {
  Choices choices;
  if (legal.has(ahead)) choices.add(ahead);
  const Cell step = kLatticeSteps[ahead];
  const int side = (step.x * toward.y) - (step.y * toward.x) < 0 ? -1 : 1;
  for (const int turn : {side, -side, 2 * side, -2 * side}) {
    const Direction direction = turned(ahead, turn);
    if (legal.has(direction) && is_gain(kLatticeSteps[direction])) choices.add(direction);
  }
  return choices;
}

/// Whether it may be safe at once somewhere that its threats cannot follow, or there is a link
/// close by.
bool has_other_ways(const Bodies& bodies, const FieldKey& key, Cell from) {
  if (key.mover != key.other_mover && !bodies.movers.mover(key.mover).terrains.empty()) return true;
  const Grid& grid = *bodies.grid;
  return !grid.link_steps().empty() &&
         grid.has_link_end_in(box_around(grid.topology(), Rect{from}, 1 + (key.steps / 2)));
}

/// Whether a run ends outside any corridor, which might be a dead end.
bool is_in_the_wide(const MoverGrid& ground, Cell end, Direction ahead) {
  constexpr int kWiderThanCorridor = 5;
  const auto is_open_aside = [&](int side) {
    const Direction square = turned(ahead, 2 * side);
    return is_open_run(ground, end,
                       ground.grid().directions().has(square) ? square : turned(ahead, side),
                       kWiderThanCorridor);
  };
  return is_open_aside(1) || is_open_aside(-1);
}

}  // namespace

Cell cell_after(const Topology& topology, Cell from, Direction direction, int steps) {
  const Cell step = kLatticeSteps[direction];
  return topology.from_lattice(topology.to_lattice(from) + Cell{step.x * steps, step.y * steps});
}

bool is_open_run(const MoverGrid& ground, Cell from, Direction direction, int steps) {
  const Cell end = cell_after(ground.grid().topology(), from, direction, steps);
  return ground.grid().bounds().contains(end) && is_plainest_way_open(ground, from, end);
}

std::optional<Cell> find_bolt(const Bodies& bodies, const FieldKey& key, Cell from) {
  if (has_other_ways(bodies, key, from)) return std::nullopt;
  const Grid& grid = *bodies.grid;
  const MoverGrid& ground = bodies.movers.ground(key.mover);
  const ThreatOffsets threats(grid, key, from);
  const auto safe = static_cast<int>(key.steps * kStride);
  const auto clear = static_cast<int>(FleeField::horizon_for(key.steps) * kStride);
  const auto [place, now] = threats.nearest();
  if (now >= safe) return from;
  const Cell nearest = key.cells[place];
  const MoverGrid& threat_ground = bodies.movers.ground(key.other_mover);
  const bool is_on_feet = bodies.movers.mover(key.other_mover).terrains.empty();
  const auto can_come = [&](Cell threat) {
    return threats.length_of(grid.topology().delta(threat, from)) < safe &&
           ((is_on_feet && is_over_open_ground(grid, threat, from)) ||
            is_plainest_way_open(threat_ground, threat, from));
  };
  if (std::ranges::none_of(std::span(key.cells).first(key.count), can_come)) return std::nullopt;

  // Among several threats, it may have to pass between two.
  const int berth = key.count == 1 ? now : std::min(now, safe / 3);
  const Runs runs(threats, berth, safe, clear);

  // The run that leads most directly away from the nearest threat comes first. From a lone one no
  // other will do, since to cross its path loses ground.
  constexpr std::int64_t kNone = -1;
  const Cell away = grid.topology().delta(nearest, from);
  std::array<std::int64_t, kLatticeSteps.size()> spreads;
  spreads.fill(kNone);
  for (const Direction d : grid.directions()) {
    spreads[d] = squared_length(grid.topology(), away + kLatticeSteps[d]);
  }
  for (auto best = std::ranges::max_element(spreads); *best != kNone;
       best = std::ranges::max_element(spreads)) {
    const auto d = static_cast<Direction>(best - spreads.begin());
    const int to_safety = runs.unsafe_steps[d] + 1;
    const int steps = key.count == 1 ? runs.steps[d] : to_safety;
    if (runs.length[d] >= clear && is_open_run(ground, from, d, steps) &&
        (key.count > 1 || is_in_the_wide(ground, cell_after(grid.topology(), from, d, steps), d)))
      return cell_after(grid.topology(), from, d, to_safety);
    if (key.count == 1) break;
    *best = kNone;
  }
  return std::nullopt;
}

Choices step_on_bolt(const MoverGrid& ground, Cell from, Cell refuge, Cell threat) {
  const Topology& topology = ground.grid().topology();
  if (from == refuge) return {};
  const Cell away = topology.delta(threat, from);
  return fan_out(ground.moves(from), direction_of(topology.delta(from, refuge)), away,
                 [&](Cell step) {
                   return squared_length(topology, away + step) > squared_length(topology, away);
                 });
}

bool is_straight_way_best(const MoverGrid& ground, Cell from, Cell to) {
  if (may_have_short_cut(ground, from, to)) return false;
  const CostFloor& floor = ground.layer()->cost_floor();
  if (floor.is_even()) return is_plainest_way_open(ground, from, to);
  return follow_plainest_way(ground, from, to, [&](Cell cell) {
    return ground.step_costs(cell).straight <= floor.usual().straight;
  });
}

Choices step_straight(const MoverGrid& ground, Cell from, Cell to) {
  const Grid& grid = ground.grid();
  if (from == to) return {};
  const Cell rest = grid.topology().delta(from, to);
  const auto length_of = [&](Cell way) { return cost_to_range(grid, way, 0, grid.step_lengths()); };
  return fan_out(ground.moves(from), plainest_step(grid, rest), rest,
                 [&, now = length_of(rest)](Cell step) { return length_of(rest - step) < now; });
}

}  // namespace prowl
