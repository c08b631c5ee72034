#include <array>
#include <ctime>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/path/path_query.h"
#include "cli/requests.h"
#include "cli/terminal/output.h"
#include "maps/moving_ai.h"
#include "path/pathfinder.h"
#include "rpc/codec/wire_paths.h"
#include "runtime/options.h"
#include "scenario/files.h"

namespace prowl::cli {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// What all the rows share. Unless it flees, its first goal is for the row's.
Result<PathQuery> shared_query(Options options, const std::shared_ptr<const Grid>& grid,
                               const std::vector<Place>& places) {
  const Levels& levels = grid->levels();
  const Cell any = levels.are_several() ? levels.all().front().bounds.origin : Cell();
  const std::string text = fmt::format("{},{}", any.x, any.y);
  if (!options.from) options.from = text;
  if (options.flee.empty()) options.to.insert(options.to.begin(), text);
  return decode_query(PROWL_TRY(single_query(options, places, grid->levels())),
                      WorldView(World(grid, {}, places), nullptr));
}

}  // namespace

// Calls the search directly: this measures the search, not the transport.
Status run_bench_paths(const Options& options) {
  constexpr std::array<std::string_view, 2> kSwitch = {"off", "on"};
  const bool wants_index = PROWL_TRY(parse_choice(options.index, kSwitch).at("--index")) == 1;
  const Map map = PROWL_TRY(load_map(PROWL_TRY(named_map(options)).source));
  const Levels& levels = map.grid.levels;  // the rows are of the first
  const auto rows = PROWL_TRY(
      read_moving_ai_queries(PROWL_TRY(load_file(*options.queries)),
                             levels.are_several() ? levels.all().front().bounds : map.grid.bounds));
  if (rows.empty()) return invalid("{}: there are no queries", printable(*options.queries));

  const double began = cpu_seconds();
  const auto grid = std::make_shared<const Grid>(PROWL_TRY(Grid::create(map.grid)));
  PathQuery query = PROWL_TRY(shared_query(options, grid, map.places));
  PROWL_TRY(MoverGrid::create(*grid, query.mover).at("mover"));
  const auto layer = std::make_shared<const MoverLayer>(grid, query.mover);
  Pathfinder pathfinder;
  const auto index = std::make_shared<const PathIndex>(
      wants_index ? PathIndex::build(layer, RuntimeOptions().max_index_memory, pathfinder.meter())
                  : PathIndex(layer));
  const FittedIndex fitted(index, layer->mover());
  const double built = cpu_seconds();
  std::uint64_t expansions = 0;
  std::size_t found = 0;
  for (const BenchmarkQuery& row : rows) {
    if (!options.from) query.start = row.start + levels.shift(0);
    if (!query.flee) query.goals[0].cell = row.goal + levels.shift(0);
    const Result<Path> path = pathfinder.find(layer->mover(), query, &fitted);
    if (!path) return path.error().at(fmt::format("{}:{}", printable(*options.queries), row.line));
    expansions += path->expansions;
    found += path->status == PathStatus::found ? 1 : 0;
  }
  const double mean_us = 1e6 * (cpu_seconds() - built) / static_cast<double>(rows.size());

  if (options.json) {
    show(
        fmt::format("{{\"queries\": {}, \"found\": {}, \"mean_us\": {:.3f}, \"build_s\": {:.6f}, "
                    "\"index_bytes\": {}}}\n",
                    rows.size(), found, mean_us, built - began, index->bytes()));
  } else {
    show(
        fmt::format("{} queries, {} found: {:.1f} µs and {} expansions each; the grid{} took "
                    "{:.3f} s to build\n",
                    rows.size(), found, mean_us, expansions / rows.size(),
                    wants_index ? fmt::format(" and its index of {:.1f} MB ({})",
                                              static_cast<double>(index->bytes()) / 1e6,
                                              name_of(index->kind(), kIndexKindNames))
                                : "",
                    built - began));
  }
  return {};
}

}  // namespace prowl::cli
