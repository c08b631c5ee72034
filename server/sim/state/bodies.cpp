#include "sim/state/bodies.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace prowl {
namespace {

template <class Visit>
void for_each_array(Bodies& bodies, Visit visit) {
  visit(bodies.id);
  visit(bodies.driver);
  for_each_column(bodies, [&](auto& column) {
    const bool is_position = static_cast<void*>(&column) == &bodies.position;
    if (bodies.settings.continuous || !is_position) visit(column);
  });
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
  movers.release(mover[i], grid, tick);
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
  movers.begin_tick(grid, tick);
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

}  // namespace prowl
