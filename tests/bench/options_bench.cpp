// What a game's kind of query costs beside a plain one on the same map, without and with the index.
// Every cost is checked between the two, and every twentieth against A*.
//
//   options_bench [CASE] [MAP.map ...]    the cases that begin so; by default, all on the real maps
#include <cmath>
#include <map>

#include "base/random.h"
#include "bench/path_cases.h"
#include "path/pathfinder.h"
#include "support/cut_map.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::size_t kRows = 400;
constexpr std::size_t kRowsPerCheck = 20;

/// A change to a map, and to its queries.
struct Trial {
  const PathCase& map;
  GridEdit edit;
  GridEdit later;  ///< Made after the index is built.
  std::vector<PathQuery> queries;
  std::vector<Cell> doors;  ///< One opens or shuts before each query.
  Random random{1};
  std::shared_ptr<const Grid> ground = map.grid;  ///< What `edit` is made on.

  /// One that the scenario's paths can come to.
  Cell open_cell() {
    const Grid& grid = *map.grid;
    while (true) {
      const Cell cell =
          grid.bounds().origin + Cell{static_cast<int>(random.below(grid.bounds().width)),
                                      static_cast<int>(random.below(grid.bounds().height))};
      if (grid.region(cell) == grid.region(map.rows.back().start)) return cell;
    }
  }
  Rect block_at(Cell cell, int side) const {
    return *overlap({cell, side, side}, map.grid->bounds());
  }

  void scatter(const Terrain& terrain, int count, int side = 1) {
    edit.terrains.push_back(terrain);
    for (int i = 0; i < count; ++i) {
      block_at(open_cell(), side).for_each([&](Cell cell) {
        if (map.grid->is_open(cell)) edit.paints.push_back({{cell}, terrain.name});
      });
    }
  }
  void link(int count) {
    for (int i = 0; i < count; ++i)
      edit.links.push_back({std::to_string(i), open_cell(), open_cell()});
  }
  void fence(int count) {
    while (std::ssize(edit.edges) < count) {
      const Cell cell = open_cell();
      const EdgeKind kind = edit.edges.size() % 2 == 0 ? EdgeKind::wall : EdgeKind::one_way;
      if (map.grid->is_open(cell + Cell{1, 0}))
        edit.edges.push_back({cell, cell + Cell{1, 0}, kind});
    }
  }
  /// Half of them are shut. Each stands anywhere, or else on the middle of some row's path.
  void add_doors(int count, bool are_on_paths, bool do_toggle) {
    later.terrains.push_back({.name = "door", .blocks_movement = true});
    for (int i = 0; i < (do_toggle ? count : count / 2); ++i) {
      const BenchmarkQuery& row = map.rows[random.below(map.rows.size())];
      const Path path = must(Pathfinder().find(*map.grid, {row.start, {{row.goal}}}));
      const bool is_on_path = are_on_paths && !path.cells.empty();
      const Cell cell = is_on_path ? path.cells[path.cells.size() / 2] : open_cell();
      if (i < count / 2) later.paints.push_back({{cell}, "door"});
      if (do_toggle) doors.push_back(cell);
    }
  }
  void cut(int parts) {
    const CutMap levels = CutMap::evenly(map.grid->spec(), parts);
    ground = std::make_shared<const Grid>(must(Grid::create(levels.cut)));
    for (PathQuery& query : queries) {
      query.start = levels.in_cut(query.start);
      query.goals[0].cell = levels.in_cut(query.goals[0].cell);
    }
  }
  void each(const std::function<void(PathQuery&)>& change) {
    std::ranges::for_each(queries, change);
  }
  /// Rows that such a body cannot walk would be refused at once, and so are left out.
  void widen(int size) {
    each([&](PathQuery& query) { query.mover.size = size; });
    const MoverLayer layer(map.grid, {.size = size});
    std::erase_if(queries, [&](const PathQuery& query) {
      return must(Pathfinder().find(layer.mover(), query)).status != PathStatus::found;
    });
  }
};

