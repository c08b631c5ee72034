// What a tick costs when little happens in it, and when much happens at once. All is CPU time on
// one thread.
#include <algorithm>
#include <cstdio>

#include "bench/path_cases.h"
#include "scenario/files.h"
#include "scenario/scenario.h"
#include "sim/spatial/plane.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::string_view kIdler = "{name: npc, behavior: idle}";
constexpr std::string_view kSleeper =
    "{name: npc, senses: {sight: 12, dormant_beyond: 20}, "
    "behavior: {reactive_selector: [chase, wander]}}";
constexpr std::string_view kDodger = "{name: npc, behavior: {reactive_selector: [dodge, wander]}}";

/// One room, with NPCs in a part of it. `rest` has more keys of a scenario.
World world_of(int side, std::string_view brain, int npcs, const Rect& within,
               std::string_view rest = "") {
  std::string rows;
  for (int y = 0; y < side; ++y) rows += std::string(side, '.') + "\n";
  const std::string text = fmt::format(
      "map: map.txt\nbrains: [npc.yaml]\n"
      "npcs: [{{id: 1, brain: npc, count: {}, within: [[{}, {}], [{}, {}]]}}]\n{}",
      npcs, within.origin.x, within.origin.y, within.last().x, within.last().y, rest);
  return must(make_world(must(load_scenario("", [&](const std::string& path) {
    if (path == "npc.yaml") return Result(std::string(brain));
    return Result(path.empty() ? text : rows);
  }))));
}

/// In ms. Each has the inputs that `before(tick)` applies.
std::vector<double> time_ticks(
    World& world, int ticks, const std::function<void(int)>& before = [](int) {}) {
  constexpr int kWarmUp = 30;
  SerialFor serial;
  for (int tick = 0; tick < kWarmUp; ++tick) world.tick(serial);
  std::vector<double> times;
  times.reserve(ticks);
  for (int tick = 0; tick < ticks; ++tick) {
    times.push_back(1e3 * cpu_seconds_of([&] {
                      before(tick);
                      world.tick(serial);
                    }));
  }
  return times;
}

void time_zones(int count, double radius, int side, int npcs, const Rect& within) {
  fmt::print("| {} of radius {}, among {} NPCs |", count, radius, npcs);
  for (const std::string_view kind : {"", "topology: hex", "continuous: true"}) {
    World world = world_of(side, kDodger, npcs, within, kind);
    Random random(1);
    const std::vector<double> times = time_ticks(world, 40, [&](int tick) {
      for (int id = 0; tick == 0 && id < count; ++id) {
        const Vec2 way{random.fraction() * within.width, random.fraction() * within.height};
        must(world.apply(Hazard{static_cast<std::uint64_t>(id),
                                Circle{as_point(within.origin) + way, radius}, 100}));
      }
    });
    fmt::print(" {:.1f}; {:.1f} |", median_of(times), std::ranges::max(times) / median_of(times));
  }
  std::puts("");
}

void time_population(int npcs) {
  constexpr int kSide = 1'024;
  constexpr int kBurst = 1'000;
  constexpr Rect kHome{{}, kSide, kSide - 24};
  const auto cell_of = [](int n) { return Cell{n, kSide - 2 - (n % 16)}; };
  World idle = world_of(kSide, kIdler, npcs, kHome);
  World dormant = world_of(kSide, kSleeper, npcs, kHome,
                           "players: [{id: 900000, count: 1, speed: 6, roam: 60}]");
  const auto churn = [&](int tick) {
    for (int n = 0; n < kBurst; ++n) {
      const auto id_in = [&](int when) { return EntityId(1'000'000 + (when * kBurst) + n); };
      if (tick > 0) must(dormant.apply(Remove{id_in(tick - 1)}));
      must(dormant.apply(Spawn{id_in(tick), EntityKind::npc, cell_of(n), "npc"}));
    }
  };
  const auto edit = [&](int tick) {
    for (int n = 0; n < kBurst; ++n) {
      must(idle.apply(GridEdit{.paints = {{Rect{cell_of(n)}, tick % 2 == 0 ? "wall" : "floor"}}}));
    }
  };
  fmt::print("| {} | {:.2f} |", npcs, median_of(time_ticks(idle, 100)));
  fmt::print(" {:.2f} |", median_of(time_ticks(dormant, 100)));
  fmt::print(" {:.1f} |", median_of(time_ticks(dormant, 20, churn)));
  fmt::print(" {:.0f} |\n", median_of(time_ticks(idle, 10, edit)));
}

}  // namespace
}  // namespace prowl

int main() try {
  std::puts(
      "| NPCs | Idle | Dormant | 1,000 spawns and removals | 1,000 edits |\n|--:|--:|--:|--:|--:|");
  for (const int npcs : {10'000, 100'000}) prowl::time_population(npcs);
  std::puts(
      "\n| Zones: the median tick; the longest, as a multiple | Squares | Hexagons | Continuous "
      "|\n|---|--:|--:|--:|");
  for (const double radius : {8, 32})
    prowl::time_zones(2'000, radius, 128, 200, {{49, 49}, 30, 30});
  prowl::time_zones(10, 64, 512, 10'000, {{}, 512, 512});
} catch (const std::exception& error) {
  std::fprintf(stderr, "burst_bench: %s\n", error.what());
  return 1;
}
