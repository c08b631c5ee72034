#include "runtime/world_state.h"

#include "sim/snapshot.h"

namespace prowl {

SavedWorld WorldState::save() const {
  return {std::make_shared<Snapshot>(world.snapshot()),
          clock,
          paused,
          {requests.receipts().begin(), requests.receipts().end()},
          step,
          step_frame};
}

}  // namespace prowl
