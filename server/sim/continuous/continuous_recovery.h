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
  bool is_ahead_in_queue(std::size_t index, std::size_t other) const;
  std::uint16_t place_behind(std::size_t index, std::uint32_t blocker,
                             std::span<const MoveRequest> requests) const;
  bool may_squeeze_past(std::size_t index, std::size_t blocker,
                        std::span<const MoveRequest> requests) const;
  bool has_door_ahead(std::size_t index, const MoveRequest& request) const;
  bool find_way_past(std::size_t index, std::uint32_t blocker,
                     std::span<const MoveRequest> requests);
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
