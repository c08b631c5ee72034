#include "runtime/world_state.h"

#include <algorithm>

#include "sim/snapshot.h"

namespace prowl {

void WorldState::set(const SetTimer& timer) {
  if (clock != Clock::real_time) return;
  paused = timer.paused.value_or(paused);
  time_scale = std::min(timer.time_scale.value_or(time_scale),  // an import may ask for more
                        double{kMaxTickRate} / world.settings().tick_rate);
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
