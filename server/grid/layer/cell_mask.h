#pragma once

#include <array>
#include <cstdint>

#include "grid/chunks.h"
#include "grid/topology.h"

namespace prowl {

/// A bit for each line of a chunk, or for each cell of a line.
using Lanes = std::uint64_t;
/// A bit for each cell of a chunk: bit x of word y.
using ChunkBits = std::array<Lanes, kChunkSide>;

/// The bits whose number has a 0 at each place in turn.
inline constexpr std::array<Lanes, kChunkBits> kLowHalves = {
    0x5555'5555'5555'5555, 0x3333'3333'3333'3333, 0x0f0f'0f0f'0f0f'0f0f,
    0x00ff'00ff'00ff'00ff, 0x0000'ffff'0000'ffff, 0x0000'0000'ffff'ffff};

constexpr bool has_cell(const ChunkBits& bits, Cell local) {
  return ((bits[local.y & (kChunkSide - 1)] >> (local.x & (kChunkSide - 1))) & 1U) != 0;
}

/// Rows become columns.
ChunkBits transposed(ChunkBits bits);

/// A set of the cells in and around a chunk, a row to a word, so that a rule can be applied to a
/// whole row at once. Cells are relative to the chunk's corner.
class CellMask {
 public:
  /// Room for the largest body around any cell of the chunk or beside it.
  static constexpr Rect kWindow{{-24, -24}, 128, 128};

  /// Takes any rectangle.
  void add(const Rect& area);
  void add_run(int y, int x, int length) {
    row(y) |= (~Row{0} >> (kWindow.width - length)) << (x - kWindow.origin.x);
  }
  bool has(Cell cell) const { return (word(cell.y, cell.x) & 1U) != 0; }
  /// The 64 cells of a row from `x` on.
  Lanes word(int y, int x = 0) const {
    return static_cast<Lanes>(row(y) >> (x - kWindow.origin.x));
  }

  CellMask& operator|=(const CellMask& other);
  CellMask& operator&=(const CellMask& other);
  CellMask& operator-=(const CellMask& other);

  /// Mirrored in the diagonal. It keeps only the chunk and one cell around it.
  CellMask transposed() const;

 private:
  friend class ChunkFrame;
  using Row = __uint128_t;

  Row row(int y) const { return rows_[y - kWindow.origin.y]; }
  Row& row(int y) { return rows_[y - kWindow.origin.y]; }

  std::array<Row, kWindow.height> rows_{};
};

/// Where a chunk lies on its map, which says where each of its cells has its neighbours.
class ChunkFrame {
 public:
  /// `corner` is in the user's coordinates.
  ChunkFrame(const Topology& topology, Cell corner) : topology_(topology), corner_(corner) {}

  const Topology& topology() const { return topology_; }
  Cell corner() const { return corner_; }

  /// The cells whose neighbour in that direction is in the mask.
  CellMask beside(const CellMask& mask, Direction direction) const;
  /// The same, for the chunk alone.
  ChunkBits bits_beside(const CellMask& mask, Direction direction) const;
  /// The chunk's cells that are in the mask, or have a neighbour in it.
  ChunkBits bits_near(const CellMask& mask) const;

 private:
  /// By whether a cell's line is an odd number of lines from the corner.
  std::array<Cell, 2> offsets(Direction direction) const;

  const Topology& topology_;
  Cell corner_;
};

}  // namespace prowl
