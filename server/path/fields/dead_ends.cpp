#include "path/fields/dead_ends.h"

#include "grid/rects.h"

namespace prowl {

DeadEnds::DeadEnds(const MoverGrid& ground, const CostWindow& walk, unsigned horizon)
    : ground_(ground),
      walk_(walk),
      horizon_(horizon),
      area_(*overlap(grown(walk.area(), kMargin), ground.grid().bounds())),
      has_links_(ground.grid().has_link_end_in(area_)),
      parts_(area_.area()) {
  stack_.reserve(kAmple);
}

// A flood stops early only where there is ample room, so to meet an earlier one settles the matter.
unsigned DeadEnds::flood(Cell from) {
  const Grid& grid = ground_.grid();
  const auto part = static_cast<std::uint16_t>(rooms_.size() + 1);
  part_of(from) = part;
  stack_ = {from};
  unsigned room = 1;
  // Such a diagonal leads nowhere that two straight steps do not.
  const Directions needless =
      grid.diagonals().rule == DiagonalRule::strict ? grid.topology().corners() : Directions{};
  while (!stack_.empty() && room < kAmple) {
    const Cell cell = stack_.back();
    stack_.pop_back();
    if (has_links_ && !grid.links_from(cell).empty()) return kAmple;
    for (const Direction direction : ground_.moves(cell) - needless) {
      const Cell next = grid.neighbor(cell, direction);
      if (!area_.contains(next)) return kAmple;
      if (part_of(next) == part || walk_[next] < horizon_) continue;
      if (part_of(next) != 0) return rooms_[part_of(next) - 1];
      part_of(next) = part;
      stack_.push_back(next);
      ++room;
    }
  }
  return std::min(room, kAmple);
}

unsigned DeadEnds::room_from(Cell cell) {
  if (part_of(cell) == 0) rooms_.push_back(flood(cell));
  return rooms_[part_of(cell) - 1];
}

}  // namespace prowl
