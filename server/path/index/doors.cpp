#include "path/index/doors.h"

namespace prowl {
namespace {

bool is_easier(const Grid& grid, TerrainId terrain, TerrainId than) {
  const Terrain& one = grid.terrains()[terrain];
  const Terrain& other = grid.terrains()[than];
  return !one.blocks_movement && (other.blocks_movement || one.cost < other.cost);
}

}  // namespace

bool Doors::note_cell(const Grid& before, const Grid& after, Cell cell) {
  const auto known = cells_.find(cell);
  const Door was = known != cells_.end() ? known->second
                                         : Door{before.terrain_id(cell), before.closed_edges(cell)};
  const TerrainId terrain = after.terrain_id(cell);
  const Door most{is_easier(after, terrain, was.terrain) ? terrain : was.terrain,
                  was.closed & after.closed_edges(cell)};
  if (most.terrain == was.terrain && most.closed == was.closed) return known == cells_.end();
  if (cells_.size() <= kMaxDoors) cells_[cell] = most;
  return true;
}

bool Doors::note(const Grid& before, const Grid& after) {
  bool is_news = after.terrains_redefined_since(before).any();
  after.for_each_changed_cell(before,
                              [&](Cell cell) { is_news |= note_cell(before, after, cell); });
  if (after.link_table() != before.link_table()) {
    for (const LinkStep& step : after.link_steps().steps_not_in(before.link_steps())) {
      const Link& link = after.link_of(step);
      is_news |= std::exchange(links_[link.name], link) != link;
    }
    for (const LinkStep& step : before.link_steps().steps_not_in(after.link_steps())) {
      is_news |= !links_.contains(before.link_of(step).name);
    }
  }
  if (cells_.size() + links_.size() > kMaxDoors) *this = {};
  return is_news;
}

std::shared_ptr<const Grid> Doors::opened(std::shared_ptr<const Grid> grid) const {
  GridEdit edit;
  for (const auto& [cell, door] : cells_) {
    if (is_easier(*grid, door.terrain, grid->terrain_id(cell)))
      edit.paints.push_back({{cell}, grid->terrains()[door.terrain].name});
    for (const Direction edge : grid->closed_edges(cell) - door.closed) {
      edit.edges.push_back({cell, grid->neighbor(cell, edge), EdgeKind::open});
    }
  }
  for (const auto& [name, link] : links_) {
    const auto steps = grid->links_from(link.from);
    const auto is_it = [&](const LinkStep& step) { return grid->link_of(step).name == link.name; };
    if (std::ranges::none_of(steps, is_it)) edit.links.push_back(link);
  }
  if (edit.size() == 0) return grid;
  Result<Grid> open = grid->edited(edit);
  return open ? std::make_shared<const Grid>(*std::move(open)) : grid;
}

}  // namespace prowl
