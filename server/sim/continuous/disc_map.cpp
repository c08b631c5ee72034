#include "sim/continuous/disc_map.h"

namespace prowl {
namespace {

constexpr double kGraze = 0.03;

}  // namespace

std::vector<std::uint32_t> DiscMap::near(std::size_t index, Vec2 point, double reach) const {
  const int cells =
      1 + static_cast<int>(reach + largest_radius_ + (0.5 * (bodies_.movers.largest_size() - 1)));
  std::vector<std::uint32_t> found;
  bodies_.for_each_near(grown({cell_under(point)}, cells), [&](std::uint32_t other) {
    const double radius = round_bodies_[other].radius;
    if (other != index && radius > 0 && length(centre_of(bodies_, other) - point) < radius + reach)
      found.push_back(other);
  });
  std::ranges::sort(found);
  return found;
}

bool DiscMap::would_overlap(std::size_t index, Vec2 point, std::size_t other) const {
  return length(centre_of(bodies_, other) - point) <
         round_bodies_[other].radius + (round_bodies_[index].radius - kGraze);
}

std::vector<std::uint32_t> DiscMap::in_way(std::size_t index, Cell anchor) const {
  const double radius = round_bodies_[index].radius;
  if (radius == 0) return {};
  return near(index, middle_of(anchor) + centre_offset(bodies_, index), radius - kGraze);
}

// Those on which a body of the usual radius would overlap it.
void DiscMap::list_cells(std::size_t index, std::vector<Cell>& cells) const {
  constexpr double kUsualRadius = 0.4;
  const Vec2 centre = centre_of(bodies_, index);
  const double reach = round_bodies_[index].radius + kUsualRadius - kGraze;
  if (round_bodies_[index].radius == 0) return;
  grown({cell_under(centre)}, 1 + static_cast<int>(reach)).for_each([&](Cell cell) {
    if (length(middle_of(cell) - centre) < reach || cell == cell_under(centre))
      cells.push_back(cell);
  });
}

}  // namespace prowl
