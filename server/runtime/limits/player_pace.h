#pragma once

#include <limits>

#include "base/result.h"
#include "sim/inputs/body_inputs.h"

namespace prowl {

class World;

/// Holds the moves that one player makes for itself to the grid's rules and to its speed.
///
/// Time is the world's ticks. As for an NPC, a step can begin in the tick in which the one before
/// ends, so a player is never more than one step and one tick ahead of its speed.
class PlayerPace {
 public:
  /// Checks a move that is about to apply, and counts its time. A player that has stood still may
  /// make up for `slack_seconds` of that, so that a late packet costs it nothing.
  Status admit(const World& world, const MovePlayer& move, double slack_seconds);

 private:
  double busy_until_ = -std::numeric_limits<double>::infinity();  // in ticks
};

}  // namespace prowl
