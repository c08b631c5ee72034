#include "sim/knowledge/rooms.h"

#include <set>

namespace prowl {
namespace {

bool is_door(const Link& link) { return link.one_way || link.is_limited(); }

bool enters_what_stops_feet(const MoverGrid& ground) {
  const TerrainSet own = ground.own_terrains();
  const std::span<const Terrain> terrains = ground.grid().terrains();
  for (std::size_t id = 0; own.any() && id < terrains.size(); ++id) {
    if (own[id] && terrains[id].blocks_movement) return true;
  }
  return false;
}

}  // namespace

// The same edits repair its own copy of the grid, so that they cost it no more than they did that.
void Rooms::follow(const Grid& grid, const GridEdit* edit) {
  const bool has_new_links = std::exchange(links_, grid.link_table()) != grid.link_table();
  if (has_new_links && std::ranges::none_of(grid.links(), is_door)) {
    doorless_.reset();
  } else if (!doorless_ && has_new_links) {
    doorless_ = grid;
  } else if (doorless_ && edit != nullptr && edit->size() > edit->link_changes()) {
    doorless_ = *doorless_->edited({edit->terrains, edit->paints, edit->edges});
  }
  doors_.clear();
  if (!doorless_) return;
  if (has_new_links) copy_links(grid);
  for (const LinkStep& step : grid.link_steps()) {
    const RegionId room = is_door(grid.links()[step.link]) ? room_of(step.from) : kNoRegion;
    if (room != kNoRegion && room_of(step.to) != kNoRegion) doors_.emplace(room, step);
  }
}

void Rooms::copy_links(const Grid& grid) {
  static_assert(kMaxLinks <= kMaxEditChanges);
  std::map<std::string_view, const Link*> missing;
  for (const Link& link : grid.links()) {
    if (!is_door(link)) missing.emplace(link.name, &link);
  }
  GridEdit removal;
  for (const Link& link : doorless_->links()) {
    const auto wanted = missing.find(link.name);
    if (wanted != missing.end() && *wanted->second == link) {
      missing.erase(wanted);
    } else {
      removal.remove_links.push_back(link.name);
    }
  }
  GridEdit addition;
  for (const auto& [name, link] : missing) addition.links.push_back(*link);
  for (const GridEdit* edit : {&removal, &addition}) {
    if (edit->size() > 0) doorless_ = *doorless_->edited(*edit);
  }
}

RegionId Rooms::room_of(Cell cell) const {
  const Rect& bounds = doorless_->bounds();
  return bounds.contains(cell) ? doorless_->layer().regions().of(cell - bounds.origin) : kNoRegion;
}

bool Rooms::allow(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const {
  if (!doorless_) return true;
  const RegionId first = room_of(from);
  if (first == kNoRegion || first == room_of(to) || enters_what_stops_feet(ground)) return true;
  std::set<RegionId> goals = {room_of(to)};
  if (or_beside) {
    box_around(ground.grid().topology(), {to}, ground.size()).for_each([&](Cell anchor) {
      if (ground.fits(anchor) && is_in_reach(ground, {anchor, ground.size()}, {to}))
        goals.insert(room_of(anchor));
    });
  }
  std::set<RegionId> seen = {first};
  for (std::vector<RegionId> open = {first}; !open.empty();) {
    const RegionId room = open.back();
    open.pop_back();
    if (goals.contains(room)) return true;
    for (auto [door, end] = doors_.equal_range(room); door != end; ++door) {
      const LinkStep& step = door->second;
      if (ground.can_take(step) && seen.insert(room_of(step.to)).second)
        open.push_back(room_of(step.to));
    }
  }
  return false;
}

}  // namespace prowl
