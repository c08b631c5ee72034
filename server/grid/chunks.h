#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "base/cell.h"
#include "grid/rects.h"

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

/// A cell relative to its grid's origin, in 32 bits. The order is row by row.
constexpr std::uint32_t pack(Cell local) {
  return (static_cast<std::uint32_t>(local.y) << 16U) | static_cast<std::uint32_t>(local.x);
}
constexpr Cell unpack(std::uint32_t id) {
  return {static_cast<std::int32_t>(id & 0xffffU), static_cast<std::int32_t>(id >> 16U)};
}

/// A chunk's first cell, in the user's coordinates.
constexpr Cell corner_of(const Rect& bounds, Cell chunk) {
  return bounds.origin + Cell{chunk.x * kChunkSide, chunk.y * kChunkSide};
}
/// The cells of a chunk that are on the map.
constexpr Rect cells_in_chunk(const Rect& bounds, Cell chunk) {
  return *overlap({corner_of(bounds, chunk), kChunkSide, kChunkSide}, bounds);
}
/// The chunks that hold some of an area, which must be partly on the map.
constexpr Rect chunks_under(const Rect& bounds, const Rect& area) {
  const Rect part = *overlap(area, bounds);
  return rect_between(chunk_of(part.origin - bounds.origin), chunk_of(part.last() - bounds.origin));
}

/// The chunks of a grid, shared between copies until one writes. The table and its rows are shared
/// too, so a copy costs nothing, and its first write a row and a column of pointers.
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
    rows_ = std::make_shared<Rows>(extent_.height, row);
  }

  /// The coordinates of all chunks.
  const Rect& extent() const { return extent_; }

  const Chunk& operator[](Cell chunk) const { return *rows_[chunk.y][chunk.x]; }

  Chunk& write(Cell chunk) {
    std::shared_ptr<Chunk>& shared = place_of(chunk);
    if (shared.use_count() > 1) shared = std::make_shared<Chunk>(*shared);
    return *shared;
  }
  /// Puts a blank chunk in the place of one.
  Chunk& replace(Cell chunk) { return *(place_of(chunk) = std::make_shared<Chunk>()); }
  /// Takes a chunk from another table of the same size.
  void share(Cell chunk, const ChunkTable& other) {
    place_of(chunk) = other.rows_[chunk.y][chunk.x];
  }

  /// Calls `visit(chunk)` for each chunk that two tables of one size do not share.
  template <class Visit>
  void for_each_unshared(const ChunkTable& other, Visit visit) const {
    for (int y = 0; y < extent_.height; ++y) {
      for (int x = 0; x < extent_.width && rows_[y] != other.rows_[y]; ++x) {
        if (rows_[y][x] != other.rows_[y][x]) visit(Cell{x, y});
      }
    }
  }

 private:
  using Row = std::shared_ptr<Chunk>[];  // a vector would cost another pointer hop
  using Rows = std::shared_ptr<Row>[];

  template <class Item>
  static Item* own(std::shared_ptr<Item[]>& items, int count) {
    if (items.use_count() > 1) {
      auto copy = std::make_shared<Item[]>(count);
      std::copy_n(items.get(), count, copy.get());
      items = std::move(copy);
    }
    return items.get();
  }

  std::shared_ptr<Chunk>& place_of(Cell chunk) {
    return own(own(rows_, extent_.height)[chunk.y], extent_.width)[chunk.x];
  }

  Rect extent_;
  std::shared_ptr<Rows> rows_;
};

}  // namespace prowl
