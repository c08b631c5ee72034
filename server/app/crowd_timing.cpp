#include "app/crowd_timing.h"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "rpc/codec/frame_size.h"
#include "runtime/threads/executors.h"

namespace prowl {

Result<CrowdTiming> time_crowd(const Scenario& scenario, std::int64_t ticks, int workers) {
  constexpr int kWarmUpSeconds = 5;
  using Clock = std::chrono::steady_clock;
  World world = PROWL_TRY(make_world(scenario));
  if (world.npc_count() == 0) return invalid("the scenario has no NPC to time");
  std::vector<EntityId> players;
  for (const Spawn& spawn : scenario.spawns) {
    if (spawn.kind == EntityKind::player) players.push_back(spawn.id);
  }
  std::ranges::sort(players);
  Pool pool(workers);
  for (int i = 0; i < kWarmUpSeconds * scenario.settings.tick_rate; ++i) world.tick(pool);

  CrowdTiming timing{world.npc_count(), world.player_count()};
  const auto add_share = [ticks](double& mean, auto part, std::size_t whole) {
    mean +=
        static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1) * ticks);
  };
  for (std::int64_t i = 0; i < ticks; ++i) {
    const std::clock_t cpu_began = std::clock();
    Clock::time_point last = Clock::now();
    double tick_ms = 0;
    const auto lap = [&](std::size_t phase) {
      const Clock::time_point began = std::exchange(last, Clock::now());
      const double ms = std::chrono::duration<double, std::milli>(last - began).count();
      add_share(timing.phase_ms[phase], ms, 1);
      tick_ms += ms;
    };
    world.sense(pool);
    lap(0);
    world.decide(pool);
    lap(1);
    world.move(pool);
    lap(2);
    const Frame frame = world.publish();  // a server copies it too
    lap(3);
    add_share(timing.frame_bytes, encode_and_count(frame, world.grid()->levels()), 1);
    lap(4);
    add_share(timing.cpu_ms, std::clock() - cpu_began, CLOCKS_PER_SEC / 1'000);

    add_share(timing.tick_ms, tick_ms, 1);
    timing.worst_tick_ms = std::max(timing.worst_tick_ms, tick_ms);
    const auto player_moves = std::ranges::count_if(frame.moves, [&](const Move& move) {
      return std::ranges::binary_search(players, move.id);
    });
    add_share(timing.with_target, world.npcs_with_a_target(), timing.npcs);
    add_share(timing.npcs_moving, std::ssize(frame.moves) - player_moves, timing.npcs);
    add_share(timing.players_moving, player_moves, timing.players);
    timing.hash = frame.hash;
  }
  return timing;
}

}  // namespace prowl