std::vector<std::pair<std::string_view, std::function<void(Trial&)>>> all_cases() {
  return {
      {"range", [](Trial& t) { t.each([](PathQuery& query) { query.goals[0].range = 1; }); }},
      {"range-8", [](Trial& t) { t.each([](PathQuery& query) { query.goals[0].range = 8; }); }},
      {"limits",
       [](Trial& t) {
         t.each([](PathQuery& query) {
           query.max_cost = 1e6;
           query.max_expansions = 10'000'000;
         });
       }},
      {"8-goals",
       [](Trial& t) {
         t.each([&](PathQuery& query) {
           for (int i = 1; i < 8; ++i) {
             const Cell near{static_cast<int>(t.random.below(41)) - 20,
                             static_cast<int>(t.random.below(41)) - 20};
             query.goals.push_back({clamped(query.goals[0].cell + near, t.map.grid->bounds())});
           }
         });
       }},
      {"area",
       [](Trial& t) {
         t.each(
             [&](PathQuery& query) { query.goals[0].area = {t.block_at(query.goals[0].cell, 8)}; });
       }},
      {"avoid",
       [](Trial& t) {
         const std::vector<Avoid> avoid = {{t.block_at(t.open_cell(), 5)},
                                           {t.block_at(t.open_cell(), 5)},
                                           {t.block_at(t.open_cell(), 5), 4}};
         t.each([&](PathQuery& query) { query.avoid = avoid; });
       }},
      {"size-2", [](Trial& t) { t.widen(2); }},
      {"size-3", [](Trial& t) { t.widen(3); }},
      {"swimmer",
       [](Trial& t) {
         t.scatter({.name = "pond", .blocks_movement = true}, 20, 8);
         t.each([](PathQuery& query) { query.mover.terrains = {{"pond"}}; });
       }},
      {"1-link", [](Trial& t) { t.link(1); }},
      {"100-links", [](Trial& t) { t.link(100); }},
      {"16-levels", [](Trial& t) { t.cut(4); }},
      {"edges", [](Trial& t) { t.fence(20); }},
      {"dear", [](Trial& t) { t.scatter({.name = "mud", .cost = 3}, 20); }},
      {"cheap", [](Trial& t) { t.scatter({.name = "road", .cost = 0.5}, 20); }},
      {"doors", [](Trial& t) { t.add_doors(20, false, false); }},
      {"doors-on-paths", [](Trial& t) { t.add_doors(20, true, false); }},
      {"toggling", [](Trial& t) { t.add_doors(20, false, true); }},
      {"toggling-on-paths", [](Trial& t) { t.add_doors(20, true, true); }},
  };
}

using Layers = std::vector<std::shared_ptr<const MoverLayer>>;

/// The one that each query is asked on. The doors take turns, a shut one and an open one.
Layers layers_for(const Trial& trial, const Grid& indexed) {
  const Mover& mover = trial.queries.at(0).mover;
  auto layer = std::make_shared<const MoverLayer>(
      std::make_shared<const Grid>(must(indexed.edited(trial.later))), mover);
  Layers layers(trial.queries.size(), layer);
  for (std::size_t i = 0; i < layers.size() && !trial.doors.empty(); ++i) {
    const std::size_t half = trial.doors.size() / 2;
    const Cell door = trial.doors[(i / 2 % half) + (i % 2 * half)];
    const std::string terrain = layer->grid()->is_open(door) ? "door" : indexed.terrain(door).name;
    auto grid =
        std::make_shared<const Grid>(must(layer->grid()->edited({.paints = {{{door}, terrain}}})));
    layers[i] = layer = std::make_shared<const MoverLayer>(std::move(grid), mover, layer.get());
  }
  return layers;
}

