// Arithmetic on points. It uses only operations that IEEE 754 rounds exactly, so every platform
// gets the same bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/cell.h"
#include "base/vec2.h"

namespace prowl {

constexpr double dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
/// Positive if `b` is clockwise from `a`.
constexpr double cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }
constexpr double squared(Vec2 a) { return dot(a, a); }
inline double length(Vec2 a) { return std::sqrt(squared(a)); }

/// A quarter turn clockwise.
constexpr Vec2 right_of(Vec2 a) { return {-a.y, a.x}; }

/// The same direction at length 1, or `fallback` if it is too short to have one.
inline Vec2 unit(Vec2 a, Vec2 fallback = {}) {
  const double size = length(a);
  return size < 1e-9 ? fallback : a * (1 / size);
}

inline Vec2 no_longer_than(Vec2 a, double limit) {
  return squared(a) > limit * limit ? a * (limit / length(a)) : a;
}

/// The value must fit.
constexpr std::int32_t round_down(double value) {
  const auto whole = static_cast<std::int32_t>(value);
  return whole - static_cast<std::int32_t>(value < whole);
}

constexpr Cell cell_under(Vec2 point) { return {round_down(point.x), round_down(point.y)}; }
constexpr Vec2 as_point(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}
constexpr Vec2 middle_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

/// The share of `way`, from 0 to 1, after which one who starts at `from` is nearest the origin.
constexpr double nearest_share(Vec2 from, Vec2 way) {
  const double toward = -dot(from, way);
  return toward <= 0 ? 0 : std::min(1.0, toward / squared(way));
}

/// The unit vector at an angle from 0 to pi, clockwise from east, by Taylor's series.
constexpr Vec2 at_angle(double radians) {
  Vec2 sum;
  Vec2 term{1, 0};
  for (int power = 1; power <= 28; ++power) {
    sum = sum + term;
    term = right_of(term) * (radians / power);
  }
  return sum;
}

/// `a`, turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return (a * turn.x) + (right_of(a) * turn.y); }

/// Turns one unit vector toward another, by no more than the angle of `limit`.
inline Vec2 turned_toward(Vec2 from, Vec2 to, Vec2 limit) {
  if (dot(from, to) >= limit.x) return to;
  return unit(rotated(from, {limit.x, cross(from, to) < 0 ? -limit.y : limit.y}));
}

}  // namespace prowl
