// A tick for the bodies that are due, and the hash that follows them.
#include "path/prefetch.h"
#include "sim/motion/parts.h"
#include "sim/state/state_hasher.h"

namespace prowl {
namespace {

/// A mover's id depends on which movers came and went, and changes no decision. So the hash has the
/// mover itself in its place.
struct BodyHasher : RowHasher {
  BodyHasher(const Bodies& bodies, std::size_t index)
      : RowHasher(index), mover(bodies.movers.hash(bodies.mover[index])) {}

  using RowHasher::operator();
  void operator()(std::string_view /*name*/, const std::vector<Movers::Id>& /*ids*/) {
    add(&mover);
  }

  std::uint64_t mover;
};

template <class T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from.clear();
}

}  // namespace

[[gnu::flatten]] std::uint64_t Motion::Parts::hash_of_body(std::size_t index) const {
  BodyHasher hasher(bodies, index);
  describe_rows(hasher);
  return hasher.value();
}

std::uint64_t Motion::Parts::hash_with(std::uint64_t of_bodies) const {
  const Movers& movers = bodies.movers;
  std::uint64_t of_movers = 0;
  for (std::size_t i = 0; i < movers.count(); ++i) {
    const auto id = static_cast<Movers::Id>(i);
    if (movers.has_users(id))
      of_movers += scramble(StateHasher(movers.hash(id)).add(movers.schedule(id)).value());
  }
  StateHasher hasher(of_bodies);
  SharedNavigation shared = navigator.shared();
  for (FlowFields::Saved& flow : shared.flow_fields)
    hasher.add(movers.hash(std::exchange(flow.plan.mover, 0)));
  for (const MapChange& change : bodies.changes.all()) hasher.add(change);
  if (tiles) hasher.add(tiles->planned_steps());
  hasher.add(rerouting.known()).add(of_movers).add(bodies.last_revision).add(shared);
  return hasher.add(MessageHasher().add(dodging.hazards().live()).value()).value();
}

std::uint64_t Motion::running_hash() const {
  return parts_->hash_with(parts_->running_hash.value());
}

std::uint64_t Motion::hash(ParallelFor& parallel) const {
  const auto hash_of = [&](std::size_t index) { return parts_->hash_of_body(index); };
  return parts_->hash_with(RunningHash::from_scratch(parallel, parts_->bodies.count(), hash_of));
}

void Motion::begin_tick(Tick tick, ParallelFor& parallel) {
  Parts& parts = *parts_;
  parts.bodies.begin_tick(tick);
  parts.dodging.begin_tick(parallel, [&parts](std::size_t i) {
    return parts.continuous ? parts.continuous->dodger(i) : parts.dodging.on_tiles(i);
  });
}

void Motion::renew(std::size_t index) {
  parts_->bodies.set_cell(index, parts_->bodies.cell[index]);
}

void Motion::wake(std::size_t index) { parts_->bodies.agenda.wake(index); }

template <class Kind>
void Motion::Parts::finish_moves(Kind& kind, std::span<const MoveRequest> requests,
                                 ParallelFor& parallel) {
  const auto prefetch = [&](std::size_t i) {
    prefetch_all_of(requests[i]);
    for_each_column(bodies, [i](const auto& column) {
      if (!column.empty()) prefetch_all_of(column[i]);
    });
    prefetch_memory(&bodies.id[i]);
    prefetch_memory(running_hash.address_of(i));
    navigator.prefetch(i);
    kind.prefetch(i);
  };
  bodies.agenda.for_each_batch(parallel, [&](std::size_t batch) {
    bodies.agenda.for_each_due(batch, prefetch, [&](std::size_t i) {
      const Tick next = kind.finish_move(i, requests[i]);
      resting.note_outcome(i, requests[i]);
      bodies.agenda.set_alarm(i, navigator.is_restless(i, requests[i]) ? bodies.tick + 1 : next);
      bodies.publish(i, frame_parts[batch]);
      running_hash.set(i, hash_of_body(i));
    });
  });
}

void Motion::move(std::span<MoveRequest> requests, ParallelFor& parallel) {
  Parts& parts = *parts_;
  parts.frame_parts.resize(batches_in(parts.bodies.count()));
  parts.bodies.begin_move(parallel);
  parts.resting.begin_move(requests,
                           parts.tiles ? parts.tiles->body_map() : parts.continuous->body_map());
  parts.rerouting.begin_move();
  parts.navigator.begin_move();
  if (parts.tiles) {
    parts.tiles->begin_move(requests, parallel);
    parts.finish_moves(*parts.tiles, requests, parallel);
  } else {
    parts.continuous->begin_move(requests, parallel);
    parts.finish_moves(*parts.continuous, requests, parallel);
    parts.continuous->end_move();
  }
  parts.resting.end_move(requests);
  parts.bodies.end_move();
}

void Motion::publish(Frame& frame) {
  for (const std::size_t batch : parts_->bodies.agenda.busy_batches()) {
    FramePart& part = parts_->frame_parts[batch];
    move_all(part.moves, frame.moves);
    move_all(part.stopped, frame.stopped);
    move_all(part.events, frame.events);
  }
}

}  // namespace prowl
