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
void encode(const Place& place, v1::Place& message);
void encode(const Topology& topology, const Diagonals& diagonals, v1::Geometry& message);
void encode(const GridEdit& edit, v1::GridEdit& message);

Mover decode_mover(const v1::Mover& message);
Result<MapSource> decode_source(const v1::MapFiles& message);
Result<Place> decode_place(const v1::Place& message);
Result<GridEdit> decode_edit(const v1::GridEdit& message);
Result<GridSpec> decode_grid(const v1::Grid& message);

/// Cuts a grid into messages of about `kPartBytes`.
class GridParts {
 public:
  explicit GridParts(std::shared_ptr<const Grid> grid) : grid_(std::move(grid)) {}

  bool done() const {
    return cells_sent_ == grid_->bounds().area() && edges_sent_ == edges_.size();
  }
  void next(v1::Grid& message);

 private:
  std::shared_ptr<const Grid> grid_;
  std::vector<Edge> edges_;
  std::int64_t cells_sent_ = 0;
  std::size_t edges_sent_ = 0;
};

}  // namespace prowl
