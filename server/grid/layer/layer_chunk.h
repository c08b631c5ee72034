#pragma once

#include <memory>
#include <span>
#include <variant>

#include "grid/cost.h"
#include "grid/layer/scan_tables.h"
#include "grid/layer/sweep_tables.h"

namespace prowl {

class MoverGrid;

/// One chunk of the map as one mover finds it. It follows from the cells within `layer_margin` of
/// the chunk and from the links that end in it, and from nothing else.
struct LayerChunk {
  /// The directions in which a neighbour has a legal step to a cell.
  Directions moves_into(int slot) const { return (entries ? *entries : moves)[slot]; }

  bool has_stops = false;
  bool has_links = false;
  bool has_even_costs =
      true;  ///< Then a step into any of its cells costs what one into `sample` does.
  TerrainId sample = 0;
  /// Null unless an edge is closed nearby, since until then they are the `moves`.
  std::shared_ptr<const ChunkArray<Directions>> entries;
  TerrainSet terrains;  ///< Those within the margin.

  ChunkBits fits{};
  /// Where a search must step from cell to cell: next to a change of cost, or to a closed edge.
  ChunkBits rough{};
  /// Where a jump ends: the rough cells, and the ends of links.
  ChunkBits stops{};
  ChunkArray<Directions> moves{};  ///< None where the mover does not fit.
  std::variant<SweepTables, ScanTables> tables;
  std::shared_ptr<const ChunkBits> link_ends;  ///< Those of the stops. Null unless it `has_links`.
};

/// What one query adds to the map.
struct Obstacles {
  std::span<const Rect> walls;
  std::span<const Rect> tolls;  ///< Each step into these costs more.
};

/// How many rows or columns away a cell can change what a mover of this size finds.
int layer_margin(const Topology& topology, int size);

/// Works out all but the tables, which only a jump search reads, unless it is `for_jumps`.
void derive_chunk(const MoverGrid& mover, Cell chunk, const Obstacles& obstacles, bool for_jumps,
                  LayerChunk& made);

}  // namespace prowl
