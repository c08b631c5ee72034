#include "sim/state/bodies.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace prowl {
namespace {

template <class Visit>
void for_each_array(Bodies& bodies, Visit visit) {
  const auto each = [&](auto&... arrays) { (visit(arrays), ...); };
  each(bodies.id, bodies.driver, bodies.mover, bodies.cell, bodies.facing, bodies.ready_at,
       bodies.last_move, bodies.effects, bodies.move_flags, bodies.random, bodies.move_status,
       bodies.dirty);
  if (bodies.settings.continuous) visit(bodies.position);
}

// A grid that lacks the heading has a direction next to it.
Vec2 facing_of(const Topology& topology, Heading heading) {
  const auto beside = static_cast<Heading>(turned(static_cast<Direction>(heading), 1));
  const auto direction = topology.direction_of(heading);
  const Cell step = kLatticeSteps[direction ? *direction : *topology.direction_of(beside)];
  return {static_cast<double>(step.x), static_cast<double>(step.y)};
}

}  // namespace

void Bodies::add(const BodySpec& spec, Movers::Id kind, Cell where, Vec2 at) {
  constexpr std::uint64_t kOwnStream = 0x6d6f'7469'6f6eU;  // apart from its brain's
  for_each_array(*this, [](auto& array) { array.emplace_back(); });
  id.back() = spec.id;
  driver.back() = spec.driver;
  mover.back() = kind;
  cell.back() = where;
  if (settings.continuous) position.back() = at;
  facing.back() = facing_of(grid->topology(), spec.facing);
  random.back() = Random(settings.seed ^ kOwnStream, number(spec.id));
  dirty.back().added = true;
}

void Bodies::remove(std::size_t i) {
  movers.release(mover[i]);
  for_each_array(*this, [i](auto& array) { swap_out(array, i); });
}

void Bodies::displace(std::size_t i, Cell where, Vec2 at) {
  cell[i] = where;
  if (settings.continuous) position[i] = at;
  last_move[i] = {};
  ready_at[i] = moment_of(tick + 2);
  dirty[i].moved = dirty[i].displaced = true;
  dirty[i].move_ticks = 0;
}

void Bodies::begin_tick(Tick next) {
  tick = next;
  movers.begin_tick(*grid, tick);
  if (changes.eases_since(last_revision)) {
    for (MoveStatus& way : move_status) way.hopeless.reset();
  }
  for (std::size_t i = 0; i < count(); ++i) {
    if (!move_flags[i].pending) continue;
    const bool stunned = move_status[i].stunned = tick <= effects[i].stunned_until;
    const bool held = stunned || tick <= effects[i].rooted_until;
    const bool slowed = tick <= effects[i].slowed_until;
    move_flags[i] = {.held = held, .slowed = slowed, .pending = held || slowed};
    if (!move_flags[i].pending) effects[i] = {};
  }
}

void Bodies::publish(Frame& frame) {
  for (std::size_t i = 0; i < count(); ++i) {
    const BodyDirtyFlags latest = std::exchange(dirty[i], {});
    if (latest.moved && !latest.added) {
      frame.moves.push_back({id[i], cell[i], latest.move_ticks,
                             settings.continuous ? offset_of(position[i], cell[i]) : Offset{}});
    }
    if (!latest.moved && (latest.stopped || last_move[i].ends == tick))
      frame.stopped.push_back(id[i]);
    if (latest.displaced) frame.events.push_back({id[i], EventKind::displaced, cell[i]});
    if (latest.stuck) frame.events.push_back({id[i], EventKind::stuck, cell[i]});
    if (latest.cornered) frame.events.push_back({id[i], EventKind::cornered, cell[i]});
  }
}

std::uint64_t Bodies::hash_of(std::size_t i) const {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  const MoveStatus& way = move_status[i];
  Digest digest;
  digest.add(number(id[i])).add(cell[i]).add(ready_at[i]).add(random[i].state());
  digest.add(bits(facing[i].x)).add(bits(facing[i].y));
  digest.add(last_move[i].from)
      .add(last_move[i].began)
      .add(last_move[i].ends)
      .add(bits(last_move[i].pace));
  digest.add((static_cast<unsigned>(way.progress) * 4) + (way.stuck ? 2 : 0) +
             (way.cornered ? 1 : 0));
  if (way.hopeless) digest.add(*way.hopeless);
  if (settings.continuous) digest.add(bits(position[i].x)).add(bits(position[i].y));
  if (move_flags[i].pending) {
    const auto& [stunned, rooted, slowed, factor] = effects[i];
    digest.add(stunned).add(rooted).add(slowed).add(bits(factor));
  }
  return digest.value();
}

}  // namespace prowl
