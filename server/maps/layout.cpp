#include "maps/layout.h"

#include <algorithm>
#include <cmath>

namespace prowl {

std::int32_t floor_to_cell(double value) {
  constexpr double kFar = 1e9;
  return static_cast<std::int32_t>(value > -kFar ? std::floor(std::min(value, kFar)) : -kFar);
}

Layout::Layout(const Topology& topology, Vec2 tile, double side)
    : topology_(topology), tile_(tile), by_columns_(topology.shifts_columns()) {
  unit_ = as_lines(tile);
  if (!topology.is_shifted()) return;
  const double length = unit_.y;
  unit_.y = (length + (topology.shape() == Shape::hex ? std::min(side, length) : 0)) / 2;
  tip_ = (length / unit_.y) - 1;
}

Vec2 Layout::to_flat(Vec2 point) const {
  point = as_lines(point);
  const Vec2 flat{point.x / unit_.x, point.y / unit_.y};
  return topology_.shape() == Shape::isometric ? Vec2{flat.y + flat.x, flat.y - flat.x} : flat;
}

Vec2 Layout::from_flat(Vec2 flat) const {
  if (topology_.shape() == Shape::isometric) flat = Vec2{flat.x - flat.y, flat.x + flat.y} * 0.5;
  return as_lines(Vec2{flat.x * unit_.x, flat.y * unit_.y});
}

Vec2 Layout::flat_center(Cell cell) const {
  const auto [along, line] = as_lines(cell);
  return {along + 0.5 + shift_of(line), line + ((1 + tip_) / 2)};
}

Cell Layout::flat_cell_at(Vec2 flat) const {
  const std::int32_t line = floor_to_cell(flat.y);
  const std::int32_t along = floor_to_cell(flat.x - shift_of(line));
  // Between the tips of this line's cells are those of the line before.
  const double off_center = std::abs(flat.x - shift_of(line) - along - 0.5);
  if (flat.y - line >= 2 * off_center * tip_) return as_lines(Cell{along, line});
  return as_lines(Cell{floor_to_cell(flat.x - shift_of(line - 1)), line - 1});
}

std::vector<Vec2> Layout::corners(Cell cell) const {
  const double end = (1 + tip_) / 2;
  const double side = (1 - tip_) / 2;
  std::vector<Vec2> corners;
  if (topology_.shape() == Shape::hex) {
    corners = {{0, -end}, {0.5, -side}, {0.5, side}, {0, end}, {-0.5, side}, {-0.5, -side}};
  } else if (topology_.shape() == Shape::staggered) {
    corners = {{0, -end}, {0.5, 0}, {0, end}, {-0.5, 0}};
  } else {
    corners = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  }
  for (Vec2& corner : corners) corner = from_flat(flat_center(cell) + corner);
  return corners;
}

}  // namespace prowl
