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

constexpr std::string_view kSleeper =
    "{name: sleeper, senses: {sight: 12, dormant_beyond: 20}, "
    "behavior: {reactive_selector: [chase, wander]}}";

/// A tenth of the horde with so many players, in the corner of a map. Dormant NPCs fill the rest.
Result<Scenario> tenth_of_the_horde(int side, int corner, int players, int sleepers = 0) {
  const std::string within = fmt::format("within: [[0, 0], [{0}, {0}]]", corner - 1);
  const std::string asleep =
      fmt::format(", {{id: 300001, brain: sleeper, count: {}, within: [[0, {}], [{}, {}]]}}",
                  sleepers, corner + 100, side - 1, side - 1);
  const std::string text = fmt::format(
      "map: {{generate: rooms, width: {0}, height: {0}, room: 64}}\n"
      "seed: 1\n"
      "brains: [brains/harrier.yaml, brains/deer.yaml, sleeper.yaml]\n"
      "npcs: [{{id: 1, brain: harrier, count: 6000, {1}}}, "
      "{{id: 60001, brain: deer, count: 4000, {1}}}{2}]\n"
      "players: [{{id: 200001, count: {3}, speed: 6, roam: 60, {1}}}]\n",
      side, within, sleepers > 0 ? asleep : "", players);
  return load_scenario("", [&](const std::string& path) {
    if (path == "sleeper.yaml") return Result(std::string(kSleeper));
    return path.empty() ? Result(text) : read_shipped(path);
  });
}

Status run() {
  const double before = PROWL_TRY(time_detour_crowd());
  std::vector<std::pair<std::string, CrowdTiming>> rows;
  const auto add = [&](std::string_view name, Result<Scenario> scenario,
                       bool continuous) -> Status {
    if (!scenario) return scenario.error();
    scenario->settings.continuous = continuous;
    rows.emplace_back(name, PROWL_TRY(time_crowd(*scenario, kTicks, kWorkers)));
    return {};
  };
  for (const bool continuous : {false, true}) {
    const std::string_view name = continuous ? "Horde, continuous" : "Horde";
    PROWL_TRY(add(name, tenth_of_the_horde(324, 324, 30), continuous));
    PROWL_TRY(add(name, find_scenario("horde"), continuous));
  }
  PROWL_TRY(add("City", find_scenario("city"), false));
  PROWL_TRY(add("Workers", find_scenario("tests/bench/workers.yaml"), false));
  PROWL_TRY(add("Horde, 30 players", tenth_of_the_horde(512, 512, 30), false));
  PROWL_TRY(add("Horde, 2,000 players", tenth_of_the_horde(512, 512, 2'000), false));
  PROWL_TRY(add("Horde among sleepers", tenth_of_the_horde(2'048, 324, 30, 989'000), false));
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
