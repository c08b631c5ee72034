#pragma once

#include <span>
#include <vector>

#include "sim/crowds/rerouting.h"
#include "sim/crowds/resting.h"
#include "sim/tiles/jam.h"

namespace prowl {

/// Helps those whom pushes and short detours have not got on. It runs on one thread, before anybody
/// steps, and does a bounded amount of work in a tick.
class TileRecovery {
 public:
  TileRecovery(Bodies& bodies, StepBoard& board, const Navigator& navigator, Resting& resting,
               Rerouting& rerouting, JointPlans& plans)
      : bodies_(bodies),
        board_(board),
        navigator_(navigator),
        resting_(resting),
        rerouting_(rerouting),
        plans_(plans) {}

  void begin_move();
  /// Takes a body that is going.
  void help(std::uint32_t index, std::span<const MoveRequest> requests);

 private:
  bool look_before_leaping(std::uint32_t index, std::span<const MoveRequest> requests);
  bool has_free_place(std::uint32_t index, const MoveRequest& request) const;
  bool ask_pack_to_shift(std::uint32_t index, std::span<const MoveRequest> requests);
  bool meets_head_on(std::uint32_t index, std::uint32_t blocker) const;
  bool is_jammed(std::uint32_t index, std::uint32_t blocker,
                 std::span<const MoveRequest> requests) const;
  bool try_plan(Jam jam, int level, std::uint64_t seed);
  void plan_jointly(std::uint32_t index, std::uint32_t blocker,
                    std::span<const MoveRequest> requests);

  Bodies& bodies_;
  StepBoard& board_;
  const Navigator& navigator_;
  Resting& resting_;
  Rerouting& rerouting_;
  JointPlans& plans_;
  std::int64_t work_left_ = 0;
};

}  // namespace prowl
