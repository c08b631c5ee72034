#pragma once

#include <memory>

#include "grid/mover.h"

namespace prowl {

/// A mover's layer, with the revision that it is of. It never changes, so any thread may read it.
class MoverLayer {
 public:
  /// The mover must be valid on the grid. With an `earlier` layer of the same mover and map, only
  /// what has changed is worked out. `note_work(chunks)` is called before each few chunks, and may
  /// throw.
  MoverLayer(
      std::shared_ptr<const Grid> grid, const Mover& mover, const MoverLayer* earlier = nullptr,
      const std::function<void(std::size_t)>& note_work = [](std::size_t) {});
  MoverLayer(const MoverLayer&) = delete;
  MoverLayer& operator=(const MoverLayer&) = delete;

  const std::shared_ptr<const Grid>& grid() const { return grid_; }
  /// It has the layer.
  const MoverGrid& mover() const { return mover_; }
  /// Less what it shares with the grid.
  std::size_t bytes() const {
    return layer_.chunks_apart_from(grid_->layer()) * Layer::kBytesPerChunk;
  }

 private:
  std::shared_ptr<const Grid> grid_;
  Layer layer_;
  MoverGrid mover_;
};

}  // namespace prowl
