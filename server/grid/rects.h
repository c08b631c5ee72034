// Arithmetic on rectangles that have been checked against a grid, and so cannot overflow.
#pragma once

#include <algorithm>
#include <optional>

#include "base/cell.h"

namespace prowl {

constexpr Rect rect_between(Cell first, Cell last) {
  return {first, last.x - first.x + 1, last.y - first.y + 1};
}

constexpr Rect grown(const Rect& area, int margin) {
  return rect_between(area.origin - Cell{margin, margin}, area.last() + Cell{margin, margin});
}

/// The smallest rectangle that holds both.
constexpr Rect hull(const Rect& a, const Rect& b) {
  return rect_between({std::min(a.origin.x, b.origin.x), std::min(a.origin.y, b.origin.y)},
                      {std::max(a.last().x, b.last().x), std::max(a.last().y, b.last().y)});
}

constexpr std::optional<Rect> overlap(const Rect& a, const Rect& b) {
  const Rect both =
      rect_between({std::max(a.origin.x, b.origin.x), std::max(a.origin.y, b.origin.y)},
                   {std::min(a.last().x, b.last().x), std::min(a.last().y, b.last().y)});
  if (both.width < 1 || both.height < 1) return std::nullopt;
  return both;
}

/// The cell of `area` that is nearest on both axes.
constexpr Cell clamped(Cell cell, const Rect& area) {
  return {std::clamp(cell.x, area.origin.x, area.last().x),
          std::clamp(cell.y, area.origin.y, area.last().y)};
}

}  // namespace prowl
