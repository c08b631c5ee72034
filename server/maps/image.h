#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace prowl {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend bool operator==(Color, Color) = default;
};

struct Image {
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<Color> pixels;  ///< Row by row.
};

/// Reads a PNG of any colour type and depth. It may have as many pixels as a grid has cells.
Result<Image> decode_png(std::string_view bytes);
/// How many pixels it has, by its header.
Result<std::int64_t> count_pixels(std::string_view bytes);
Result<std::string> encode_png(const Image& image);

}  // namespace prowl
