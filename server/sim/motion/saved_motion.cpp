// Saving bodies, and listing the state of one.
#include "sim/motion/saved_motion.h"

#include "sim/motion/parts.h"
#include "sim/state/state_lister.h"

namespace prowl {

SavedMotion Motion::save() const {
  const Parts& parts = *parts_;
  const Bodies& bodies = parts.bodies;
  SavedMotion saved{.bodies = {bodies, parts.navigator.move_goals()},
                    .navigation = parts.navigator.shared(),
                    .obstacles = parts.rerouting.known(),
                    .hazards = parts.dodging.hazards().live(),
                    .changes = {bodies.changes.all().begin(), bodies.changes.all().end()},
                    .last_revision = bodies.last_revision};
  for (std::size_t id = 0; id < bodies.movers.count(); ++id) {
    saved.movers.push_back(bodies.movers.mover(static_cast<Movers::Id>(id)));
    saved.layers.push_back(bodies.movers.schedule(static_cast<Movers::Id>(id)));
  }
  if (parts.tiles) saved.bodies.blocked = parts.tiles->blocked_states();
  if (parts.tiles) saved.planned_steps = parts.tiles->planned_steps();
  if (parts.continuous) saved.round_bodies = parts.continuous->round_bodies();
  saved.dodge_states = parts.dodging.save();
  for (std::uint32_t i = 0; i < bodies.count(); ++i) {
    if (const auto* corridor = parts.navigator.corridor(i))
      saved.corridors.push_back({i, *corridor});
    if (const auto* state = parts.navigator.cornered(i)) saved.cornering.push_back({i, *state});
  }
  return saved;
}

BodySpec Motion::spec_of(std::size_t index) const {
  const Bodies& bodies = parts_->bodies;
  BodySpec spec{bodies.id[index], bodies.driver[index], bodies.cell[index]};
  spec.mover = mover(index);
  if (!parts_->continuous) return spec;
  const RoundBody& round_body = parts_->continuous->round_bodies()[index];
  spec.position = position(index);
  spec.radius = round_body.radius;
  if (round_body.turn > 0) {
    const double degrees = round_body.turn / std::numbers::pi * 180 * bodies.settings.tick_rate;
    spec.turn_rate = std::clamp(degrees, kMinTurnRate, kMaxTurnRate);
  }
  return spec;
}

void Motion::list_state(StateLister& lister) const { parts_->describe_rows(lister); }

}  // namespace prowl
