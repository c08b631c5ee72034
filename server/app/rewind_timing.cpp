#include "app/rewind_timing.h"

#include <chrono>

#include "runtime/rewind/past.h"
#include "runtime/rewind/replayer.h"
#include "runtime/threads/executors.h"

namespace prowl {
namespace {

using Millis = std::chrono::duration<double, std::milli>;

Millis time_of(auto work) {
  const TimePoint began = TimePoint::clock::now();
  work();
  return TimePoint::clock::now() - began;
}

Result<Millis> time_seeking(Replayer& replayer, const Reel& reel, Tick tick) {
  Status status;
  const Millis time = time_of([&] {
    while (status && !replayer.is_at(tick)) status = replayer.step_toward(reel, tick);
  });
  PROWL_TRY(status);
  return time;
}

Status time_looks(const Reel& reel, Replayer& replayer, RewindTiming& timing) {
  constexpr Tick kStepsBack = 40;
  const auto depth_of = [&](Tick tick) { return tick - reel.checkpoint_for(tick).tick; };
  Tick worst = reel.ticks.last;
  for (Tick tick = reel.ticks.first; tick <= reel.ticks.last; ++tick)
    worst = depth_of(tick) > depth_of(worst) ? tick : worst;
  timing.first_look_ms = PROWL_TRY(time_seeking(replayer, reel, worst)).count();
  const Tick steps = std::min(kStepsBack, worst - reel.earliest());
  for (Tick back = 1; back <= steps; ++back) {
    timing.step_back_ms +=
        PROWL_TRY(time_seeking(replayer, reel, worst - back)).count() / static_cast<double>(steps);
  }
  return {};
}

}  // namespace

Result<RewindTiming> time_rewind(const Scenario& scenario, std::optional<std::int64_t> ticks,
                                 int workers) {
  const RuntimeOptions options;
  const auto nothing = [] { return std::size_t{0}; };
  Capacity capacity(options, {nothing, nothing, nothing, nothing});
  Pool pool(workers);
  World world = PROWL_TRY(make_world(scenario));
  const auto usual = static_cast<std::int64_t>(2 * options.rewind.count());
  RewindTiming timing{world.npc_count(), ticks.value_or(usual * scenario.settings.tick_rate)};

  Acts acts;
  Past past(options, capacity);
  past.begin(world, acts, pool);
  for (std::int64_t i = 0; i < timing.ticks; ++i) {
    const Millis work = time_of([&] { acts.note(world.tick(pool)); });
    const Millis keeping = time_of([&] {
      past.add_tick(world, acts, pool, std::chrono::duration_cast<Past::Duration>(work));
    });
    timing.tick_ms += work.count() / static_cast<double>(timing.ticks);
    timing.keeping_ms += keeping.count() / static_cast<double>(timing.ticks);
    timing.longest_pause_ms = std::max(timing.longest_pause_ms, keeping.count());
    timing.most_bytes = std::max(timing.most_bytes, past.bytes());
  }

  Replayer replayer(pool, capacity, past.max_bytes());
  PROWL_TRY(time_looks(PROWL_TRY(past.reel()), replayer, timing));

  constexpr int kMoves = 100'000;
  const Input move = MovePlayer{};
  const Millis moves = time_of([&] {
    for (int i = 0; i < kMoves; ++i) past.add(move);
  });
  timing.input_ns = moves.count() * 1e6 / kMoves;
  return timing;
}

}  // namespace prowl
