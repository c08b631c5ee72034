// Times the default search beside Boost.Graph's A*, on the same queries in the same run, and checks
// both against the lengths that the scenarios state.
//
//   paths_bench [MAP.map ...]    each with its MAP.map.scen; by default, the corpus of real maps
#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "bench/boost_astar.h"
#include "maps/moving_ai.h"
#include "path/pathfinder.h"
#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::size_t kRows = 200;

/// CPU microseconds per query: the median of three runs, each of `passes` over the rows.
template <class Find>
double time_queries(const std::vector<BenchmarkQuery>& rows, int passes, Find find) {
  std::array<double, 3> runs{};
  for (double& run : runs) {
    const std::clock_t begin = std::clock();
    for (int pass = 0; pass < passes; ++pass) {
      for (const BenchmarkQuery& row : rows) {
        if (!matches_stated_length(find(row), row.length)) {
          throw std::runtime_error(fmt::format("wrong length for line {}", row.line));
        }
      }
    }
    run = 1e6 * static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC / passes /
          static_cast<double>(rows.size());
  }
  std::ranges::sort(runs);
  return runs[1];
}

double compare_on(const std::filesystem::path& map) {
  const Grid grid = must(Grid::create(must(read_moving_ai_map(load(map)))));
  const auto all = must(read_moving_ai_queries(load(map.string() + ".scen"), grid.bounds()));
  std::vector<BenchmarkQuery> rows(std::min(kRows, all.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = all[i * all.size() / rows.size()];

  BoostAstar peer(grid);
  const double theirs = time_queries(rows, 1, [&](const BenchmarkQuery& row) {
    return peer.find(row.start, row.goal).value_or(0);
  });
  Pathfinder pathfinder;
  const double ours = time_queries(rows, 5, [&](const BenchmarkQuery& row) {
    const PathQuery query{
        .start = row.start, .goals = {{row.goal}}, .output = Output::turning_points};
    return to_steps(must(pathfinder.find(grid, query)).cost);
  });
  fmt::print("| {} | {:.0f} | {:.1f} | {:.1f} |\n", map.stem().string(), theirs, ours,
             theirs / ours);
  return theirs / ours;
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  std::vector<std::filesystem::path> maps(argv + 1, argv + argc);
  if (maps.empty()) maps = prowl::corpus_files("movingai", ".map");
  if (maps.empty()) throw std::runtime_error("name some maps, or set PROWL_CORPUS");
  std::puts("| Map | Boost.Graph A*, µs | Prowl, µs | Times as fast |\n|---|--:|--:|--:|");
  double log_sum = 0;
  for (const auto& map : maps) log_sum += std::log(prowl::compare_on(map));
  fmt::print("| Geometric mean | | | {:.1f} |\n",
             std::exp(log_sum / static_cast<double>(maps.size())));
} catch (const std::exception& error) {
  std::fprintf(stderr, "paths_bench: %s\n", error.what());
  return 1;
}
