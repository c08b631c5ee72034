// How the time and memory of paths grow with the map, and what an edit costs.
//
//   growth_bench sizes                  generated rooms, from 256 to 4096 cells a side
//   growth_bench edits [MAP.map ...]    each map, and 16 copies of it; by default, the real maps
#include <malloc.h>

#include "base/random.h"
#include "bench/path_cases.h"
#include "maps/text_map.h"
#include "scenario/rooms.h"
#include "support/random_grids.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::size_t kRows = 200;
constexpr int kEdits = 2'000;

double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

double time_rows(const Grid& grid, std::span<const BenchmarkQuery> rows,
                 std::shared_ptr<const PathIndex> index = {}) {
  const FittedIndex fitted(std::move(index), MoverGrid(grid));
  std::vector<Cost> costs;
  return time_queries(MoverGrid(grid), plain_queries(rows), &fitted, costs);
}

/// CPU microseconds for the next revision, when a random open cell is walled or opened again.
double time_edits(Grid grid) {
  Random random(1);
  std::vector<double> passes(3);
  for (double& pass : passes) {
    std::vector<GridEdit> edits;
    while (edits.size() < kEdits) {
      const Cell cell = random_open_cell(random, grid);
      for (const std::string& terrain : {std::string("wall"), grid.terrain(cell).name}) {
        edits.push_back({.paints = {{{cell}, terrain}}});
      }
    }
    pass = cpu_seconds_of([&] {
      for (const GridEdit& edit : edits) grid = must(grid.edited(edit));
    });
  }
  return 1e6 * median_of(passes) / kEdits;
}

void measure_sizes() {
  std::puts(
      "| Side | Grid, s | Grid, MB | An edit, µs | No index, µs | Index, µs | It holds | Built in, "
      "s | MB |");
  std::puts("|--:|--:|--:|--:|--:|--:|---|--:|--:|");
  for (int side = 256; side <= 4096; side *= 2) {
    const GridSpec spec = must(read_text_map({"rooms.txt", draw_rooms({side, side, 64})}));
    const double before = heap_megabytes();
    std::shared_ptr<const Grid> grid;
    const double made =
        cpu_seconds_of([&] { grid = std::make_shared<Grid>(must(Grid::create(spec))); });
    const double megabytes = heap_megabytes() - before;
    Random random(1);
    std::vector<BenchmarkQuery> rows(kRows);
    for (BenchmarkQuery& row : rows) {
      row.start = random_open_cell(random, *grid);
      row.goal = random_open_cell(random, *grid);
    }
    std::shared_ptr<const PathIndex> index;
    const double built = cpu_seconds_of([&] { index = index_of(grid); });
    fmt::print("| {} | {:.2f} | {:.1f} | {:.0f} | {:.1f} | {:.1f} | {} | {:.2f} | {:.1f} |\n", side,
               made, megabytes, time_edits(*grid), time_rows(*grid, rows),
               time_rows(*grid, rows, index), kind_of(*index), built,
               static_cast<double>(index->bytes()) / 1e6);
    std::fflush(stdout);
  }
}

/// Four copies across and four down.
Grid tiled(const Grid& grid) {
  GridSpec spec = grid.spec();
  const Rect one = std::exchange(spec.bounds, {{}, 4 * spec.bounds.width, 4 * spec.bounds.height});
  spec.cells.clear();
  spec.bounds.for_each([&](Cell cell) {
    spec.cells.push_back(grid.terrain_id({cell.x % one.width, cell.y % one.height}));
  });
  return must(Grid::create(spec));
}

void measure_edits(std::span<const std::filesystem::path> maps) {
  std::puts("| Map | A query with no index, µs | An edit, µs | In queries | On 16 copies, µs |");
  std::puts("|---|--:|--:|--:|--:|");
  for (const auto& file : maps) {
    const PathCase map = load_case(file, "uniform", kRows);
    if (std::max(map.grid->bounds().width, map.grid->bounds().height) > 1024) continue;
    const double query = time_rows(*map.grid, map.rows);
    const double edit = time_edits(*map.grid);
    fmt::print("| {} | {:.1f} | {:.0f} | {:.1f} | {:.0f} |\n", map.name, query, edit, edit / query,
               time_edits(tiled(*map.grid)));
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "sizes") {
    prowl::measure_sizes();
  } else if (mode == "edits") {
    prowl::measure_edits(prowl::maps_or_corpus({argv + 2, argv + argc}));
  } else {
    throw std::runtime_error("say `sizes` or `edits`");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "growth_bench: %s\n", error.what());
  return 1;
}
