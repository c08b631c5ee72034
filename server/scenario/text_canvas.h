#pragma once

#include <string>

#include "base/cell.h"

namespace prowl {

/// A text map in the making, which starts as all floor.
struct TextCanvas {
  TextCanvas(int width, int height)
      : stride(static_cast<std::size_t>(width) + 1), text(stride * height, '.') {
    for (std::size_t end = width; end < text.size(); end += stride) text[end] = '\n';
  }

  /// Takes an area that is on the map.
  void paint(const Rect& area, char letter) {
    area.for_each([&](Cell cell) { text[(cell.y * stride) + cell.x] = letter; });
  }

  std::size_t stride;
  std::string text;
};

}  // namespace prowl
