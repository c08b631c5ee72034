#include "path/search/ends.h"

namespace prowl {

// A step that sweeps is as well made from an end that lies in one of the directions beside it.
Directions ways_outward(const Grid& grid, const PathEnd& end, Directions moves) {
  const JumpRules& rules = grid.jump_rules();
  const Directions inward = end.inward & moves;
  Directions outward = moves - inward;
  if (rules.looks_behind()) return outward;
  for (const Direction scan : inward& rules.trailing()) {
    for (const Direction sweep : rules.sides(scan)) outward.set(sweep, false);
  }
  return outward;
}

// A blocked start is in no region, and may have a different one on each side.
EndLister::EndLister(Ground& ground, std::optional<Cell> start, std::vector<PathEnd>& ends)
    : ground_(ground),
      bounds_(ground.grid().bounds()),
      regions_(ground.mover().regions()),
      ends_(ends) {
  ends.clear();
  if (!start || !ground.fits(*start)) regions_ = nullptr;
  if (regions_ != nullptr) region_ = regions_->of(*start - bounds_.origin);
}

template <class IsEnd>
void EndLister::add(Cell cell, IsEnd is_end) {
  if (!may_reach(cell)) return;
  const Grid& grid = ground_.grid();
  ground_.meter().glance(4);
  Directions inward;
  for (const Direction direction : grid.directions()) {
    inward.set(direction, is_end(grid.neighbor(cell, direction)));
  }
  if (inward != grid.directions() || !grid.links_into(cell).empty())
    ends_.push_back({cell, inward});
}

void EndLister::add_area(const Rect& area) {
  if (area.area() == 1) {
    if (may_reach(area.origin)) ends_.push_back({area.origin});
    return;
  }
  const Grid& grid = ground_.grid();
  const Rect part = on_level(area);
  const Rect inland = grown(area, -grid.topology().step_reach());
  const bool is_hollow = inland.width > 0 && inland.height > 0;
  const auto is_end = [&](Cell cell) { return area.contains(cell); };
  for (int y = part.origin.y; y <= part.last().y; ++y) {
    for (Cell cell{part.origin.x, y}; part.contains(cell); ++cell.x) {
      if (is_hollow && inland.contains(cell)) {
        cell.x = inland.last().x;
      } else {
        add(cell, is_end);
      }
    }
  }
  if (!is_hollow) return;
  grid.for_each_link_end(inland, [&](Cell cell) {
    if (part.contains(cell)) add(cell, is_end);
  });
}

void EndLister::add_ring(const Rect& block, int range, const std::function<int(Cell)>& steps) {
  constexpr int kSmallBlock = 16;
  ground_.meter().glance(4);
  if (block.area() <= kSmallBlock) {
    return block.for_each([&](Cell cell) {
      if (steps(cell) == range) add(cell, [&](Cell next) { return steps(next) <= range; });
    });
  }
  const Cell half{block.width / 2, block.height / 2};
  if (std::abs(steps(block.origin + half) - range) > block.width + block.height) return;
  const Cell cut = block.width > block.height ? Cell{half.x, 0} : Cell{0, half.y};
  add_ring({block.origin, cut.x > 0 ? cut.x : block.width, cut.y > 0 ? cut.y : block.height}, range,
           steps);
  add_ring(rect_between(block.origin + cut, block.last()), range, steps);
}

void EndLister::add_range(const Rect& box, int range, const std::function<int(Cell)>& steps) {
  add_ring(on_level(box), range, steps);
  ground_.grid().for_each_link_end(on_level(box), [&](Cell cell) {
    if (steps(cell) < range) add(cell, [](Cell) { return true; });
  });
}

void EndLister::add_each(const Rect& box, const std::function<bool(Cell)>& is_end) {
  const Rect part = *overlap(box, bounds_);
  ground_.meter().glance(part.area());
  std::vector<bool> are_ends(part.area());
  part.for_each(
      [&](Cell cell) { are_ends[part.number_of(cell)] = may_reach(cell) && is_end(cell); });
  const auto is_listed = [&](Cell cell) {
    return part.contains(cell) && are_ends[part.number_of(cell)];
  };
  part.for_each([&](Cell cell) {
    if (is_listed(cell)) add(cell, is_listed);
  });
}

}  // namespace prowl
