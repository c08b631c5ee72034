// The maps and queries of the path benchmarks.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "maps/moving_ai.h"
#include "path/index/path_index.h"
#include "runtime/options.h"

namespace prowl {

struct PathCase {
  std::string name;
  std::shared_ptr<const Grid> grid;
  std::vector<BenchmarkQuery> rows;
  bool has_lengths = false;  ///< Whether the lengths that the rows state hold on this grid.
};

/// The maps that were named, or else the corpus of real ones. Throws if there are none.
std::vector<std::filesystem::path> maps_or_corpus(std::vector<std::filesystem::path> named);

/// A `.map` file, and so many evenly spaced rows of the `.scen` file beside it. The variants:
///
///   uniform   as it is
///   weighted  painted with seeded patches of 8 to 40 cells a side and cost 1 to 9, until their
///             areas add up to the map's
///   four-way  with no diagonal steps
///   hex       with its cells read as hexagons
PathCase load_case(const std::filesystem::path& map, std::string_view variant, std::size_t rows);

std::shared_ptr<const PathIndex> index_of(std::shared_ptr<const Grid> grid,
                                          const Mover& mover = {});
std::string_view kind_of(const PathIndex& index);

/// CPU microseconds for each query, as the median of three passes. Each pass leaves its `costs`.
double time_queries(const MoverGrid& mover, std::span<const PathQuery> queries,
                    const FittedIndex* index, std::vector<Cost>& costs);
/// From each row's start to its goal, for turning points.
std::vector<PathQuery> plain_queries(std::span<const BenchmarkQuery> rows);

/// What this process spends on it.
double cpu_seconds_of(const std::function<void()>& work);

double median_of(std::vector<double> values);

}  // namespace prowl
