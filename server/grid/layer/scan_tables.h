// How far the scans of a jump search (see jump_rules.h) go, from each cell of one chunk of a map
// whose lines are shifted. Its straight lines zigzag through the rows, so they cannot be read as
// bits.
#pragma once

#include <array>
#include <cstdint>

#include "grid/layer/cell_mask.h"
#include "grid/layer/jump_rules.h"

namespace prowl {

/// What lies ahead of a scan that has just arrived at a cell.
class ScanRun {
 public:
  enum class End : std::uint8_t { wall, jump_point, next_chunk };

  ScanRun() = default;
  ScanRun(int steps, End end) : bits_((steps * 4) + static_cast<int>(end)) {}

  /// To its last cell in this chunk.
  int steps() const { return bits_ / 4; }
  End end() const { return static_cast<End>(bits_ % 4); }

 private:
  std::uint8_t bits_ = 0;
};

/// By trailing direction, halved.
using ScanTables = std::array<ChunkArray<ScanRun>, 4>;

/// `open` has the neighbours of each cell as `JumpRules::forced` takes them.
void fill_scan_tables(const ChunkFrame& frame, const JumpRules& rules,
                      const ChunkArray<Directions>& moves, const ChunkArray<Directions>& open,
                      const ChunkBits& stops, ScanTables& tables);

}  // namespace prowl
