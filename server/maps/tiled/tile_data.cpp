#include "maps/tiled/tile_data.h"

#include <algorithm>
#include <bit>

#define ZLIB_CONST
#include <absl/strings/escaping.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/text.h"
#include "maps/layout.h"

namespace prowl::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "tile data is used as it is stored");

using Gids = std::vector<std::uint32_t>;

constexpr std::size_t kGidBytes = sizeof(std::uint32_t);

Error too_long(const Rect& area) {
  return invalid("the data runs past its declared size of {}x{}", area.width, area.height);
}

Status check_tile_count(std::size_t count, const Rect& area) {
  const auto needed = static_cast<std::size_t>(area.area());
  if (count == needed) return {};
  if (count > needed) return too_long(area);
  const auto end = static_cast<std::int32_t>(count);
  return invalid("the data ends at cell {}, after {} of the {} tiles of {}x{}",
                 area.origin + Cell{end % area.width, end / area.width}, count, needed, area.width,
                 area.height);
}

Result<Gids> read_csv(const Chunk& chunk) {
  const auto separates = [](char c) { return c == ',' || c == ';' || (c >= 0 && c <= ' '); };
  const Rect& area = chunk.area;
  const auto end = chunk.text.end();
  Gids gids;
  for (auto at = std::find_if_not(chunk.text.begin(), end, separates); at != end;) {
    const auto count = static_cast<std::int32_t>(gids.size());
    if (count == area.area()) return too_long(area);
    const auto stop = std::find_if(at, end, separates);
    const auto gid = parse_integer(std::string_view(at, stop), 0, UINT32_MAX);
    if (!gid) {
      return gid.error().at(
          fmt::format("cell {}", area.origin + Cell{count % area.width, count / area.width}));
    }
    gids.push_back(static_cast<std::uint32_t>(*gid));
    at = std::find_if_not(stop, end, separates);
  }
  return gids;
}

// Each of these fills `out` as far as it can, and gives the number of bytes.

Result<std::size_t> inflate_zlib(std::string_view bytes, std::span<std::byte> out) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) return failure(Code::internal, "zlib failed");
  const int outcome = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (outcome == Z_STREAM_END || stream.avail_out == 0) return out.size() - stream.avail_out;
  return invalid("the compressed data is {}", outcome == Z_BUF_ERROR ? "cut short" : "damaged");
}

Result<std::size_t> inflate_zstd(std::string_view bytes, std::span<std::byte> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
  switch (ZSTD_getErrorCode(size)) {
    case ZSTD_error_no_error: return size;
    case ZSTD_error_dstSize_tooSmall: return out.size();
    case ZSTD_error_srcSize_wrong: return invalid("the compressed data is cut short");
    default: return invalid("the compressed data is damaged");
  }
}

Result<std::size_t> copy_plain(std::string_view bytes, std::span<std::byte> out) {
  return bytes.copy(reinterpret_cast<char*>(out.data()), out.size());
}

Result<Gids> read_base64(const Chunk& chunk) {
  std::string bytes;
  if (!absl::Base64Unescape(chunk.text, &bytes)) {
    return invalid("the base64 data is damaged or cut short");
  }
  Gids gids(chunk.area.area() + 1);  // Data that reaches the spare one is too long.
  auto* fill = chunk.encoding == Encoding::base64 ? copy_plain : inflate_zlib;
  if (chunk.encoding == Encoding::zstd) fill = inflate_zstd;
  const std::size_t size = PROWL_TRY(fill(bytes, std::as_writable_bytes(std::span(gids))));
  if (size > (gids.size() - 1) * kGidBytes) return too_long(chunk.area);
  gids.resize(size / kGidBytes);
  return gids;
}

Gids resample(const Chunk& chunk, const LayerGrid& grid) {
  Gids gids;
  gids.reserve(chunk.area.area());
  chunk.area.for_each([&](Cell cell) {
    const Vec2 centre = (Vec2{cell.x + 0.5, cell.y + 0.5} - grid.corner) * grid.scale;
    const Cell own{floor_to_cell(centre.x), floor_to_cell(centre.y)};
    gids.push_back(grid.cells.contains(own) ? chunk.gids[grid.cells.number_of(own)] : 0);
  });
  return gids;
}

}  // namespace

Result<Gids> unpack(const Chunk& chunk) {
  if (chunk.grid) return resample(chunk, *chunk.grid);
  if (chunk.encoding == Encoding::list) {
    PROWL_TRY(check_tile_count(chunk.gids.size(), chunk.area));
    return chunk.gids;
  }
  Gids gids = PROWL_TRY(chunk.encoding == Encoding::csv ? read_csv(chunk) : read_base64(chunk));
  PROWL_TRY(check_tile_count(gids.size(), chunk.area));
  return gids;
}

Result<std::string> pack(std::span<const std::uint32_t> gids) {
  uLongf size = compressBound(gids.size_bytes());
  std::string bytes(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                reinterpret_cast<const Bytef*>(gids.data()), gids.size_bytes(), 3) != Z_OK) {
    return failure(Code::internal, "zlib failed");
  }
  return absl::Base64Escape({bytes.data(), size});
}

}  // namespace prowl::tiled
