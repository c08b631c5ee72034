#pragma once

#include <optional>

#include "base/result.h"
#include "scenario/scenario.h"

namespace prowl {

/// Times are by the wall clock.
struct RewindTiming {
  std::size_t npcs = 0;
  std::int64_t ticks = 0;
  double tick_ms = 0;     ///< The mean, without
  double keeping_ms = 0;  ///< this, which keeping the past adds to each.
  double longest_pause_ms = 0;
  double input_ns = 0;  ///< To keep one move of a player.
  std::size_t most_bytes = 0;
  double first_look_ms = 0;  ///< At the tick that is furthest from a snapshot.
  double step_back_ms = 0;   ///< The mean, for each of the ticks before that one.

  double percent() const { return 100 * keeping_ms / tick_ms; }
};

/// Runs a scenario's world with no server, and times what keeping its past costs, and looking into
/// it. By default it runs for twice the time that is kept.
Result<RewindTiming> time_rewind(const Scenario& scenario, std::optional<std::int64_t> ticks,
                                 int workers);

}  // namespace prowl
