// Regions are found in two levels, so that an edit repairs them without flooding the map. Each
// chunk floods its own cells into numbered patches, and lists the patches that they touch. If an
// edit changes those lists, the regions around it are worked out again (see region_repair.h).
#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "base/cell.h"
#include "grid/chunks.h"

namespace prowl {

class Grid;
class MoverGrid;
struct LayerChunk;

/// Only equality means anything, and only within one revision.
using RegionId = std::uint64_t;
inline constexpr RegionId kNoRegion = 0;

/// The connected areas of a layer. Cells in different regions have no path between them. A one-way
/// edge or link connects both ways here, so cells in the same region may have none either.
class Regions {
 public:
  Regions() = default;
  explicit Regions(const Rect& bounds) : patches_(bounds), joins_(bounds), regions_(bounds) {}

  /// Takes a cell relative to the grid's origin. A blocked cell has `kNoRegion`.
  RegionId of(Cell local) const {
    const Patch patch = patch_at(local);
    return patch == 0 ? kNoRegion : regions_[chunk_of(local)][patch - 1];
  }
  std::uint32_t count() const { return count_; }
  /// The region of each patch of a chunk.
  std::span<const RegionId> in_chunk(Cell chunk) const { return regions_[chunk]; }

 private:
  friend class RegionRepair;
  friend class RegionUpdate;

  using Patch = std::uint16_t;  // from 1 within a chunk; 0 for a blocked cell

  /// A step out of the chunk or a link, in either direction, to a cell relative to the origin.
  struct Exit {
    Patch from;
    std::uint16_t x;
    std::uint16_t y;
    friend bool operator==(const Exit&, const Exit&) = default;
  };
  struct Patches {
    ChunkArray<Patch> of_cell{};
    Patch count = 0;
    std::vector<Exit> exits;
  };
  /// Each has its reverse in the other chunk.
  struct Join {
    Patch from;
    Patch to;
    Cell to_chunk;
    friend auto operator<=>(const Join&, const Join&) = default;
  };

  Patch patch_at(Cell local) const { return patches_[chunk_of(local)].of_cell[slot_of(local)]; }
  static Patches flood(const Grid& grid, const Rect& area, const LayerChunk& cells);
  static std::vector<Exit> find_exits(const MoverGrid& mover, const Rect& area,
                                      const LayerChunk& cells, const Patches& patches);
  std::vector<Join> find_joins(Cell chunk) const;

  ChunkTable<Patches> patches_;
  ChunkTable<std::vector<Join>> joins_;  // sorted
  ChunkTable<std::vector<RegionId>> regions_;
  std::uint32_t count_ = 0;
  RegionId last_id_ = kNoRegion;
};

/// Brings regions up to date with their layer, a chunk at a time.
class RegionUpdate {
 public:
  explicit RegionUpdate(const Regions& before) : before_(before), now_(before) {}

  /// Call it for each chunk that holds an end of a step or a link that has changed.
  void note(const MoverGrid& mover, Cell chunk, const LayerChunk& cells);
  Regions finish() &&;

 private:
  Regions before_;
  Regions now_;
  std::set<Cell> touched_;  // the chunks whose joins may differ
};

}  // namespace prowl
