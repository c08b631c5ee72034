#pragma once

#include <optional>

#include "runtime/published_frame.h"
#include "runtime/request_window.h"
#include "sim/world.h"
#include "store/records.h"

namespace prowl {

/// A world with what its host remembers: all that outlives a restart.
struct WorldState {
  World world;
  Clock clock = Clock::real_time;
  bool paused = false;
  RequestWindow requests;
  StepReceipt step;
  FramePtr step_frame;  ///< Null unless a step ran the latest tick.
  double time_scale = 1;

  void set(const SetTimer& timer);
  /// A copy that another thread can pack.
  SavedWorld save() const;
};

}  // namespace prowl
