#pragma once

#include "base/result.h"

namespace prowl {

/// DetourCrowd's proximity grid numbers four entries per agent in 16 bits.
inline constexpr int kMaxDetourAgents = 16'000;

/// The peer: the microseconds of CPU time that DetourCrowd takes per agent and tick, on the calling
/// thread. The agents cross open ground at 5 cells a second and 20 ticks a second, one to every ten
/// cells, with separation and nothing else. Planning and warming up are outside the timing.
///
/// Fails if the agents do not really head for their targets, since standing ones cost less.
Result<double> time_detour_crowd(int agents = 10'000, int ticks = 20);

}  // namespace prowl
