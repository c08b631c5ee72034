// Whole ticks of the shipped horde, on tiles and by the pixel, beside DetourCrowd in the same run.
#include <algorithm>
#include <cstdio>

#include "app/crowd_timing.h"
#include "bench/detour_crowd.h"
#include "scenario/files.h"

namespace prowl {
namespace {

constexpr int kTicks = 200;
constexpr int kWorkers = 2;

/// The horde with a tenth of its entities, on a tenth of its ground.
Result<Scenario> tenth_of_the_horde() {
  const std::string text =
      "map: {generate: rooms, width: 324, height: 324, room: 64}\n"
      "seed: 1\n"
      "brains: [brains/harrier.yaml, brains/deer.yaml]\n"
      "npcs: [{id: 1, brain: harrier, count: 6000}, {id: 60001, brain: deer, count: 4000}]\n"
      "players: [{id: 200001, count: 30, speed: 6, roam: 60}]\n";
  return load_scenario("", [&](const std::string& path) {
    return path.empty() ? Result(text) : read_shipped(path);
  });
}

Status run() {
  const double before = PROWL_TRY(time_detour_crowd());
  std::vector<std::pair<std::string, CrowdTiming>> rows;
  std::vector<Scenario> scenarios;
  scenarios.push_back(PROWL_TRY(tenth_of_the_horde()));
  scenarios.push_back(PROWL_TRY(find_scenario("horde")));
  for (const bool continuous : {false, true}) {
    for (Scenario& scenario : scenarios) {
      scenario.settings.continuous = continuous;
      const CrowdTiming timing = PROWL_TRY(time_crowd(scenario, kTicks, kWorkers));
      rows.emplace_back(continuous ? "Continuous" : "Tiles", timing);
    }
  }
  const double after = PROWL_TRY(time_detour_crowd());
  const double peer = std::min(before, after);
  fmt::print("DetourCrowd: {:.2f} µs per agent before, and {:.2f} after. Ratios use the less.\n\n",
             before, after);
  fmt::print(
      "| World | NPCs | Sense | Decide | Move | Publish | Encode | Tick, ms | µs per NPC | Of "
      "DetourCrowd's | With a target | Moving |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  for (const auto& [name, timing] : rows) {
    fmt::print("| {} | {} |", name, timing.npcs);
    for (const double ms : timing.phase_ms) fmt::print(" {:.1f} |", ms);
    fmt::print(" {:.1f} | {:.3f} | {:.3f} | {:.0f}% | {:.0f}% |\n", timing.tick_ms,
               timing.microseconds_per_npc(), timing.microseconds_per_npc() / peer,
               timing.with_target * 100, timing.npcs_moving * 100);
  }
  return {};
}

}  // namespace
}  // namespace prowl

int main() try {
  const prowl::Status status = prowl::run();
  if (!status) fmt::print(stderr, "crowd_bench: {}\n", status.error().message);
  return status ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "crowd_bench: %s\n", error.what());
  return 1;
}
