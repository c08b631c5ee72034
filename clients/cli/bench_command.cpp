#include <array>
#include <ctime>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/requests.h"
#include "maps/moving_ai.h"
#include "path/pathfinder.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

// Calls the search directly: this measures the search, not the transport.
Status run_bench_paths(const Options& options) {
  PROWL_TRY(
      parse_choice(options.index, std::array<std::string_view, 2>{"on", "off"}).at("--index"));
  PathQuery query{.goals = {{}}, .output = Output::turning_points};
  query.algorithm =
      PROWL_TRY(parse_enum<Algorithm>(options.algorithm, kAlgorithmNames).at("--algorithm"));
  const Map map = PROWL_TRY(load_map(PROWL_TRY(map_source(options))));
  const auto rows =
      PROWL_TRY(read_moving_ai_queries(PROWL_TRY(load_file(*options.queries)), map.grid.bounds));
  if (rows.empty()) return invalid("{}: there are no queries", printable(*options.queries));

  const double began = cpu_seconds();
  const Grid grid = PROWL_TRY(Grid::create(map.grid));
  const double built = cpu_seconds();
  Pathfinder pathfinder;
  std::uint64_t expansions = 0;
  for (const BenchmarkQuery& row : rows) {
    query.start = row.start;
    query.goals[0] = {row.goal};
    const Result<Path> path = pathfinder.find(grid, query);
    if (!path) return path.error().at(fmt::format("{}:{}", printable(*options.queries), row.line));
    expansions += path->expansions;
  }
  const double mean_us = 1e6 * (cpu_seconds() - built) / static_cast<double>(rows.size());

  if (options.json) {
    show(fmt::format(
        "{{\"queries\": {}, \"mean_us\": {:.3f}, \"build_s\": {:.6f}, \"index_bytes\": 0}}\n",
        rows.size(), mean_us, built - began));
  } else {
    show(fmt::format(
        "{} queries: {:.1f} µs and {} expansions each; the grid took {:.3f} s to build\n",
        rows.size(), mean_us, expansions / rows.size(), built - began));
  }
  return {};
}

}  // namespace prowl::cli
