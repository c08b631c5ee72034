#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/cell.h"
#include "base/result.h"

namespace prowl::tiled {

/// The bits of a global tile id that name the tile. The other four flip and turn it.
inline constexpr std::uint32_t kTileBits = 0x0FFF'FFFF;

enum class Encoding : std::uint8_t { list, csv, base64, zlib, gzip, zstd };

/// A block of a layer's tiles, still as the file has them, so that only one is unpacked at a time.
struct Chunk {
  Rect area;  ///< Within the limits of a grid.
  int line = 0;
  Encoding encoding = Encoding::list;
  std::string text;
  std::vector<std::uint32_t> gids;
};

/// The global ids of a chunk, row by row. Takes no more memory than its area calls for.
Result<std::vector<std::uint32_t>> unpack(const Chunk& chunk);

/// Global ids, compressed with zlib and in base64.
Result<std::string> pack(std::span<const std::uint32_t> gids);

}  // namespace prowl::tiled
