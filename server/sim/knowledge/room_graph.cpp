#include "sim/knowledge/room_graph.h"

#include "sim/navigation/reach.h"

namespace prowl {

RoomGraph::RoomGraph(const MoverGrid& ground, Layer doorless, std::span<const LinkStep> doors,
                     const OneWayEdges& edges)
    : doorless_(std::move(doorless)) {
  for (const LinkStep& step : doors) {
    if (ground.fits(step.from) && ground.fits(step.to))
      doors_.emplace(room_of(ground, step.from), step);
  }
  for (const auto& [from, to] : edges) {
    box_around(ground.grid().topology(), {from}, ground.size()).for_each([&](Cell cell) {
      if (ground.fits(cell)) add_drops_at(ground, cell);
    });
  }
}

void RoomGraph::add_drops_at(const MoverGrid& ground, Cell cell) {
  const Grid& grid = ground.grid();
  const auto add = [&](Cell from, Cell to) {
    const std::pair drop(room_of(ground, from), room_of(ground, to));
    if (drop.first != drop.second && drop.first != kNoRegion) drops_.insert(drop);
  };
  const Cell local = cell - grid.bounds().origin;
  for (const Direction direction : ground.moves(cell) - doorless_.moves(local))
    add(cell, grid.neighbor(cell, direction));
  if (doorless_.fits(local)) return;
  for (const auto steps : {grid.links_from(cell), grid.links_into(cell)}) {
    for (const LinkStep& step : steps) {
      if (step.limit == 0 && ground.can_take(step)) add(step.from, step.to);
    }
  }
}

RegionId RoomGraph::room_of(const MoverGrid& ground, Cell cell) const {
  constexpr RegionId kAstride = RegionId{1} << 63U;
  const Rect& bounds = ground.grid().bounds();
  if (!bounds.contains(cell)) return kNoRegion;
  const RegionId room = doorless_.regions().of(cell - bounds.origin);
  return room == kNoRegion && ground.fits(cell) ? kAstride | pack(cell - bounds.origin) : room;
}

bool RoomGraph::allows(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const {
  const RegionId first = room_of(ground, from);
  if (first == kNoRegion || first == room_of(ground, to)) return true;
  std::set<RegionId> goals = {room_of(ground, to)};
  if (or_beside) {
    box_around(ground.grid().topology(), {to}, ground.size()).for_each([&](Cell anchor) {
      if (ground.fits(anchor) && is_in_reach(ground, {anchor, ground.size()}, {to}))
        goals.insert(room_of(ground, anchor));
    });
  }
  std::set<RegionId> seen = {first};
  for (std::vector<RegionId> open = {first}; !open.empty();) {
    const RegionId room = open.back();
    open.pop_back();
    if (goals.contains(room)) return true;
    const auto enter = [&](RegionId next) {
      if (seen.insert(next).second) open.push_back(next);
    };
    for (auto [door, end] = doors_.equal_range(room); door != end; ++door) {
      if (ground.can_take(door->second)) enter(room_of(ground, door->second.to));
    }
    for (auto drop = drops_.lower_bound({room, {}}); drop != drops_.end() && drop->first == room;
         ++drop) {
      enter(drop->second);
    }
  }
  return false;
}

}  // namespace prowl
