// Every topology is a lattice in disguise. Cells are stored and named in the user's coordinates,
// and all geometry (directions, distances, lines) is done on the lattice:
//
//   square, isometric   the lattice is the map itself
//   staggered diamonds  the same square lattice, turned by 45 degrees
//   hexagons            axial coordinates: the square lattice, where the steps (1,-1) and (-1,1)
//                       cross an edge, and the steps (1,1) and (-1,-1) do not exist
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/cell.h"
#include "grid/direction.h"

namespace prowl {

enum class Shape : std::uint8_t { square, isometric, staggered, hex };

inline constexpr std::array<std::string_view, 4> kShapeNames = {"square", "isometric", "staggered",
                                                                "hex"};

/// Which lines of a staggered or hex map are shifted by half a cell: rows to the right (Tiled's
/// stagger axis y), or columns downward (axis x).
enum class Stagger : std::uint8_t { odd_rows, even_rows, odd_columns, even_columns };

inline constexpr std::array<std::string_view, 4> kStaggerNames = {"odd-rows", "even-rows",
                                                                  "odd-columns", "even-columns"};

class Topology {
 public:
  Topology() : Topology(Shape::square) {}
  explicit Topology(Shape shape, Stagger stagger = Stagger::odd_rows);

  Shape shape() const { return shape_; }
  Stagger stagger() const { return stagger_; }

  /// Whether every other line is shifted. If not, the map is its own lattice.
  bool is_shifted() const { return shape_ == Shape::staggered || shape_ == Shape::hex; }
  bool shifts_columns() const {
    return stagger_ == Stagger::odd_columns || stagger_ == Stagger::even_columns;
  }
  /// Whether this row, or this column if it `shifts_columns`, is drawn half a cell along.
  bool is_shifted_line(int line) const { return is_shifted() && ((line & 1) != 0) == shifts_odd(); }

  /// The directions that cross an edge, and those that pass through a corner.
  Directions edges() const { return {shape_ == Shape::hex ? kHexEdges : kSquareEdges}; }
  Directions corners() const { return {shape_ == Shape::hex ? std::uint8_t{0} : kSquareCorners}; }
  Directions neighbors() const { return edges() | corners(); }

  /// Cells of the same parity, 0 or 1, have their neighbours at the same offsets.
  int parity_of(Cell cell) const { return (shifts_columns() ? cell.x : cell.y) & 1; }
  Cell neighbor(Cell cell, Direction direction) const {
    return cell + offsets_[parity_of(cell)][direction];
  }
  /// How many rows or columns a step can span.
  int step_reach() const { return shape_ == Shape::staggered ? 2 : 1; }

  /// The direction from a cell to its neighbour across an edge or a corner, if it is one.
  std::optional<Direction> direction_to(Cell from, Cell to) const;

  /// The direction that points that way, if there is one. Hexagons lack two of the eight.
  std::optional<Direction> direction_of(Heading heading) const;

  Cell to_lattice(Cell cell) const { return is_shifted() ? unshift(cell) : cell; }
  Cell from_lattice(Cell point) const { return is_shifted() ? shift(point) : point; }

  /// `to - from`, on the lattice.
  [[gnu::always_inline]] Cell delta(Cell from, Cell to) const {
    return is_shifted() ? shifted_delta(from, to) : to - from;
  }

  /// Where a cell's centre is drawn, in half cells along the shifted lines and in whole lines
  /// across them. On a map with no shift it is the cell itself.
  Cell doubled(Cell cell) const;

  friend bool operator==(const Topology&, const Topology&) = default;

 private:
  static constexpr std::uint8_t kSquareEdges = 0b0101'0101;
  static constexpr std::uint8_t kSquareCorners = 0b1010'1010;
  static constexpr std::uint8_t kHexEdges = 0b1101'1101;

  bool shifts_odd() const {
    return stagger_ == Stagger::odd_rows || stagger_ == Stagger::odd_columns;
  }
  Cell shifted_delta(Cell from, Cell to) const { return unshift(to) - unshift(from); }
  Cell unshift(Cell cell) const;
  Cell shift(Cell point) const;
  Cell as_rows(Cell cell) const { return shifts_columns() ? Cell{cell.y, cell.x} : cell; }
  int shift_of(int line) const;

  Shape shape_;
  Stagger stagger_;
  std::array<std::array<Cell, 8>, 2> offsets_;  // by the parity of the line, then by direction
};

// Even lines count as unshifted, so that cell (0,0) is the lattice's origin in every layout.
inline int Topology::shift_of(int line) const { return shifts_odd() ? (line & 1) : -(line & 1); }

inline Cell Topology::doubled(Cell cell) const {
  if (!is_shifted()) return cell;
  const auto [along, line] = as_rows(cell);
  return as_rows({(2 * along) + shift_of(line), line});
}

inline Cell Topology::unshift(Cell cell) const {
  const auto [halves, line] = as_rows(doubled(cell));
  if (shape_ == Shape::hex) return {(halves - line) / 2, line};
  return {(line + halves) / 2, (line - halves) / 2};
}

inline Cell Topology::shift(Cell point) const {
  const int line = shape_ == Shape::hex ? point.y : point.x + point.y;
  const int halves = shape_ == Shape::hex ? (2 * point.x) + point.y : point.x - point.y;
  return as_rows({(halves - shift_of(line)) / 2, line});
}

}  // namespace prowl
