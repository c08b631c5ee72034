// All that `Motion` carries from tick to tick, as plain data.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/continuous/round_body.h"
#include "sim/crowds/rerouting.h"
#include "sim/hazards/dodging.h"
#include "sim/navigation/navigator.h"
#include "sim/tiles/joint_plans.h"

namespace prowl {

struct SavedBodies : BodyColumns {
  std::vector<MoveGoal> move_goal;
  std::vector<BlockedState> blocked;  ///< In a world of tiles.

  std::size_t size() const { return cell.size(); }

  static void describe(auto& self, auto& field) {
    BodyColumns::describe(self, field);
    field("move_goal", self.move_goal);
    field("blocked", self.blocked);
  }
};

struct SavedMotion {
  std::vector<Mover> movers;             ///< By id.
  std::vector<Movers::Schedule> layers;  ///< One for each mover, unless the snapshot is older.
  SavedBodies bodies;
  RoundBodies round_bodies;                       ///< One for each body, in a continuous world.
  std::vector<Dodging::DodgeState> dodge_states;  ///< One for each, unless all are as new.
  std::vector<OfEntity<PathCorridor>> corridors;
  std::vector<OfEntity<Cornering::State>> cornering;
  SharedNavigation navigation;
  std::vector<PlannedStep> planned_steps;
  std::vector<Rerouting::Known> obstacles;
  std::vector<Hazards::Live> hazards;
  std::vector<MapChange> changes;
  Revision last_revision = 0;

  // These follow from each body's entity, so they are filled in only to restore.
  std::vector<EntityId> ids;
  std::vector<Driver> drivers;
};

}  // namespace prowl
