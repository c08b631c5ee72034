#include "maps/canvas.h"

#include <algorithm>
#include <cmath>

namespace prowl {

Color mix(Color from, Color to, double share) {
  const auto channel = [&](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + ((b - a) * share)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

void draw_line(Image& image, Vec2 from, Vec2 to, double width, Color color) {
  const double reach = (width / 2) + 0.5;
  const Vec2 run = to - from;
  const double length_squared = std::max((run.x * run.x) + (run.y * run.y), 1e-12);
  const std::int32_t top = std::max(0, floor_to_cell(std::min(from.y, to.y) - reach));
  const std::int32_t bottom =
      std::min(image.height - 1, floor_to_cell(std::max(from.y, to.y) + reach));
  for (std::int32_t y = top; y <= bottom; ++y) {
    // Only the part of the line within reach of this row, so that a long slope costs its length.
    const auto x_at = [&](double level, double if_flat) {
      return from.x +
             (run.x * (run.y == 0 ? if_flat : std::clamp((level - from.y) / run.y, 0.0, 1.0)));
    };
    const double a = x_at(y + 0.5 - reach, 0);
    const double b = x_at(y + 0.5 + reach, 1);
    const std::int32_t right = std::min(image.width - 1, floor_to_cell(std::max(a, b) + reach));
    for (std::int32_t x = std::max(0, floor_to_cell(std::min(a, b) - reach)); x <= right; ++x) {
      const Vec2 at = Vec2{x + 0.5, y + 0.5} - from;
      const Vec2 off =
          at - (run * std::clamp(((at.x * run.x) + (at.y * run.y)) / length_squared, 0.0, 1.0));
      const double cover = reach - std::sqrt((off.x * off.x) + (off.y * off.y));
      Color& pixel = image.pixels[(static_cast<std::size_t>(y) * image.width) + x];
      if (cover > 0) pixel = mix(pixel, color, std::min(cover, 1.0));
    }
  }
}

void draw_lines(Image& image, std::span<const Vec2> points, double width, Color color) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    draw_line(image, points[i - 1], points[i], width, color);
  }
}

}  // namespace prowl
