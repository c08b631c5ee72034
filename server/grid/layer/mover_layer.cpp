#include "grid/layer/mover_layer.h"

namespace prowl {

MoverLayer::MoverLayer(std::shared_ptr<const Grid> grid, const Mover& mover,
                       const MoverLayer* earlier, const std::function<void(std::size_t)>& note_work)
    : grid_(std::move(grid)), layer_(grid_->layer()), mover_(*MoverGrid::create(*grid_, mover)) {
  constexpr std::size_t kChunksAtOnce = 16;
  if (mover_.is_on_foot()) return;
  LayerBuilder builder = earlier == nullptr ? LayerBuilder(mover_)
                                            : LayerBuilder(mover_, earlier->layer_,
                                                           grid_->changes_since(*earlier->grid_));
  while (builder.chunks_left() > 0) {
    note_work(std::min(builder.chunks_left(), kChunksAtOnce));
    builder.advance(mover_, kChunksAtOnce);
  }
  layer_ = std::move(builder).finish(mover_);
  mover_ = mover_.with(layer_);
}

}  // namespace prowl
