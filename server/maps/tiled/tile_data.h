#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cell.h"
#include "base/result.h"
#include "base/vec2.h"

namespace prowl::tiled {

/// The bits of a global tile id that name the tile. The other four flip and turn it.
inline constexpr std::uint32_t kTileBits = 0x0FFF'FFFF;
inline constexpr std::uint32_t kFlipsAcross = 0x8000'0000;
inline constexpr std::uint32_t kFlipsDown = 0x4000'0000;
/// On hexagons this turns it by 60 degrees instead, and the next by 120.
inline constexpr std::uint32_t kSwapsAxes = 0x2000'0000;
inline constexpr std::uint32_t kTurnsHexagon = 0x1000'0000;

enum class Encoding : std::uint8_t { list, csv, base64, zlib, gzip, zstd };

/// The grid of an LDtk layer, whose cells need not be those of its level.
struct LayerGrid {
  Rect cells;
  Vec2 corner;       ///< Of the first, in cells of the level.
  double scale = 1;  ///< How many of them span a cell of the level.
};

/// A block of a layer's tiles, still as the file has them, so that only one is unpacked at a time.
struct Chunk {
  Rect area;  ///< Within the limits of a grid.
  int line = 0;
  Encoding encoding = Encoding::list;
  std::string text;
  std::vector<std::uint32_t> gids;
  std::optional<LayerGrid> grid;  ///< That `gids` are on. A cell takes the one at its centre.
};

/// The global ids of a chunk, row by row. Takes no more memory than its area calls for.
Result<std::vector<std::uint32_t>> unpack(const Chunk& chunk);

/// Global ids, compressed with zlib and in base64.
Result<std::string> pack(std::span<const std::uint32_t> gids);

}  // namespace prowl::tiled
