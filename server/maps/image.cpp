#include "maps/image.h"

#include <memory>

#include <png.h>

#include "base/text.h"
#include "grid/spec.h"

namespace prowl {
namespace {

static_assert(sizeof(Color) == 4, "libpng reads and writes the pixels in place");

constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";

/// Drops the chunks that hold no pixels. libpng would inflate every comment and colour profile,
/// megabytes each, and its simplified interface has no way to tell it not to.
std::string without_metadata(std::string_view bytes) {
  constexpr std::size_t kFraming = 12;  // length, type and checksum
  std::string kept(kSignature);
  bytes.remove_prefix(kSignature.size());
  while (bytes.size() >= kFraming) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
    const std::string_view chunk = bytes.substr(0, kFraming + length);
    for (const std::string_view type : {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}) {
      if (chunk.substr(4, 4) == type) kept += chunk;
    }
    bytes.remove_prefix(chunk.size());
  }
  return kept;
}

Error damaged(const png_image& png) {
  return invalid("the picture is damaged or cut short: {}", printable(png.message));
}

/// Reads the header, and leaves the rest to `finish(png)`.
template <class T, class Finish>
Result<T> read_png(std::string_view bytes, Finish finish) {
  if (!bytes.starts_with(kSignature)) return invalid("this is not a PNG file");
  const std::string bare = without_metadata(bytes);
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bare.data(), bare.size()) == 0) return damaged(png);
  PROWL_TRY(check_size(png.width, png.height));
  return finish(png);
}

Result<Image> read_pixels(png_image& png) {
  Image image{static_cast<std::int32_t>(png.width), static_cast<std::int32_t>(png.height)};
  image.pixels.resize(std::size_t{png.width} * png.height);
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // so that mid grey is the same at every depth
  png.warning_or_error = 0;
  png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr);
  // Data past the declared size is only a warning to libpng.
  if (png.warning_or_error != 0) return damaged(png);
  return image;
}

}  // namespace

Result<Image> decode_png(std::string_view bytes) { return read_png<Image>(bytes, read_pixels); }

Result<std::int64_t> count_pixels(std::string_view bytes) {
  return read_png<std::int64_t>(
      bytes, [](const png_image& png) { return std::int64_t{png.width} * png.height; });
}

Result<std::string> encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    return failure(Code::internal, "cannot encode the picture: {}", printable(png.message));
  }
  return bytes.substr(0, size);
}

}  // namespace prowl
