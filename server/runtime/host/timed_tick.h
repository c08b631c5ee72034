#pragma once

#include "runtime/monitor.h"
#include "sim/world.h"

namespace prowl {

/// `World::tick`, which also tells the monitor how long each phase took.
inline const Frame& timed_tick(World& world, ParallelFor& parallel, Monitor& monitor) {
  auto last = std::chrono::steady_clock::now();
  const auto lap = [&] {
    const auto began = std::exchange(last, std::chrono::steady_clock::now());
    return last - began;
  };
  Monitor::Phases phases{};
  world.sense(parallel);
  phases[0] = lap();
  world.decide(parallel);
  phases[1] = lap();
  world.move(parallel);
  phases[2] = lap();
  const Frame& frame = world.publish();
  phases[3] = lap();
  monitor.note_tick(phases);
  return frame;
}

}  // namespace prowl
