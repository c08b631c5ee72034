#pragma once

#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "grid/topology.h"

namespace prowl {

/// A position in pixels. y grows downward.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// Rounds down to a coordinate. What is too far for any grid, or not a number, stays off them all.
std::int32_t floor_to_cell(double value);

/// Where the cells of a topology lie in a picture, as Tiled draws them.
///
/// Underneath is the *flat* plane, where every topology is lines of cells one unit wide and one
/// unit apart: the map's rows, or its columns if those are what is shifted.
class Layout {
 public:
  /// `tile` is the box around a cell, and `side` the length of a hexagon's sides along the stagger
  /// axis. An isometric map has the top corner of cell (0,0) at the origin.
  Layout(const Topology& topology, Point tile, double side);

  const Topology& topology() const { return topology_; }
  Point tile() const { return tile_; }

  Point center(Cell cell) const { return from_flat(flat_center(cell)); }
  Cell cell_at(Point point) const { return flat_cell_at(to_flat(point)); }
  /// The four or six corners of a cell, in order around it.
  std::vector<Point> corners(Cell cell) const;

  Point to_flat(Point point) const;
  Point from_flat(Point flat) const;
  Point flat_center(Cell cell) const;
  Cell flat_cell_at(Point flat) const;

  /// Turns a cell into (place in its line, line), and back.
  Cell as_lines(Cell cell) const { return by_columns_ ? Cell{cell.y, cell.x} : cell; }

 private:
  Point as_lines(Point point) const { return by_columns_ ? Point{point.y, point.x} : point; }
  double shift_of(std::int32_t line) const { return (line & 1) == shifted_parity_ ? 0.5 : 0; }

  Topology topology_;
  Point tile_;
  bool by_columns_;
  int shifted_parity_ = -1;
  Point unit_;      // in pixels, along a line and across lines
  double tip_ = 0;  // how far the pointed end of a cell reaches into the next line
};

}  // namespace prowl
