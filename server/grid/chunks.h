#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "base/cell.h"

namespace prowl {

inline constexpr int kChunkBits = 6;
inline constexpr int kChunkSide = 1 << kChunkBits;

/// A value for each cell of a chunk, indexed by `slot_of`.
template <class T>
using ChunkArray = std::array<T, std::size_t{kChunkSide} * kChunkSide>;

/// These take a cell relative to the grid's origin.
constexpr Cell chunk_of(Cell local) { return {local.x >> kChunkBits, local.y >> kChunkBits}; }
constexpr int slot_of(Cell local) {
  return ((local.y & (kChunkSide - 1)) << kChunkBits) | (local.x & (kChunkSide - 1));
}

/// The chunks of a grid, shared between copies until one writes. The rows of the table are shared
/// too, so a copy and a write cost a row and a column of pointers, not the whole table.
///
/// A copy may be written while other threads read the original, as long as the original lives.
template <class Chunk>
class ChunkTable {
 public:
  ChunkTable() = default;

  /// Covers `bounds` with one shared blank chunk.
  explicit ChunkTable(const Rect& bounds) {
    const Cell last = chunk_of({bounds.width - 1, bounds.height - 1});
    extent_ = {{}, last.x + 1, last.y + 1};
    const auto row = std::make_shared<Row>(extent_.width, std::make_shared<Chunk>());
    rows_.assign(extent_.height, row);
  }

  /// The coordinates of all chunks.
  const Rect& extent() const { return extent_; }

  const Chunk& operator[](Cell chunk) const { return *rows_[chunk.y][chunk.x]; }

  Chunk& write(Cell chunk) {
    std::shared_ptr<Row>& row = rows_[chunk.y];
    if (row.use_count() > 1) {
      auto copy = std::make_shared<Row>(extent_.width);
      std::copy_n(row.get(), extent_.width, copy.get());
      row = std::move(copy);
    }
    std::shared_ptr<Chunk>& shared = row[chunk.x];
    if (shared.use_count() > 1) shared = std::make_shared<Chunk>(*shared);
    return *shared;
  }

 private:
  using Row = std::shared_ptr<Chunk>[];  // a vector would cost another pointer hop

  Rect extent_;
  std::vector<std::shared_ptr<Row>> rows_;
};

}  // namespace prowl
