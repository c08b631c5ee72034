#include <thread>

#include <sys/resource.h>

#include "app/crowd_timing.h"
#include "app/rewind_timing.h"
#include "cli/commands.h"
#include "cli/terminal/output.h"
#include "cli/values.h"
#include "runtime/options.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

long peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1'024 / 1'000'000;
}

std::string as_json(const CrowdTiming& timing, int workers) {
  std::string phases;
  for (std::size_t i = 0; i < kCrowdPhases.size(); ++i) {
    phases += fmt::format(R"("{}_ms": {:.3f}, )", kCrowdPhases[i], timing.phase_ms[i]);
  }
  return fmt::format(
      R"({{"npcs": {}, "players": {}, "workers": {}, {}"tick_ms": {:.3f}, "worst_tick_ms": {:.3f}, )"
      R"("cpu_ms": {:.3f}, "us_per_npc": {:.4f}, "with_target": {:.3f}, "npcs_moving": {:.3f}, )"
      R"("players_moving": {:.3f}, "frame_bytes": {:.0f}, "peak_mb": {}, "hash": "{:016x}"}})"
      "\n",
      timing.npcs, timing.players, workers, phases, timing.tick_ms, timing.worst_tick_ms,
      timing.cpu_ms, timing.microseconds_per_npc(), timing.with_target, timing.npcs_moving,
      timing.players_moving, timing.frame_bytes, peak_megabytes(), timing.hash);
}

std::string as_text(const CrowdTiming& timing, int workers) {
  std::string text =
      fmt::format("{} NPCs and {} players, on {} workers\n", timing.npcs, timing.players, workers);
  for (std::size_t i = 0; i < kCrowdPhases.size(); ++i) {
    text += fmt::format("  {:<8}{:8.2f} ms\n", kCrowdPhases[i], timing.phase_ms[i]);
  }
  text += fmt::format(
      "  {:<8}{:8.2f} ms: {:.3f} µs for each NPC; at worst {:.2f} ms; {:.2f} ms of CPU\n", "tick",
      timing.tick_ms, timing.microseconds_per_npc(), timing.worst_tick_ms, timing.cpu_ms);
  text += fmt::format(
      "{:.0f}% of the NPCs have a target; {:.0f}% of them and {:.0f}% of the players move in a "
      "tick\n",
      timing.with_target * 100, timing.npcs_moving * 100, timing.players_moving * 100);
  return text + fmt::format("{:.0f} kB a frame; {} MB of memory at the peak; final hash {:016x}\n",
                            timing.frame_bytes / 1'000, peak_megabytes(), timing.hash);
}

std::string as_json(const RewindTiming& timing, int workers) {
  return fmt::format(
      R"({{"npcs": {}, "workers": {}, "ticks": {}, "tick_ms": {:.4f}, "keeping_ms": {:.5f}, )"
      R"("keeping_percent": {:.2f}, "longest_pause_ms": {:.3f}, "input_ns": {:.0f}, )"
      R"("past_bytes": {}, "first_look_ms": {:.1f}, "step_back_ms": {:.2f}}})"
      "\n",
      timing.npcs, workers, timing.ticks, timing.tick_ms, timing.keeping_ms, timing.percent(),
      timing.longest_pause_ms, timing.input_ns, timing.most_bytes, timing.first_look_ms,
      timing.step_back_ms);
}

std::string as_text(const RewindTiming& timing, int workers) {
  return fmt::format(
      "{} NPCs, on {} workers, for {} ticks of {:.4f} ms\n"
      "Keeping the past adds {:.5f} ms to a tick, which is {:.2f}%, and at most {:.3f} ms\n"
      "It takes {:.0f} ns more for each move of a player, and at most {:.2f} MB\n"
      "The first look back takes up to {:.1f} ms, and each step back from there {:.2f} ms\n",
      timing.npcs, workers, timing.ticks, timing.tick_ms, timing.keeping_ms, timing.percent(),
      timing.longest_pause_ms, timing.input_ns, static_cast<double>(timing.most_bytes) / 1e6,
      timing.first_look_ms, timing.step_back_ms);
}

}  // namespace

Status run_bench_crowd(const Options& options) {
  std::int64_t ticks = 200;
  int workers = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  PROWL_TRY(read_flag(ticks, options.ticks, "--ticks", parse_integer, 1, 1'000'000));
  PROWL_TRY(read_flag(workers, options.workers, "--workers", parse_integer, 1, kMaxWorkers));
  Scenario scenario = PROWL_TRY(find_scenario(options.scenario));
  PROWL_TRY(read_flag(scenario.settings.seed, options.seed, "--seed", parse_unsigned));
  if (options.rewind) {
    const RewindTiming timing = PROWL_TRY(
        time_rewind(scenario, options.ticks ? std::optional(ticks) : std::nullopt, workers));
    show(options.json ? as_json(timing, workers) : as_text(timing, workers));
    return {};
  }
  const CrowdTiming timing = PROWL_TRY(time_crowd(scenario, ticks, workers));
  show(options.json ? as_json(timing, workers) : as_text(timing, workers));
  return {};
}

}  // namespace prowl::cli
