#pragma once

#include <array>
#include <string_view>

#include "base/result.h"
#include "scenario/scenario.h"

namespace prowl {

inline constexpr std::array<std::string_view, 5> kCrowdPhases = {"sense", "decide", "move",
                                                                 "publish", "encode"};

/// Means over the ticks that were timed.
struct CrowdTiming {
  std::size_t npcs = 0;
  std::size_t players = 0;
  std::array<double, kCrowdPhases.size()> phase_ms{};  ///< By the wall clock.
  double tick_ms = 0;
  double worst_tick_ms = 0;
  double cpu_ms = 0;  ///< Of all threads.
  double frame_bytes = 0;
  double with_target = 0;     ///< The share of NPCs that have one,
  double npcs_moving = 0;     ///< the share that start a step,
  double players_moving = 0;  ///< and that of the players.
  std::uint64_t hash = 0;     ///< Of the last tick.

  double microseconds_per_npc() const { return tick_ms * 1e3 / static_cast<double>(npcs); }
};

/// Runs a scenario's world with no server, and times whole ticks, up to the bytes for a subscriber.
/// Five seconds of game time go first, untimed, so that the crowd has formed.
Result<CrowdTiming> time_crowd(const Scenario& scenario, std::int64_t ticks, int workers);

}  // namespace prowl
