#include "sim/knowledge/enclosure.h"

#include "sim/navigation/reach.h"
#include "sim/state/bodies.h"

namespace prowl {

// It walks out from the object, depth first, so open ground takes few steps.
bool is_shut_in(const Grid& grid, const Motion& motion, std::size_t object, std::size_t npc) {
  constexpr int kSteps = 6;
  const Topology& topology = grid.topology();
  const MoverGrid& ground = motion.ground(npc);
  const Footprint goal{motion.cells()[object], motion.ground(object).size()};
  const Cell start = motion.cells()[npc];
  const int beside = ground.size() + goal.size - 1;
  const Rect area = box_around(topology, {goal.anchor}, beside + kSteps);

  enum class Mark : std::uint8_t { none, seen, solid };
  std::vector<Mark> marks(area.area());
  const Rect near = box_around(topology, area, motion.largest_size() - 1);
  bool has_others = false;
  motion.nearby().for_each_near(Bodies::kSolidObjects, near, [&](std::uint32_t other) {
    motion.ground(other).any_body_cell(motion.cells()[other], [&](Cell cell) {
      if (area.contains(cell)) marks[area.number_of(cell)] = Mark::solid;
      has_others |= other != object && area.contains(cell);
      return false;
    });
  });
  if (!has_others || is_in_reach(ground, {start, ground.size()}, goal)) return false;

  const auto is_solid = [&](Cell cell) {
    return area.contains(cell) && marks[area.number_of(cell)] == Mark::solid;
  };
  std::vector<Cell> open;
  const auto enter = [&](Cell anchor) {
    if (area.contains(anchor) && marks[area.number_of(anchor)] != Mark::none) return;
    if (ground.any_body_cell(anchor, is_solid)) return;
    if (area.contains(anchor)) marks[area.number_of(anchor)] = Mark::seen;
    open.push_back(anchor);
  };
  box_around(topology, {goal.anchor}, beside).for_each([&](Cell anchor) {
    if (ground.fits(anchor) && is_in_reach(ground, {anchor, ground.size()}, goal)) enter(anchor);
  });
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (cell == start || !area.contains(cell) || !grid.links_into(cell).empty()) return false;
    for (const Direction direction : ground.moves_into(cell)) enter(grid.neighbor(cell, direction));
  }
  return true;
}

}  // namespace prowl
