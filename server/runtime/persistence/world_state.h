#pragma once

#include <optional>

#include "runtime/host/request_window.h"
#include "runtime/host/token_ledger.h"
#include "runtime/streaming/acts.h"
#include "runtime/streaming/published_frame.h"
#include "sim/world.h"
#include "store/records.h"

namespace prowl {

class Past;

/// A world with what its host remembers: all that outlives a restart.
struct WorldState {
  World world;
  Clock clock = Clock::real_time;
  bool paused = false;
  RequestWindow requests;
  StepReceipt step;
  FramePtr step_frame;  ///< Null unless a step ran the latest tick.
  double time_scale = 1;
  Acts acts;
  std::unique_ptr<TokenLedger> tokens = std::make_unique<TokenLedger>();
  /// It alone is not stored. Null unless the world is hosted, or is being imported.
  std::shared_ptr<Past> past;

  void set(const SetTimer& timer);
  /// Call it with each input that the world has accepted.
  void note(const Input& input) const;
  /// Call it with the frame of each tick.
  void note(const Frame& frame);
  /// Makes a frame of the latest tick ready for readers.
  std::shared_ptr<PublishedFrame> publish(Frame frame) const;
  /// A copy that another thread can pack.
  SavedWorld save(ParallelFor& parallel) const;
};

}  // namespace prowl
