#include "grid/layer/scan_tables.h"

namespace prowl {

void fill_scan_tables(const ChunkFrame& frame, const JumpRules& rules,
                      const ChunkArray<Directions>& moves, const ChunkArray<Directions>& open,
                      const ChunkBits& stops, ScanTables& tables) {
  constexpr Rect kChunk{{}, kChunkSide, kChunkSide};
  const Topology& topology = frame.topology();
  for (const Direction scan : rules.trailing()) {
    ChunkArray<ScanRun>& runs = tables[scan / 2];
    // Going against the scan, each cell comes after the one that it leads to.
    const Cell two_steps = topology.neighbor(topology.neighbor({}, scan), scan);
    const Cell flip{two_steps.x > 0 ? kChunkSide - 1 : 0, two_steps.y > 0 ? kChunkSide - 1 : 0};
    kChunk.for_each([&](Cell place) {
      const Cell cell{place.x ^ flip.x, place.y ^ flip.y};
      const int slot = slot_of(cell);
      const Cell next = topology.neighbor(frame.corner() + cell, scan) - frame.corner();
      if (has_cell(stops, cell) || !rules.forced(scan, open[slot]).empty()) {
        runs[slot] = {0, ScanRun::End::jump_point};
      } else if (!moves[slot].has(scan)) {
        runs[slot] = {0, ScanRun::End::wall};
      } else if (!kChunk.contains(next)) {
        runs[slot] = {0, ScanRun::End::next_chunk};
      } else {
        runs[slot] = {runs[slot_of(next)].steps() + 1, runs[slot_of(next)].end()};
      }
    });
  }
}

}  // namespace prowl
