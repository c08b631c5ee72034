// Keeps a real `prowl serve --data` under a steady load, and fails if it grows. Run it from the
// repository's root; PROWL_SOAK_SECONDS says for how long.
//
// The first third of the run is for warming up, and the last third is held against the second.
#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include <unistd.h>

#include "base/text.h"
#include "bench/soak_gateway.h"
#include "bench/soak_load.h"
#include "bench/soak_squads.h"
#include "support/program.h"
#include "support/results.h"

namespace prowl {
namespace {

namespace fs = std::filesystem;
using Steady = std::chrono::steady_clock;

constexpr std::int64_t kRoundsPerSecond = 10;
constexpr std::int64_t kBriefSeconds = 6;
/// Request ids are kept for ten minutes, and until then memory and the folder must grow.
constexpr std::int64_t kSettledSeconds = 1'800;
constexpr double kMiB = 1 << 20;

/// Something about the server that must not grow.
struct Gauge {
  std::string_view name;
  bool needs_settling = false;
  /// Which sample stands for a third of the run: 0.5 for the median, 1 for the highest.
  double rank = 0.5;
  double slack = 0;
  std::vector<double> samples;

  double in_third(std::size_t third) const {
    const std::span part =
        std::span(samples).subspan(third * (samples.size() / 3), samples.size() / 3);
    std::vector sorted(part.begin(), part.end());
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(rank * static_cast<double>(sorted.size() - 1))];
  }
};

double resident_mib(const fs::path& process) {
  double size = 0;
  double resident = 0;
  if (!(std::ifstream(process / "statm") >> size >> resident)) {
    throw std::runtime_error("cannot read the server's memory");
  }
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / kMiB;
}

double count_entries(const fs::path& folder) {
  return static_cast<double>(std::distance(fs::directory_iterator(folder), {}));
}

double folder_mib(const fs::path& folder) {
  double bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    std::error_code gone;
    const std::uintmax_t size = entry.file_size(gone);
    if (!gone) bytes += static_cast<double>(size);
  }
  return bytes / kMiB;
}

bool report(std::span<const Gauge> gauges, bool has_settled) {
  fmt::print(
      "| | Warming up | Second third | Last third | May grow by | |\n|---|---|---|---|---|---|\n");
  bool is_flat = true;
  for (const Gauge& gauge : gauges) {
    const bool is_judged = has_settled || !gauge.needs_settling;
    const bool grew = gauge.in_third(2) > gauge.in_third(1) + gauge.slack;
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {} | {} |\n", gauge.name, gauge.in_third(0),
               gauge.in_third(1), gauge.in_third(2), gauge.slack,
               !is_judged ? "too short a run to judge"
               : grew     ? "GREW"
                          : "flat");
    if (is_judged && grew) is_flat = false;
  }
  return is_flat;
}

bool soak(std::int64_t seconds) {
  const ScratchFolder scratch;
  const std::string data = scratch.path("data");
  Program server({"serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--workers", "2",
                  "--data", data});
  const fs::path process = fmt::format("/proc/{}", server.pid());
  std::array gauges = {Gauge{"Resident memory, median (MiB)", true, 0.5, 2},
                       Gauge{"Data folder, peak (MiB)", true, 1, 1},
                       Gauge{"Open files, median", false, 0.5, 10},
                       Gauge{"Threads, median", true, 0.5, 10}};
  {
    const std::string address = server.await("listening on ");
    SoakLoad load(address);
    SoakSquads squads(address);
    SoakGateway gateway(address, std::stoi(server.await("gateway are at http://127.0.0.1:")));
    const auto start = Steady::now();
    // It counts rounds, so a slow machine takes longer over the same work.
    for (std::int64_t round = 0; round < seconds * kRoundsPerSecond; ++round) {
      std::this_thread::sleep_until(start +
                                    std::chrono::milliseconds(round * 1000 / kRoundsPerSecond));
      load.play_round();
      squads.play_round();
      gateway.play_round();
      server.catch_up();
      gauges[0].samples.push_back(resident_mib(process));
      gauges[1].samples.push_back(folder_mib(data));
      gauges[2].samples.push_back(count_entries(process / "fd"));
      gauges[3].samples.push_back(count_entries(process / "task"));
      if ((round + 1) % (60 * kRoundsPerSecond) != 0) continue;
      fmt::print(stderr, "{} s: {:.1f} MiB resident, {:.1f} MiB stored\n",
                 (round + 1) / kRoundsPerSecond, gauges[0].samples.back(),
                 gauges[1].samples.back());
    }
    const std::chrono::duration<double> taken = Steady::now() - start;
    fmt::print("{:.0f} s, with {:.0f} s of the server's CPU: {}; {}; {}\n\n", taken.count(),
               cpu_seconds(server.pid()), load.summary(), squads.summary(), gateway.summary());
  }
  const bool is_flat = report(gauges, seconds >= kSettledSeconds);
  // Under AddressSanitizer, this is also where a leak shows.
  server.signal(SIGTERM);
  const Exit exit = server.wait();
  if (exit.code != 0) throw std::runtime_error("the server did not stop cleanly: " + exit.err);
  return is_flat;
}

}  // namespace
}  // namespace prowl

int main() try {
  using namespace prowl;
  const char* seconds = std::getenv("PROWL_SOAK_SECONDS");
  return soak(seconds == nullptr ? kBriefSeconds : must(parse_integer(seconds, 3, 86'400))) ? 0 : 1;
} catch (const std::exception& exception) {
  std::fprintf(stderr, "soak: %s\n", exception.what());
  return 1;
}
