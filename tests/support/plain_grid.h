#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "grid/spec.h"

namespace prowl {

/// The slow, obviously right twin of `Grid` and of the searches. It shares no code with them: it
/// finds neighbours from where cells are drawn, and keeps costs as doubles.
class PlainGrid {
 public:
  explicit PlainGrid(GridSpec spec);

  void apply(const GridEdit& edit);

  bool is_open(Cell cell) const;
  std::vector<Cell> edge_neighbors(Cell cell) const;
  /// Each legal step, with its cost.
  std::map<Cell, double> steps_from(Cell cell) const;

  /// Dijkstra's algorithm: the cost of reaching every cell that can be reached.
  std::map<Cell, double> costs_from(Cell start) const;

  /// The cost of walking these cells, or nothing if a step is illegal.
  std::optional<double> walk(std::span<const Cell> cells) const;

 private:
  const Terrain& terrain(Cell cell) const;
  std::size_t index_of(Cell cell) const;
  void set_edge(const Edge& edge);

  GridSpec spec_;
  std::set<std::pair<Cell, Cell>> closed_;
};

}  // namespace prowl
