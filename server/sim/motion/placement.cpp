#include "sim/motion/placement.h"

#include <deque>
#include <set>
#include <utility>

#include "base/enums.h"
#include "base/text.h"
#include "path/steering.h"
#include "sim/navigation/local_steps.h"
#include "sim/spatial/plane.h"

namespace prowl {
namespace {

constexpr std::size_t kMaxRefugeCells = 4'096;

Status check_standing_room(const MoverGrid& ground, Cell cell, bool may_be_buried) {
  const Grid& grid = ground.grid();
  PROWL_TRY(check_inside(grid.bounds(), cell));
  const auto is_off_map = [&](Cell part) { return !grid.bounds_at(cell).contains(part); };
  if (ground.fits(cell) || (may_be_buried && !ground.any_body_cell(cell, is_off_map))) return {};
  if (ground.any_body_cell(cell, [&](Cell part) { return part != cell; })) {
    return failure(Code::failed_precondition, "a mover of this size does not fit at {}",
                   grid.levels().own(cell));
  }
  return failure(Code::failed_precondition, "{} is blocked by {}", grid.levels().own(cell),
                 quote(grid.terrain(cell).name));
}

}  // namespace

Status check_on_map(const Rect& bounds, Vec2 point) {
  const Cell end = bounds.last() + Cell{1, 1};
  if (point.x >= bounds.origin.x && point.x < end.x && point.y >= bounds.origin.y &&
      point.y < end.y) {
    return {};
  }
  return invalid("({},{}) is off the map, which spans from {} up to {}", point.x, point.y,
                 bounds.origin, end);
}

Result<Spot> find_spot(const MoverGrid& ground, Cell cell, const std::optional<Vec2>& position,
                       bool may_be_buried) {
  if (position) {
    PROWL_TRY(check_on_map(ground.grid().bounds(), *position).at("position"));
    cell = cell_under(*position);
  }
  PROWL_TRY(check_standing_room(ground, cell, may_be_buried).at(position ? "position" : "cell"));
  return Spot{cell, position.value_or(middle_of(cell))};
}

std::optional<Cell> nearest_refuge(const MoverGrid& before, const MoverGrid& after, Cell from,
                                   const HasRoom& has_room) {
  const Grid& grid = before.grid();
  std::set<Cell> seen = {from};
  for (std::deque<Cell> pending = {from}; !pending.empty(); pending.pop_front()) {
    const Cell cell = pending.front();
    if (after.fits(cell) && has_room(cell)) return cell;
    if (seen.size() > kMaxRefugeCells) continue;
    const Directions moves = before.moves(cell);
    for (const Directions kind : {grid.topology().edges(), grid.topology().corners()}) {
      for (const Direction direction : kind) {
        const Cell next = grid.neighbor(cell, direction);
        if (moves.has(direction) && seen.insert(next).second) pending.push_back(next);
      }
    }
  }
  return std::nullopt;
}

std::optional<Cell> nearest_room(const MoverGrid& ground, Cell from, const HasRoom& has_room) {
  const Grid& grid = ground.grid();
  std::optional<Cell> best;
  int least = INT32_MAX;
  grid.bounds_at(from).for_each([&](Cell cell) {
    const int steps = grid.steps_between(from, cell);
    if (steps >= least || !ground.fits(cell) || !has_room(cell)) return;
    best = cell;
    least = steps;
  });
  return best;
}

// A blow from its own cell sends it backward.
Cell knocked_to(const Bodies& bodies, std::size_t index, const KnockBack& knock_back,
                const HasRoom& has_room) {
  const Grid& grid = *bodies.grid;
  const Topology& topology = grid.topology();
  const Cell start = bodies.cell[index];
  const Cell away = start == knock_back.from
                        ? kLatticeSteps[opposite(nearest_direction(bodies.facing[index]))]
                        : topology.delta(knock_back.from, start);
  const int steps = static_cast<int>(std::lround(knock_back.distance));
  const Cell end =
      topology.from_lattice(topology.to_lattice(start) + Cell{away.x * steps, away.y * steps});
  Cell cell = start;
  for (int step = 0; step < steps; ++step) {
    const Choices next = step_on_line(bodies.ground(index), cell, start, end);
    if (next.empty() || !has_room(grid.neighbor(cell, next.front()))) break;
    cell = grid.neighbor(cell, next.front());
  }
  return cell;
}

Error taken(const Grid& grid, Cell cell) {
  return failure(Code::failed_precondition, "cell: {} is taken by another entity",
                 grid.levels().own(cell));
}

Status check_npc(const Bodies& bodies, std::size_t index) {
  if (bodies.driver[index] == Driver::brain) return {};
  return failure(Code::failed_precondition, "id: {} is a player; report its moves with move_player",
                 number(bodies.id[index]));
}

Status check_knock_back(const Grid& grid, Cell cell, const KnockBack& knock_back) {
  PROWL_TRY(check_inside(grid.bounds(), knock_back.from).at("from"));
  if (!grid.levels().are_on_one(cell, knock_back.from)) {
    return failure(Code::failed_precondition, "from: {} is on another level",
                   grid.levels().own(knock_back.from));
  }
  PROWL_TRY(check_range(knock_back.distance, 0, kMaxKnockBack).at("distance"));
  return check_range(knock_back.stun_ticks, 0, kMaxEffectTicks).at("stun_ticks");
}

Status check_affliction(const Afflict& afflict) {
  if (!is_enumerator(afflict.effect)) {
    return invalid("effect: {} is not stun, root or slow", static_cast<int>(afflict.effect));
  }
  PROWL_TRY(check_range(afflict.ticks, 0, kMaxEffectTicks).at("ticks"));
  if (afflict.effect != Effect::slow || afflict.ticks == 0) return {};
  return check_range(afflict.speed_factor, kMinSlowFactor, 1).at("speed_factor");
}

Status check_veto(const Bodies& bodies, std::size_t index, const Veto& veto) {
  const Tick began = bodies.last_move[index].began;
  if (began == 0) {
    return failure(Code::failed_precondition, "tick: {} has no move of tick {} to take back",
                   number(bodies.id[index]), veto.tick);
  }
  if (began == veto.tick) return {};
  return failure(Code::failed_precondition, "tick: the latest move of {} is of tick {}, not {}",
                 number(bodies.id[index]), began, veto.tick);
}

void afflict_body(Bodies& bodies, std::size_t index, const Afflict& afflict) {
  Effects& effects = bodies.effects[index];
  const Tick until = bodies.tick + afflict.ticks;
  switch (afflict.effect) {
    case Effect::stun: effects.stunned_until = until; break;
    case Effect::root: effects.rooted_until = until; break;
    case Effect::slow:
      effects.slowed_until = until;
      effects.slow_factor = afflict.ticks == 0 ? 1 : afflict.speed_factor;
  }
  bodies.move_flags[index].pending = true;
  bodies.afflicted.add(index);
}

void report_move(Bodies& bodies, std::size_t index, const Spot& spot, std::uint32_t ticks) {
  const Cell delta = bodies.grid->topology().delta(bodies.cell[index], spot.cell);
  Vec2 way{static_cast<double>(delta.x), static_cast<double>(delta.y)};
  if (bodies.settings.continuous) {
    const Vec2 from = std::exchange(bodies.position[index], spot.position);
    way = {spot.position.x - from.x, spot.position.y - from.y};
  }
  const double length = std::max(std::abs(way.x), std::abs(way.y));
  bodies.facing[index] = {way.x / length, way.y / length};

  LastMove& last_move = bodies.last_move[index];
  const Tick next = bodies.tick + 1;
  const Tick taken = ticks > 0 ? ticks : std::max<Tick>(next - last_move.began, 1);
  last_move = {bodies.cell[index], next, ticks > 0 ? next + ticks : 0,
               static_cast<float>(length / static_cast<double>(taken))};
  bodies.ready_at[index] = moment_of(next + 1);
  bodies.dirty[index].moved = true;
  bodies.dirty[index].move_ticks = ticks;
}

}  // namespace prowl
