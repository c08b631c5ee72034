#pragma once

#include <span>
#include <vector>

#include "sim/continuous/disc_map.h"
#include "sim/crowds/rerouting.h"
#include "sim/crowds/resting.h"

namespace prowl {

/// Helps those who press on a body that is not going anywhere. It runs on one thread, before
/// anybody moves, and does a bounded amount of work in a tick.
class ContinuousRecovery {
 public:
  ContinuousRecovery(Bodies& bodies, RoundBodies& round_bodies, const DiscMap& map,
                     const Navigator& navigator, Resting& resting, Rerouting& rerouting)
      : bodies_(bodies),
        round_bodies_(round_bodies),
        map_(map),
        navigator_(navigator),
        resting_(resting),
        rerouting_(rerouting) {}

  void help(std::size_t index, std::span<const MoveRequest> requests);
  void begin_move() { work_left_ = kWorkPerTick; }

 private:
  /// In cells that a search looks at.
  static constexpr int kWorkPerTick = 4'096;

  std::uint32_t blocker_of(std::size_t index, std::span<const MoveRequest> requests) const;
  bool go_round(std::size_t index, std::span<const MoveRequest> requests);

  Bodies& bodies_;
  RoundBodies& round_bodies_;
  const DiscMap& map_;
  const Navigator& navigator_;
  Resting& resting_;
  Rerouting& rerouting_;
  int work_left_ = 0;
};

}  // namespace prowl
