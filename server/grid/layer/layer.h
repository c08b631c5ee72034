#pragma once

#include <optional>
#include <span>
#include <vector>

#include "grid/layer/cost_floor.h"
#include "grid/layer/layer_chunk.h"
#include "grid/layer/regions.h"

namespace prowl {

struct GridChange;

/// One revision of a grid as one mover finds it: where it fits, its legal steps, its connected
/// regions and the tables of jump search. It follows from the grid and the mover alone.
///
/// It never changes, and a copy is cheap. It shares each chunk that is the same with the layer of
/// the revision before, and with the grid's own layer, which is that of feet.
class Layer {
 public:
  /// What a chunk that is not shared takes, with its regions.
  static constexpr std::size_t kBytesPerChunk =
      sizeof(LayerChunk) + (11 * sizeof(ChunkArray<char>) / 4);

  const LayerChunk& chunk(Cell chunk) const { return chunks_[chunk]; }
  /// These take a cell relative to the grid's origin.
  const LayerChunk& chunk_at(Cell local) const { return chunks_[chunk_of(local)]; }
  bool fits(Cell local) const { return has_cell(chunk_at(local).fits, local); }
  Directions moves(Cell local) const { return chunk_at(local).moves[slot_of(local)]; }
  Directions moves_into(Cell local) const { return chunk_at(local).moves_into(slot_of(local)); }

  const Regions& regions() const { return regions_; }
  const CostFloor& cost_floor() const { return floor_; }
  /// Whether it has no rough cell and no link's end. Each path is then as cheap both ways.
  bool is_smooth() const { return chunks_with_stops_ == 0; }
  /// Those that it does not share with another layer of the same grid.
  std::size_t chunks_apart_from(const Layer& other) const;

 private:
  friend class LayerBuilder;

  ChunkTable<LayerChunk> chunks_;
  Regions regions_;
  CostFloor floor_;
  std::vector<Cost> prices_;  // of a straight step into each terrain
  int chunks_with_stops_ = 0;
};

/// Makes a layer a few chunks at a time. Each call takes the same mover, on the same revision.
class LayerBuilder {
 public:
  /// For a mover that has no layer yet.
  explicit LayerBuilder(const MoverGrid& mover);
  /// For a later revision than that of `earlier`.
  LayerBuilder(const MoverGrid& mover, const Layer& earlier, std::span<const GridChange> changes);

  /// Goes on with a later revision, which the calls after this one take.
  void catch_up(const MoverGrid& mover, std::span<const GridChange> changes);

  std::size_t chunks_left() const { return pending_.size(); }
  void advance(const MoverGrid& mover, std::size_t chunks);
  Layer finish(const MoverGrid& mover) &&;

 private:
  static Layer first_draft(const MoverGrid& mover);
  void note_prices(const MoverGrid& mover);

  Layer layer_;
  RegionUpdate regions_;
  std::vector<Cell> pending_;
};

}  // namespace prowl
