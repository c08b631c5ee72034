#pragma once

#include <memory>
#include <vector>

#include "grid/grid.h"
#include "grid/mover.h"
#include "maps/source.h"
#include "prowl/v1/grid.pb.h"
#include "rpc/codec/wire.h"

namespace prowl {

void encode(const MapSource& source, v1::MapFiles& message);
void encode(const Place& place, const Levels& levels, v1::Place& message);
void encode(const Topology& topology, const Diagonals& diagonals, v1::Geometry& message);
void encode(const GridEdit& edit, const Levels& levels, v1::GridEdit& message);
/// Adds none for a world of one level.
void encode(const Levels& levels, Repeated<v1::Level>& messages);

Mover decode_mover(const v1::Mover& message);
Result<MapSource> decode_source(const v1::MapFiles& message);
Result<Place> decode_place(const v1::Place& message, const Levels& levels);
Result<GridEdit> decode_edit(const v1::GridEdit& message, const Levels& levels);
/// It lays them out as `decode_grid` does.
Result<Levels> decode_levels(const Repeated<v1::Level>& messages);
Result<GridSpec> decode_grid(const v1::Grid& message);

/// Cuts a grid into messages of about `kPartBytes`.
class GridParts {
 public:
  explicit GridParts(std::shared_ptr<const Grid> grid) : grid_(std::move(grid)) {}

  bool done() const { return !has_cells_left() && edges_sent_ == edges_.size(); }
  void next(v1::Grid& message);

 private:
  bool has_cells_left() const { return z_ == 0 || z_ < std::ssize(grid_->levels().all()); }
  void add_head(v1::Grid& message);

  std::shared_ptr<const Grid> grid_;
  std::vector<Edge> edges_;
  int z_ = 0;  // the level and the row that come next
  int row_ = 0;
  std::size_t edges_sent_ = 0;
};

}  // namespace prowl
