// Regions are found in two levels, so that an edit repairs them without flooding the map. Each
// chunk floods its own cells into numbered patches, and lists which patches touch. A union-find
// over those lists and the links gives each patch its region, and runs only when an edit changed
// one of them.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/cell.h"
#include "grid/chunks.h"

namespace prowl {

class Grid;

using RegionId = std::uint32_t;
inline constexpr RegionId kNoRegion = 0;

/// The connected areas of a grid. Cells in different regions have no path between them. A one-way
/// edge or link connects both ways here, so cells in the same region may have none either.
class Regions {
 public:
  Regions() = default;
  explicit Regions(const Rect& bounds) : patches_(bounds), joins_(bounds) {}

  /// Takes a cell relative to the grid's origin. A blocked cell has `kNoRegion`.
  RegionId of(Cell local) const;
  std::uint32_t count() const { return numbering_->count; }
  /// The region of each patch of a chunk.
  std::span<const RegionId> in_chunk(Cell chunk) const;

  /// Catches up with `grid`, whose moves have changed in these chunks only.
  void repair(const Grid& grid, std::span<const Cell> chunks, bool links_changed);

 private:
  using Patch = std::uint16_t;  // from 1 within a chunk; 0 for a blocked cell

  /// A move that leaves its patch, to a cell given relative to the chunk.
  struct Exit {
    Patch from;
    std::int8_t x;
    std::int8_t y;
  };
  struct Patches {
    ChunkArray<Patch> of_cell{};
    Patch count = 0;
    std::vector<Exit> exits;
  };
  struct Join {
    Patch from;
    Patch to;
    Cell to_chunk;
    friend auto operator<=>(const Join&, const Join&) = default;
  };
  struct Numbering {
    std::vector<std::uint32_t> first_patch;  // by chunk: how many patches come before it
    std::vector<RegionId> region;            // by patch, across all chunks
    std::vector<Patch> link_patches;         // by link step: the patches of its two ends
    std::uint32_t count = 0;
  };

  static Patches flood(const Grid& grid, Cell chunk);
  std::vector<Join> find_joins(Cell chunk) const;
  std::uint32_t index_of(const Numbering& numbering, Cell chunk, Patch patch) const;
  std::vector<Patch> find_link_patches(const Grid& grid) const;
  Numbering number(const Grid& grid) const;

  ChunkTable<Patches> patches_;
  ChunkTable<std::vector<Join>> joins_;
  std::shared_ptr<const Numbering> numbering_;
};

}  // namespace prowl
