#pragma once

#include <cstdint>
#include <vector>

#include "base/cell.h"
#include "base/vec2.h"
#include "grid/topology.h"

namespace prowl {

/// Rounds down to a coordinate. What is too far for any grid, or not a number, stays off them all.
std::int32_t floor_to_cell(double value);

/// Where the cells of a topology lie in a picture, as Tiled draws them. Points are in pixels, and
/// y grows downward.
///
/// Underneath is the *flat* plane, where every topology is lines of cells one unit wide and one
/// unit apart: the map's rows, or its columns if those are what is shifted.
class Layout {
 public:
  /// `tile` is the box around a cell, and `side` the length of a hexagon's sides along the stagger
  /// axis. An isometric map has the top corner of cell (0,0) at the origin.
  Layout(const Topology& topology, Vec2 tile, double side);

  const Topology& topology() const { return topology_; }
  Vec2 tile() const { return tile_; }

  Vec2 center(Cell cell) const { return from_flat(flat_center(cell)); }
  Cell cell_at(Vec2 point) const { return flat_cell_at(to_flat(point)); }
  /// The four or six corners of a cell, in order around it.
  std::vector<Vec2> corners(Cell cell) const;

  Vec2 to_flat(Vec2 point) const;
  Vec2 from_flat(Vec2 flat) const;
  Vec2 flat_center(Cell cell) const;
  Cell flat_cell_at(Vec2 flat) const;

  /// Turns a cell into (place in its line, line), and back.
  Cell as_lines(Cell cell) const { return by_columns_ ? Cell{cell.y, cell.x} : cell; }

 private:
  Vec2 as_lines(Vec2 point) const { return by_columns_ ? Vec2{point.y, point.x} : point; }
  double shift_of(std::int32_t line) const { return topology_.is_shifted_line(line) ? 0.5 : 0; }

  Topology topology_;
  Vec2 tile_;
  bool by_columns_;
  Vec2 unit_;       // in pixels, along a line and across lines
  double tip_ = 0;  // how far the pointed end of a cell reaches into the next line
};

}  // namespace prowl
