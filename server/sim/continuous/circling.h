// How a pack in a continuous world fills the ring round its target.
#pragma once

#include <span>

#include "sim/continuous/disc_grid.h"
#include "sim/continuous/disc_map.h"
#include "sim/crowds/resting.h"

namespace prowl {

/// A chaser goes round others only within this gap of its target.
inline constexpr double kMaxCirclingGap = 3;

enum class Ring : std::uint8_t {
  full,
  opens,    ///< Somebody has been sent round to a free place.
  cut_off,  ///< There is a free place, but walls or strangers are in the way to it.
};

/// Finds the nearest free place for a chaser that its pack keeps from its target. It goes round
/// behind them if there is room. If not, the last of them on the way moves up.
Ring find_place_in_ring(Bodies& bodies, RoundBodies& round_bodies, const DiscMap& map,
                        const Resting& resting, std::span<const MoveRequest> requests,
                        std::size_t index);

/// Before anybody moves: starts, counts down or ends a body's circling.
void review_circling(const Bodies& bodies, RoundBodies& round_bodies, std::size_t index,
                     const MoveRequest& request);

/// Where the centre of one that is circling makes for next. With none, it is there.
std::optional<Vec2> next_on_circle(const Circling& circling, const Disc& self, const Disc& target);

}  // namespace prowl
