// How the round bodies of a continuous world keep out of each other.
#pragma once

#include <cstdint>

#include "base/ids.h"
#include "sim/continuous/disc_grid.h"

namespace prowl {

/// How far along its step a body looks for others.
inline constexpr double kMaxAvoidanceLookAhead = 2;

/// Whether two who face these ways could not be in one queue.
inline bool are_opposed(Vec2 one, Vec2 other) {
  constexpr double kAgainst = -0.7;
  return dot(one, other) < kAgainst;
}

/// One body's wish to move among the others.
struct Avoidance {
  struct Outcome {
    Vec2 step;
    bool is_crowded = false;  ///< It overlaps another, or cannot tell whether it does.
    bool presses = false;     ///< On somebody who is not going anywhere, other than its target.
    bool is_nudged = false;   ///< By somebody who is not idle, or is jostled.
    bool faces_off =
        false;  ///< It leans on an idle body, or it and another are in each other's way.
  };

  const DiscGrid& discs;
  Tick tick = 0;
  const Disc& self;
  Vec2 wish;
  double limit = 0;             ///< Of the step's length.
  bool swerves = false;         ///< If it is blocked, it turns aside with most of its speed.
  bool slips_past_all = false;  ///< But for those who stand firm.
  std::uint32_t passes = kNobody;
  std::uint32_t target = 0;
  bool ignores_target = false;

  Outcome outcome() const;
};

}  // namespace prowl
