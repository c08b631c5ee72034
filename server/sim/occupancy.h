#pragma once

#include <cstdint>

#include "base/cell.h"
#include "grid/chunks.h"

namespace prowl {

/// How many entities hold each cell. Only players can share one. Memory goes only to the chunks
/// that somebody has visited.
class Occupancy {
 public:
  explicit Occupancy(const Rect& bounds) : origin_(bounds.origin), counts_(bounds) {}

  bool is_free(Cell cell) const {
    return counts_[chunk_of(cell - origin_)][slot_of(cell - origin_)] == 0;
  }
  void take(Cell cell) { ++count(cell); }
  void release(Cell cell) { --count(cell); }

 private:
  std::uint32_t& count(Cell cell) {
    return counts_.write(chunk_of(cell - origin_))[slot_of(cell - origin_)];
  }

  Cell origin_;
  ChunkTable<ChunkArray<std::uint32_t>> counts_;
};

}  // namespace prowl
