// What the sweeps and scans of a jump search (see jump_rules.h) find in one chunk of a square grid.
//
// A scan ends at a wall, at a forced turn or at one of the layer's stops, and a sweep at a wall or
// a stop. Each table is for sweeps toward +x and +y; the other three quadrants have the same table,
// of the map's mirror image.
#pragma once

#include <array>
#include <cstdint>

#include "grid/layer/cell_mask.h"
#include "grid/spec.h"

namespace prowl {

struct SweepTable {
  /// How scans along one axis end, with a bit for each line that they run on.
  struct Scans {
    Lanes find = 0;  ///< They end at a jump point within the chunk.
    Lanes pass = 0;  ///< They go on into the next chunk.
  };
  /// The cells of one diagonal, which wraps round the chunk, or of one column.
  struct Track {
    Lanes ends = 0;              ///< By y: no step leads on from the cell.
    Lanes turns = 0;             ///< By y: the cell is a stop, or the step to it cut a corner.
    std::array<Scans, 2> scans;  ///< Along x and along y, from each of the cells.
  };

  std::array<Track, kChunkSide> tracks;  ///< By x - y, or by x for columns.
  std::array<Scans, 2> entering;         ///< For scans that come in from the chunk before.
  std::array<std::array<Lanes, kChunkSide>, 2> stops;  ///< By axis and line: where scans end.
};

/// Bit 0 is set if the quadrant lies toward -x, and bit 1 if it lies toward -y.
using Quadrant = unsigned;

using SweepTables = std::array<SweepTable, 4>;

void fill_sweep_tables(const CellMask& open, const ChunkBits& stops, DiagonalRule rule,
                       SweepTables& tables);

}  // namespace prowl
