#include "bench/path_cases.h"

#include <ctime>

#include "base/random.h"
#include "base/text.h"
#include "grid/rects.h"
#include "path/pathfinder.h"
#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

void paint_patches(GridSpec& spec) {
  const std::vector<Terrain> drawn = std::exchange(spec.terrains, standard_terrains());
  for (TerrainId& id : spec.cells) id = drawn[id].blocks_movement ? kWall : kFloor;
  Random random;
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  for (std::int64_t painted = 0; painted < spec.bounds.area();) {
    const Rect patch{
        {below(spec.bounds.width), below(spec.bounds.height)}, 8 + below(33), 8 + below(33)};
    const TerrainId floor = floor_of_cost(1 + below(9));
    overlap(patch, spec.bounds)->for_each([&](Cell cell) {
      TerrainId& id = spec.cells[(cell.y * spec.bounds.width) + cell.x];
      if (id != kWall) id = floor;
      ++painted;
    });
  }
}

}  // namespace

std::vector<std::filesystem::path> maps_or_corpus(std::vector<std::filesystem::path> named) {
  if (named.empty()) named = corpus_files("movingai", ".map");
  if (named.empty()) throw std::runtime_error("name some maps, or set PROWL_CORPUS");
  return named;
}

PathCase load_case(const std::filesystem::path& map, std::string_view variant, std::size_t rows) {
  GridSpec spec = must(read_moving_ai_map(load(map)));
  if (variant == "weighted") {
    paint_patches(spec);
  } else if (variant == "four-way") {
    spec.diagonals.rule = DiagonalRule::never;
  } else if (variant == "hex") {
    spec.topology = Topology(Shape::hex);
  } else if (variant != "uniform") {
    throw std::runtime_error(fmt::format("there is no variant {}", variant));
  }
  const auto all = must(read_moving_ai_queries(load(map.string() + ".scen"), spec.bounds));
  std::vector<BenchmarkQuery> some(std::min(rows, all.size()));
  for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
  return {map.stem(), std::make_shared<Grid>(must(Grid::create(spec))), std::move(some),
          variant == "uniform"};
}

std::shared_ptr<const PathIndex> index_of(std::shared_ptr<const Grid> grid, const Mover& mover) {
  SearchMeter meter;
  return std::make_shared<PathIndex>(
      PathIndex::build(std::make_shared<MoverLayer>(std::move(grid), mover),
                       RuntimeOptions().max_index_memory, meter));
}

std::string_view kind_of(const PathIndex& index) { return name_of(index.kind(), kIndexKindNames); }

double time_queries(const MoverGrid& mover, std::span<const PathQuery> queries,
                    const FittedIndex* index, std::vector<Cost>& costs) {
  Pathfinder pathfinder;
  std::vector<double> passes(3);
  for (double& pass : passes) {
    costs.clear();
    pass = cpu_seconds_of([&] {
      for (const PathQuery& query : queries)
        costs.push_back(must(pathfinder.find(mover, query, index)).cost);
    });
  }
  return 1e6 * median_of(passes) / static_cast<double>(queries.size());
}

std::vector<PathQuery> plain_queries(std::span<const BenchmarkQuery> rows) {
  std::vector<PathQuery> queries;
  for (const BenchmarkQuery& row : rows) {
    queries.push_back(
        {.start = row.start, .goals = {{row.goal}}, .output = Output::turning_points});
  }
  return queries;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double cpu_seconds_of(const std::function<void()>& work) {
  const std::clock_t begin = std::clock();
  work();
  return static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC;
}

}  // namespace prowl
