#include "sim/knowledge/rooms.h"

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
  if (has_new_links) has_door_links_ = std::ranges::any_of(grid.links(), is_door);
  const bool is_new = !doorless_;
  if (!has_door_links_ && !grid.has_one_way_edges()) {
    doorless_.reset();
    one_way_edges_.clear();
  } else if (is_new) {
    doorless_ = grid;
    std::vector<Edge> edges = grid.has_one_way_edges() ? grid.edges() : std::vector<Edge>();
    std::erase_if(edges, [](const Edge& edge) { return edge.kind != EdgeKind::one_way; });
    for (std::span<const Edge> rest = edges; !rest.empty();) {
      const std::span<const Edge> some = rest.first(std::min(rest.size(), kMaxEditChanges));
      doorless_ = *doorless_->edited({.edges = wall_up({some.begin(), some.end()})});
      rest = rest.subspan(some.size());
    }
  } else if (edit != nullptr && edit->size() > edit->link_changes()) {
    doorless_ = *doorless_->edited({edit->terrains, edit->paints, wall_up(edit->edges)});
  }
  doors_.clear();
  drops_.clear();
  if (!doorless_) return;
  if (is_new || has_new_links) copy_links(grid);
  list_doors(grid);
}

std::vector<Edge> Rooms::wall_up(std::vector<Edge> edges) {
  for (Edge& edge : edges) {
    one_way_edges_.erase({edge.from, edge.to});
    one_way_edges_.erase({edge.to, edge.from});
    if (edge.kind != EdgeKind::one_way) continue;
    one_way_edges_.emplace(edge.from, edge.to);
    edge.kind = EdgeKind::wall;
  }
  return edges;
}

void Rooms::list_doors(const Grid& grid) {
  for (const LinkStep& step : grid.link_steps()) {
    const RegionId room = is_door(grid.links()[step.link]) ? room_of(step.from) : kNoRegion;
    if (room != kNoRegion && room_of(step.to) != kNoRegion) doors_.emplace(room, step);
  }
  const auto add_drop = [&](Cell from, Cell to) {
    if (room_of(from) != room_of(to)) drops_.emplace(room_of(from), room_of(to));
  };
  for (const auto& [from, to] : one_way_edges_) {
    if (grid.is_open(from) && grid.is_open(to)) {
      add_drop(from, to);
    } else if (grid.diagonals().rule == DiagonalRule::always) {
      // A diagonal may cross the edge as it squeezes past the blocked cell.
      box_around(grid.topology(), {from}, 1).for_each([&](Cell cell) {
        if (!grid.is_open(cell)) return;
        for (const Direction direction : grid.moves(cell))
          add_drop(cell, grid.neighbor(cell, direction));
      });
    }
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
    for (auto drop = drops_.lower_bound({room, {}}); drop != drops_.end() && drop->first == room;
         ++drop) {
      if (seen.insert(drop->second).second) open.push_back(drop->second);
    }
  }
  return false;
}

}  // namespace prowl
