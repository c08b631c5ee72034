#include "sim/hazards/exposure.h"

#include "grid/distance.h"

namespace prowl {

std::span<const std::uint32_t> Exposure::find(const Bodies& bodies, const Hazards& hazards) {
  constexpr int kStepsMinded = 16;  // further than a body looks ahead
  constexpr int kSide = SpatialIndex::kBlockSide;
  const Rect& bounds = bodies.grid->bounds();
  const auto block_under = [&](Cell cell) {
    const Cell local = cell - bounds.origin;
    return Cell{local.x / kSide, local.y / kSide};
  };
  const Rect blocks = rect_between({}, block_under(bounds.last()));
  const int steps = kStepsMinded + (2 * bodies.movers.largest_size());
  is_marked_.resize(blocks.area());

  marked_.clear();
  hazards.for_each_area(bounds, [&](const Rect& area) {
    const auto near = overlap(box_around(bodies.grid->topology(), area, steps), bounds);
    if (!near) return;
    rect_between(block_under(near->origin), block_under(near->last())).for_each([&](Cell block) {
      if (is_marked_[blocks.number_of(block)]) return;
      is_marked_[blocks.number_of(block)] = true;
      marked_.push_back(block);
    });
  });

  found_.clear();
  for (const Cell block : marked_) {
    is_marked_[blocks.number_of(block)] = false;
    bodies.nearby.for_each_near(Bodies::kNpcs,
                                Rect{bounds.origin + Cell{block.x * kSide, block.y * kSide}},
                                [&](std::uint32_t index) { found_.push_back(index); });
  }
  return found_;
}

}  // namespace prowl
