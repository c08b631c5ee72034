#pragma once

namespace prowl {

/// A point, or the difference between two. In a world it is in cells: cell (3,4) spans x from 3 to
/// 4 and y from 4 to 5, so its centre is (3.5, 4.5).
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

}  // namespace prowl