/// As `time_queries`. Each query first fits the index to its own revision, as the first query of a
/// tick does.
double time_on_each(const Layers& layers, std::span<const PathQuery> queries,
                    const std::shared_ptr<const PathIndex>& index, std::vector<Cost>& costs) {
  Pathfinder pathfinder;
  std::vector<double> passes(3);
  for (double& pass : passes) {
    costs.clear();
    pass = cpu_seconds_of([&] {
      FittedIndex fitted(index, layers[0]->mover());
      for (std::size_t i = 0; i < queries.size(); ++i) {
        if (i > 0) fitted = FittedIndex(index, layers[i]->mover(), fitted, *layers[i - 1]->grid());
        costs.push_back(must(pathfinder.find(layers[i]->mover(), queries[i], &fitted)).cost);
      }
    });
  }
  return 1e6 * median_of(passes) / static_cast<double>(queries.size());
}

/// Microseconds for a query, without and with the index.
std::array<double, 2> time_trial(const Trial& trial,
                                 std::shared_ptr<const PathIndex>& plain_index) {
  const Mover& mover = trial.queries.at(0).mover;
  const auto indexed = std::make_shared<const Grid>(must(trial.ground->edited(trial.edit)));
  const bool is_plain =
      trial.ground == trial.map.grid && trial.edit.size() == 0 && mover == Mover();
  const auto index = is_plain && plain_index ? plain_index : index_of(indexed, mover);
  if (is_plain) plain_index = index;
  const Layers layers = layers_for(trial, *indexed);
  const FittedIndex fitted(index, layers[0]->mover());
  std::array<std::vector<Cost>, 2> costs;
  const std::array times =
      trial.doors.empty()
          ? std::array{time_queries(layers[0]->mover(), trial.queries, nullptr, costs[0]),
                       time_queries(layers[0]->mover(), trial.queries, &fitted, costs[1])}
          : std::array{time_on_each(layers, trial.queries, nullptr, costs[0]),
                       time_on_each(layers, trial.queries, index, costs[1])};
  Pathfinder checker;
  for (std::size_t i = 0; i < trial.queries.size(); ++i) {
    PathQuery query = trial.queries[i];
    query.algorithm = Algorithm::astar;
    if (costs[0][i] != costs[1][i] ||
        (i % kRowsPerCheck == 0 &&
         must(checker.find(layers[i]->mover(), query)).cost != costs[0][i])) {
      throw std::runtime_error(
          fmt::format("wrong cost on {} from {}", trial.map.name, query.start));
    }
  }
  return times;
}

void compare_cases(std::string_view only, std::span<const std::filesystem::path> maps) {
  std::map<std::string_view, std::vector<std::array<double, 2>>> ratios;
  for (const auto& file : maps) {
    const PathCase map = load_case(file, "uniform", kRows);
    std::shared_ptr<const PathIndex> index;
    const auto plain = time_trial({map, {}, {}, plain_queries(map.rows)}, index);
    fmt::print("{}: plain {:.1f} and {:.1f} µs", map.name, plain[0], plain[1]);
    for (const auto& [name, prepare] : all_cases()) {
      Trial trial{map, {}, {}, plain_queries(map.rows)};
      if (!name.starts_with(only)) continue;
      prepare(trial);
      if (trial.queries.size() < kRows / 10) continue;
      const auto times = time_trial(trial, index);
      const auto ratio =
          ratios[name].emplace_back(std::array{times[0] / plain[0], times[1] / plain[1]});
      fmt::print("; {} {:.1f} {:.1f}", name, ratio[0], ratio[1]);
    }
    std::puts("");
    std::fflush(stdout);
  }
  std::puts("\n| Case | Maps | No index | With the index |\n|---|--:|--:|--:|");
  for (const auto& [name, prepare] : all_cases()) {
    const auto& all = ratios[name];
    std::array<double, 2> means = {1, 1};
    for (const auto& ratio : all) {
      for (const int i : {0, 1})
        means[i] *= std::pow(ratio[i], 1 / static_cast<double>(all.size()));
    }
    if (!all.empty())
      fmt::print("| {} | {} | {:.1f} | {:.1f} |\n", name, all.size(), means[0], means[1]);
  }
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  const bool has_case = argc > 1 && !std::string_view(argv[1]).ends_with(".map");
  prowl::compare_cases(has_case ? argv[1] : "",
                       prowl::maps_or_corpus({argv + (has_case ? 2 : 1), argv + argc}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "options_bench: %s\n", error.what());
  return 1;
}
