#include "runtime/world_state.h"

#include "sim/snapshot.h"

namespace prowl {

void WorldState::set(const SetTimer& timer) {
  if (clock != Clock::real_time) return;
  paused = timer.paused.value_or(paused);
  time_scale = timer.time_scale.value_or(time_scale);
}

SavedWorld WorldState::save() const {
  return {std::make_shared<Snapshot>(world.snapshot()),
          clock,
          paused,
          {requests.receipts().begin(), requests.receipts().end()},
          step,
          step_frame,
          time_scale};
}

}  // namespace prowl
