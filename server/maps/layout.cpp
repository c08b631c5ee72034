#include "maps/layout.h"

#include <algorithm>
#include <cmath>

namespace prowl {

std::int32_t floor_to_cell(double value) {
  constexpr double kFar = 1e9;
  return static_cast<std::int32_t>(value > -kFar ? std::floor(std::min(value, kFar)) : -kFar);
}

Layout::Layout(const Topology& topology, Point tile, double side)
    : topology_(topology), tile_(tile), by_columns_(topology.shifts_columns()) {
  unit_ = as_lines(tile);
  if (!topology.is_shifted()) return;
  const Stagger stagger = topology.stagger();
  shifted_parity_ = stagger == Stagger::odd_rows || stagger == Stagger::odd_columns ? 1 : 0;
  const double length = unit_.y;
  unit_.y = (length + (topology.shape() == Shape::hex ? std::min(side, length) : 0)) / 2;
  tip_ = (length / unit_.y) - 1;
}

Point Layout::to_flat(Point point) const {
  point = as_lines(point);
  const Point flat{point.x / unit_.x, point.y / unit_.y};
  return topology_.shape() == Shape::isometric ? Point{flat.y + flat.x, flat.y - flat.x} : flat;
}

Point Layout::from_flat(Point flat) const {
  if (topology_.shape() == Shape::isometric) flat = Point{flat.x - flat.y, flat.x + flat.y} * 0.5;
  return as_lines(Point{flat.x * unit_.x, flat.y * unit_.y});
}

Point Layout::flat_center(Cell cell) const {
  const auto [along, line] = as_lines(cell);
  return {along + 0.5 + shift_of(line), line + ((1 + tip_) / 2)};
}

Cell Layout::flat_cell_at(Point flat) const {
  const std::int32_t line = floor_to_cell(flat.y);
  const std::int32_t along = floor_to_cell(flat.x - shift_of(line));
  // Between the tips of this line's cells are those of the line before.
  const double off_center = std::abs(flat.x - shift_of(line) - along - 0.5);
  if (flat.y - line >= 2 * off_center * tip_) return as_lines(Cell{along, line});
  return as_lines(Cell{floor_to_cell(flat.x - shift_of(line - 1)), line - 1});
}

std::vector<Point> Layout::corners(Cell cell) const {
  const double end = (1 + tip_) / 2;
  const double side = (1 - tip_) / 2;
  std::vector<Point> corners;
  if (topology_.shape() == Shape::hex) {
    corners = {{0, -end}, {0.5, -side}, {0.5, side}, {0, end}, {-0.5, side}, {-0.5, -side}};
  } else if (topology_.shape() == Shape::staggered) {
    corners = {{0, -end}, {0.5, 0}, {0, end}, {-0.5, 0}};
  } else {
    corners = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  }
  for (Point& corner : corners) corner = from_flat(flat_center(cell) + corner);
  return corners;
}

}  // namespace prowl
