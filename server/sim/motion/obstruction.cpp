// Who is in the way of a move that comes from outside.
#include "sim/motion/parts.h"

namespace prowl {
namespace {

/// A game that keeps bodies apart by itself may round otherwise.
constexpr double kAllowedOverlap = 0.05;

std::vector<std::uint32_t> holders_under(const TileMotion& tiles, const MoverGrid& ground,
                                         Cell anchor) {
  std::vector<std::uint32_t> holders;
  ground.any_body_cell(anchor, [&](Cell cell) {
    if (ground.grid().bounds().contains(cell)) tiles.list_holders(cell, holders);
    return false;
  });
  return holders;
}

std::vector<std::uint32_t> discs_in_way(const Bodies& bodies, const ContinuousMotion& motion,
                                        std::size_t index, Cell cell, Vec2 position) {
  const auto leads_there = [&](const LinkStep& link) { return link.to == cell; };
  const bool is_by_link =
      std::ranges::any_of(bodies.grid->links_from(bodies.cell[index]), leads_there);
  const Vec2 to = position + centre_offset(bodies, index);
  const Vec2 from = is_by_link ? to : centre_of(bodies, index);
  const int reach = static_cast<int>(2 * kMaxRadius) + bodies.movers.largest_size() + 1;
  const Rect near = grown(hull({cell_under(from)}, {cell_under(to)}), reach);
  const RoundBodies& round_bodies = motion.round_bodies();
  std::vector<std::uint32_t> met;
  bodies.for_each_near(near, [&](std::uint32_t i) {
    if (i == index) return;
    const Vec2 away = from - centre_of(bodies, i);
    const double share = nearest_share(away, to - from);
    const double apart = round_bodies[i].radius + round_bodies[index].radius - kAllowedOverlap;
    if ((is_by_link || share > 0) && length(away + ((to - from) * share)) < apart) met.push_back(i);
  });
  return met;
}

}  // namespace

std::vector<std::uint32_t> Motion::bodies_in_way(std::size_t index, Cell cell,
                                                 Vec2 position) const {
  const Bodies& bodies = parts_->bodies;
  if (parts_->continuous) return discs_in_way(bodies, *parts_->continuous, index, cell, position);
  const auto under_it = holders_under(*parts_->tiles, bodies.ground(index), bodies.cell[index]);
  auto met = holders_under(*parts_->tiles, bodies.ground(index), cell);
  std::erase_if(met, [&](std::uint32_t i) { return std::ranges::count(under_it, i) > 0; });
  return met;
}

}  // namespace prowl
