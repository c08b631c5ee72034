// Saving and hashing bodies, and listing the state of one.
#include "sim/motion/saved_motion.h"

#include "sim/motion/parts.h"
#include "sim/state/state_hasher.h"
#include "sim/state/state_lister.h"

namespace prowl {
namespace {

/// A mover's id depends on which movers came and went, and changes no decision. So the hash has the
/// mover itself in its place.
struct BodyHashes {
  RowHashes& rows;
  std::span<const std::uint64_t> movers;

  void operator()(std::string_view name, const auto& column, auto... range) {
    rows(name, column, range...);
  }
  void operator()(std::string_view /*name*/, const std::vector<Movers::Id>& ids) {
    rows.for_each([&](std::size_t i, std::uint64_t& hash) {
      hash = Digest(hash).add(movers[ids[i]]).value();
    });
  }
  void sparse(std::string_view name, auto find) { rows.sparse(name, find); }
};

}  // namespace

SavedMotion Motion::save() const {
  const Parts& parts = *parts_;
  const Bodies& bodies = parts.bodies;
  SavedMotion saved{.bodies = {bodies, parts.navigator.move_goals()},
                    .navigation = parts.navigator.shared(),
                    .hazards = parts.dodging.hazards().live(),
                    .changes = {bodies.changes.all().begin(), bodies.changes.all().end()},
                    .last_revision = bodies.last_revision};
  for (std::size_t id = 0; id < bodies.movers.count(); ++id) {
    saved.movers.push_back(bodies.movers.mover(static_cast<Movers::Id>(id)));
    saved.layers.push_back(bodies.movers.schedule(static_cast<Movers::Id>(id)));
  }
  if (parts.tiles) saved.bodies.blocked = parts.tiles->blocked_states();
  if (parts.continuous) saved.round_bodies = parts.continuous->round_bodies();
  if (parts.dodging.was_active()) saved.dodge_states = parts.dodging.states();
  for (std::uint32_t i = 0; i < bodies.count(); ++i) {
    if (const auto* corridor = parts.navigator.corridor(i))
      saved.corridors.push_back({i, *corridor});
    if (const auto* state = parts.navigator.cornered(i)) saved.cornering.push_back({i, *state});
  }
  return saved;
}

std::uint64_t Motion::hash(ParallelFor& parallel) const {
  const Parts& parts = *parts_;
  const Bodies& bodies = parts.bodies;
  std::array<std::uint64_t, kMaxMovers> movers;
  for (std::size_t i = 0; i < bodies.movers.count(); ++i) {
    const auto id = static_cast<Movers::Id>(i);
    movers[id] = StateHasher(MessageHasher().add(bodies.movers.mover(id)).value())
                     .add(bodies.movers.schedule(id))
                     .value();
  }
  StateHasher hasher(hash_rows(parallel, bodies.count(), [&](RowHashes& rows) {
    BodyHashes hashes{rows, movers};
    parts.describe_rows(hashes);
  }));
  SharedNavigation shared = parts.navigator.shared();
  for (FlowFields::Saved& flow : shared.flow_fields)
    hasher.add(movers[std::exchange(flow.plan.mover, 0)]);
  for (const MapChange& change : bodies.changes.all()) hasher.add(change);
  hasher.add(bodies.last_revision).add(shared);
  return hasher.add(MessageHasher().add(parts.dodging.hazards().live()).value()).value();
}

void Motion::list_state(StateLister& lister) const { parts_->describe_rows(lister); }

}  // namespace prowl
