#include "sim/state/bodies.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/state/facing.h"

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

constexpr unsigned kBriefUnknown = 1U << 6U;
constexpr unsigned kBriefHopeless = 1U << 7U;

std::uint8_t in_brief(const MoveStatus& status) {
  return static_cast<unsigned>(status.progress) | (unsigned{status.stuck} << 2U) |
         (unsigned{status.cornered} << 3U) | (unsigned{status.in_danger} << 4U) |
         (unsigned{status.stunned} << 5U) | (status.hopeless ? kBriefHopeless : 0);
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
  enrol();
}

void Bodies::set_facing(std::size_t i, Heading heading) {
  facing[i] = facing_of(grid->topology(), heading);
}

void Bodies::enrol() {
  const std::size_t i = published_status.size();
  published_status.push_back(in_brief(move_status[i]));
  agenda.add();
  nearby.add();
  constexpr std::array kGroups = {kNpcs, kPlayers, kPlayers, kSolidObjects, kPassableObjects};
  nearby.list(i, kGroups[static_cast<std::size_t>(driver[i])], cell[i]);
  for (IndexSet* set : {&news.moved, &news.crossed, &news.told}) set->append(true);
  afflicted.append(move_flags[i].pending);
  hopeless.append(move_status[i].hopeless.has_value());
  posted.append(post[i].needs_watching());
}

void Bodies::remove(std::size_t i) {
  movers.release(mover[i], grid, tick);
  for_each_array(*this, [i](auto& array) { swap_out(array, i); });
  swap_out(published_status, i);
  agenda.remove(i);
  nearby.remove(i);
  for (IndexSet* set : {&news.moved, &news.crossed, &news.told, &afflicted, &hopeless, &posted}) {
    set->swap_out(i);
  }
}

void Bodies::disturb(std::size_t i) {
  agenda.wake(i);
  news.told.add(i);
  published_status[i] = kBriefUnknown;
}

void Bodies::set_cell(std::size_t i, Cell where) {
  cell[i] = where;
  nearby.move(i, where);
  news.moved.add(i);
  news.crossed.add(i);
  disturb(i);
}

void Bodies::displace(std::size_t i, Vec2 at) {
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
    hopeless.for_each([&](std::size_t i) {
      move_status[i].hopeless.reset();
      disturb(i);
    });
  }
  afflicted.for_each([&](std::size_t i) {
    const bool stunned = move_status[i].stunned = tick <= effects[i].stunned_until;
    const bool held = stunned || tick <= effects[i].rooted_until;
    const bool slowed = tick <= effects[i].slowed_until;
    move_flags[i] = {.held = held, .slowed = slowed, .pending = held || slowed};
    if (!move_flags[i].pending) effects[i] = {};
    afflicted.set(i, move_flags[i].pending);
    disturb(i);
  });
}

void Bodies::begin_move(ParallelFor& parallel) {
  for (IndexSet* set : {&news.moved, &news.crossed, &news.told}) set->clear();
  agenda.open(tick, parallel, [](std::size_t) { return std::uint64_t{0}; });
}

void Bodies::end_move() {
  news.crossed.for_each([&](std::size_t i) { nearby.move(i, cell[i]); });
  last_revision = grid->revision();
}

void Bodies::publish(std::size_t i, FramePart& part) {
  const BodyDirtyFlags latest = std::exchange(dirty[i], {});
  if (latest.moved && !latest.added) {
    part.moves.push_back({id[i], cell[i], latest.move_ticks,
                          settings.continuous ? offset_of(position[i], cell[i]) : Offset{},
                          heading_of(grid->topology(), facing[i])});
  }
  if (!latest.moved && (latest.stopped || last_move[i].ends == tick)) part.stopped.push_back(id[i]);
  if (latest.displaced) part.events.push_back({id[i], EventKind::displaced, cell[i]});
  if (latest.stuck) part.events.push_back({id[i], EventKind::stuck, cell[i]});
  if (latest.cornered) part.events.push_back({id[i], EventKind::cornered, cell[i]});

  if (last_move[i].began == tick) {
    news.moved.set(i, last_move[i].from != cell[i]);
    news.crossed.set(i, !nearby.are_in_one_block(last_move[i].from, cell[i]));
  }
  const std::uint8_t status = in_brief(move_status[i]);
  if (std::exchange(published_status[i], status) != status || status >= kBriefHopeless) {
    news.told.add(i);
    hopeless.set(i, status >= kBriefHopeless);
  }
}

}  // namespace prowl
