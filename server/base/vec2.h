#pragma once

namespace prowl {

/// A position finer than a cell, or the difference between two. Cell (3,4) spans x from 3 to 4 and
/// y from 4 to 5, so its centre is (3.5, 4.5).
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

}  // namespace prowl
