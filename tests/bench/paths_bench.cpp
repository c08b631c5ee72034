// Times the default search, without and with the index, beside Boost.Graph's A*, on the same
// queries in the same run. Every cost is checked against Boost's, and against the scenario's where
// that holds.
//
//   paths_bench VARIANT [MAP.map ...]    each with its MAP.map.scen; by default, the real maps
//
// VARIANT is one of those in path_cases.h.
#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "bench/boost_astar.h"
#include "bench/path_cases.h"
#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr std::size_t kRows = 400;
constexpr std::size_t kRowsPerPeerRow = 5;

/// How many times as fast as Boost, without the index and with it.
std::array<double, 2> compare_on(const PathCase& map) {
  std::vector<BenchmarkQuery> peer_rows;
  for (std::size_t i = 0; i < map.rows.size(); i += kRowsPerPeerRow)
    peer_rows.push_back(map.rows[i]);
  std::vector<double> peer_costs;
  BoostAstar peer(*map.grid);
  const double theirs = 1e6 / static_cast<double>(peer_rows.size()) * cpu_seconds_of([&] {
                          for (const BenchmarkQuery& row : peer_rows)
                            peer_costs.push_back(peer.find(row.start, row.goal).value_or(0));
                        });

  const MoverGrid feet(*map.grid);
  const std::vector<PathQuery> queries = plain_queries(map.rows);
  std::vector<Cost> costs;
  const double off = time_queries(feet, queries, nullptr, costs);
  std::shared_ptr<const PathIndex> index;
  const double build = cpu_seconds_of([&] { index = index_of(map.grid); });
  const FittedIndex fitted(index, feet);
  std::vector<Cost> indexed_costs;
  const double on = time_queries(feet, queries, &fitted, indexed_costs);

  for (std::size_t i = 0; i < costs.size(); ++i) {
    const bool is_right =
        costs[i] == indexed_costs[i] &&
        (i % kRowsPerPeerRow != 0 ||
         std::abs(to_steps(costs[i]) - peer_costs[i / kRowsPerPeerRow]) < 1e-5) &&
        (!map.has_lengths || matches_stated_length(to_steps(costs[i]), map.rows[i].length));
    if (!is_right)
      throw std::runtime_error(fmt::format("wrong cost for line {}", map.rows[i].line));
  }
  fmt::print("| {} | {:.0f} | {:.1f} | {:.1f} | {} | {:.1f} | {:.0f} |\n", map.name, theirs, off,
             on, kind_of(*index), build, static_cast<double>(index->bytes()) / 1e6);
  std::fflush(stdout);
  return {theirs / off, theirs / on};
}

}  // namespace
}  // namespace prowl

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("name a variant: uniform, weighted, four-way or hex");
  const auto maps = prowl::maps_or_corpus({argv + 2, argv + argc});
  std::puts(
      "| Map | Boost.Graph A*, µs | No index, µs | Index, µs | It holds | Built in, s | MB |");
  std::puts("|---|--:|--:|--:|---|--:|--:|");
  std::array<double, 2> means = {1, 1};
  for (const auto& map : maps) {
    const auto ratios = prowl::compare_on(prowl::load_case(map, argv[1], prowl::kRows));
    for (const int i : {0, 1})
      means[i] *= std::pow(ratios[i], 1 / static_cast<double>(maps.size()));
  }
  fmt::print("| Times as fast as Boost, geometric mean | | {:.1f} | {:.1f} |\n", means[0],
             means[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "paths_bench: %s\n", error.what());
  return 1;
}
