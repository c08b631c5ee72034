#pragma once

#include <memory>
#include <vector>

#include "grid/chunks.h"

namespace prowl {

/// A value for every cell of a grid, which takes memory only for the chunks that are looked at.
template <class T>
class CellNotes {
 public:
  explicit CellNotes(const Rect& bounds)
      : origin_(bounds.origin), last_(chunk_of({bounds.width - 1, bounds.height - 1})) {}

  /// On the first look at a chunk, `fill(area, values)` may set its values. The area is a whole
  /// chunk, even where the map ends sooner.
  template <class Fill>
  T& at(Cell cell, Fill fill) {
    if (chunks_.empty()) chunks_.resize(index_of(last_) + 1);
    const Cell chunk = chunk_of(cell - origin_);
    auto& values = chunks_[index_of(chunk)];
    if (values == nullptr) {
      values = std::make_unique<ChunkArray<T>>();
      const Cell corner = origin_ + Cell{chunk.x * kChunkSide, chunk.y * kChunkSide};
      fill(Rect{corner, kChunkSide, kChunkSide}, *values);
    }
    return (*values)[slot_of(cell - origin_)];
  }

  T& operator[](Cell cell) {
    return at(cell, [](const Rect&, ChunkArray<T>&) {});
  }

 private:
  int index_of(Cell chunk) const { return (chunk.y * (last_.x + 1)) + chunk.x; }

  Cell origin_;
  Cell last_;
  std::vector<std::unique_ptr<ChunkArray<T>>> chunks_;
};

}  // namespace prowl
