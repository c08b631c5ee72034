#include "sim/motion/free_cells.h"

#include <numeric>

#include "grid/distance.h"
#include "sim/motion/parts.h"

namespace prowl {

HasRoom Motion::room_for(const MoverGrid& ground) const {
  return parts_->room_for(ground, kNobody);
}

std::optional<Cell> draw_free_cell(const MoverGrid& ground, const HasRoom& has_room,
                                   std::span<const Rect> area, Random& random, std::int64_t& work) {
  constexpr std::int64_t kDraws = 32;
  std::vector<std::uint64_t> ends;
  ends.reserve(area.size());
  for (const Rect& part : area) ends.push_back((ends.empty() ? 0 : ends.back()) + part.area());
  work += std::ssize(area);
  const std::uint64_t count = ends.back();
  const auto if_free = [&](std::uint64_t number) -> std::optional<Cell> {
    ++work;
    const auto end = std::ranges::upper_bound(ends, number);
    const Rect& part = area[end - ends.begin()];
    const auto within = static_cast<int>(part.area() - static_cast<std::int64_t>(*end - number));
    const Cell cell = part.origin + Cell{within % part.width, within / part.width};
    return ground.fits(cell) && has_room(cell) ? std::optional(cell) : std::nullopt;
  };
  for (std::int64_t draw = 0; draw < kDraws; ++draw) {
    if (const auto cell = if_free(random.next() % count)) return cell;
  }
  // A stride with no factor in common with the count comes to each cell once.
  std::uint64_t stride = 1 + (random.next() % count);
  while (std::gcd(stride, count) != 1) ++stride;
  std::uint64_t number = random.next() % count;
  for (std::uint64_t tried = 0; tried < std::min<std::uint64_t>(count, kMaxCellsTried); ++tried) {
    if (const auto cell = if_free(number)) return cell;
    number = (number + stride) % count;
  }
  return std::nullopt;
}

std::optional<Cell> nearest_free_cell(const MoverGrid& ground, const HasRoom& has_room, Cell from,
                                      std::int64_t& work) {
  constexpr int kWorkOfStep = 8;
  const Grid& grid = ground.grid();
  if (ground.fits(from)) {
    const auto walked = nearest_refuge(ground, ground, from, [&](Cell cell) {
      work += kWorkOfStep;
      return has_room(cell);
    });
    if (walked) return walked;
  }
  std::optional<std::pair<std::int64_t, Cell>> best;
  for (int steps = 1; steps <= kMaxStepsToFreeCell; steps *= 2) {
    const Rect box = *overlap(box_around(grid.topology(), Rect{from}, steps), grid.bounds_at(from));
    work += box.area();
    box.for_each([&](Cell cell) {
      const std::pair rank(squared_length(grid.topology(), grid.topology().delta(from, cell)),
                           cell);
      if ((!best || rank < *best) && ground.fits(cell) && has_room(cell)) best = rank;
    });
    if (best && 2 * best->first <= std::int64_t{steps} * steps) break;  // none outside is nearer
  }
  return best ? std::optional(best->second) : std::nullopt;
}

}  // namespace prowl
