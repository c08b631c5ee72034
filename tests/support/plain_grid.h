#pragma once

#include <complex>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "grid/spec.h"
#include "path/query.h"

namespace prowl {

/// The slow, obviously right twin of `Grid` and of the searches. It shares no code with them: it
/// finds neighbours from where cells are drawn, and keeps costs as doubles.
class PlainGrid {
 public:
  explicit PlainGrid(GridSpec spec);

  void apply(const GridEdit& edit);

  /// The grid as this mover finds it: a cell is open where its whole body fits.
  PlainGrid for_mover(const Mover& mover, std::span<const Avoid> avoid = {}) const;
  std::vector<Cell> body(Cell anchor, int size) const;

  const GridSpec& spec() const { return spec_; }
  const Terrain& terrain(Cell cell) const;
  double penalty(Cell cell) const;
  bool is_open(Cell cell) const;
  bool is_closed(Cell from, Cell to) const { return closed_.contains({from, to}); }
  std::vector<Cell> edge_neighbors(Cell cell) const;
  /// Each legal step to a neighbour, with its cost.
  std::map<Cell, double> steps_from(Cell cell) const;

  /// A step or a link, with its cost in whole 2^-30ths, for tests that must know a tie exactly.
  struct Way {
    Cell to;
    std::int64_t cost;
    std::string link;
  };
  /// The cell itself may be blocked.
  std::vector<Way> ways_from(Cell cell) const;

  /// Dijkstra's algorithm: the cost of reaching every cell that can be reached.
  std::map<Cell, double> costs_from(Cell start) const;

  /// The cost of walking these cells, or nothing if a step is illegal.
  std::optional<double> walk(std::span<const Cell> cells) const;

  /// Where a cell's centre is drawn, with 1 between cells that share an edge.
  std::complex<double> centre(Cell cell) const;
  /// The cells at most `range` steps away with no walls, on the map or off it.
  std::set<Cell> within(Cell cell, int range) const;
  /// The cells under the line between two centres, moved a hair to the `side`, 1 or -1.
  std::vector<Cell> line(Cell from, Cell to, int side) const;
  bool sees(Cell from, Cell to) const;

 private:
  /// Each diagonal neighbour, with the two cells beside the step to it.
  std::map<Cell, std::vector<Cell>> corners_of(Cell cell) const;
  /// Each legal step, with its length.
  std::map<Cell, double> lengths_from(Cell cell) const;
  std::map<Cell, double> steps_and_links_from(Cell cell) const;
  std::size_t index_of(Cell cell) const;
  void set_edge(const Edge& edge);

  GridSpec spec_;
  std::set<std::pair<Cell, Cell>> closed_;
  std::set<Cell> unfit_;
  std::map<Cell, double> penalties_;
};

}  // namespace prowl
