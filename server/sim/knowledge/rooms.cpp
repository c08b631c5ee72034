#include "sim/knowledge/rooms.h"

#include "sim/state/movers.h"

namespace prowl {
namespace {

bool is_door(const Link& link) { return link.one_way || link.is_limited(); }

}  // namespace

// The same edits repair its own copy of the grid, so that they cost it no more than they did that.
void Rooms::follow(const Grid& grid, const GridEdit* edit) {
  const bool has_new_links = std::exchange(links_, grid.link_table()) != grid.link_table();
  if (has_new_links) has_door_links_ = std::ranges::any_of(grid.links(), is_door);
  if (!has_door_links_ && !grid.has_one_way_edges()) {
    *this = {};
    links_ = grid.link_table();
    return;
  }
  const bool is_new = doorless_ == nullptr;
  if (is_new) {
    doorless_ = std::make_shared<Grid>(grid);
    std::vector<Edge> edges = grid.has_one_way_edges() ? grid.edges() : std::vector<Edge>();
    std::erase_if(edges, [](const Edge& edge) { return edge.kind != EdgeKind::one_way; });
    for (std::span<const Edge> rest = edges; !rest.empty();) {
      const std::span<const Edge> some = rest.first(std::min(rest.size(), kMaxEditChanges));
      edit_doorless({.edges = wall_up({some.begin(), some.end()})});
      rest = rest.subspan(some.size());
    }
    copy_links(grid, nullptr);
  } else if (edit != nullptr) {
    edit_doorless({edit->terrains, edit->paints, wall_up(edit->edges)});
    if (edit->link_changes() > 0) copy_links(grid, edit);
  }
  if (is_new || has_new_links) doors_ = grid.link_steps().steps_not_in(doorless_->link_steps());
  of_feet_.emplace(MoverGrid(grid), doorless_->layer(), doors_, one_way_edges_);
}

// A mover's first rooms are made from its real layer, which is right wherever there is no door.
void Rooms::follow(const Movers& movers) {
  if (doorless_ == nullptr) return;
  const auto needs_rooms = [&](Movers::Id id) {
    return movers.layer(id) != nullptr && !movers.ground(id).moves_like_feet();
  };
  std::vector<OwnRooms> earlier = std::exchange(of_others_, {});
  for (std::size_t i = 0; i < movers.count(); ++i) {
    const auto id = static_cast<Movers::Id>(i);
    if (!needs_rooms(id) || rooms_on(movers.layer(id).get()) != nullptr) continue;
    const auto kept = std::ranges::find(earlier, movers.layer(id), &OwnRooms::layer);
    if (kept != earlier.end()) {
      of_others_.push_back(std::move(*kept));
      earlier.erase(kept);
      continue;
    }
    const MoverGrid& ground = movers.ground(id);
    Mover mover{movers.mover(id).terrains, ground.size()};
    const auto old = std::ranges::find(earlier, mover, &OwnRooms::mover);
    const bool is_repair = old != earlier.end();
    const MoverGrid doorless = *MoverGrid::create(*doorless_, mover);
    LayerBuilder builder(doorless, is_repair ? old->graph.doorless() : *movers.layer(id),
                         doorless_->changes_since(is_repair ? *old->doorless : ground.grid()));
    of_others_.push_back({std::move(mover),
                          movers.layer(id),
                          doorless_,
                          {ground, std::move(builder).finish(doorless), doors_, one_way_edges_}});
  }
}

void Rooms::edit_doorless(const GridEdit& edit) {
  if (edit.size() > 0) doorless_ = std::make_shared<Grid>(*doorless_->edited(edit));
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

void Rooms::copy_links(const Grid& grid, const GridEdit* edit) {
  static_assert(kMaxLinks <= kMaxEditChanges);
  const std::set<std::string_view> named =
      edit != nullptr ? links_named_in(*edit) : std::set<std::string_view>();
  const auto may_differ = [&](const Link& link) {
    return edit == nullptr || named.contains(link.name);
  };
  std::map<std::string_view, const Link*> missing;
  for (const Link& link : grid.links()) {
    if (!is_door(link) && may_differ(link)) missing.emplace(link.name, &link);
  }
  GridEdit removal;
  for (const Link& link : doorless_->links()) {
    if (!may_differ(link)) continue;
    const auto wanted = missing.find(link.name);
    if (wanted == missing.end()) {
      removal.remove_links.push_back(link.name);
    } else if (*wanted->second == link) {
      missing.erase(wanted);
    }
  }
  GridEdit addition;
  for (const auto& [name, link] : missing) addition.links.push_back(*link);
  edit_doorless(removal);
  edit_doorless(addition);
}

const Rooms::OwnRooms* Rooms::rooms_on(const Layer* layer) const {
  const auto found =
      std::ranges::find(of_others_, layer, [](const OwnRooms& rooms) { return rooms.layer.get(); });
  return found != of_others_.end() ? &*found : nullptr;
}

bool Rooms::allow(const MoverGrid& ground, Cell from, Cell to, bool or_beside) const {
  if (doorless_ == nullptr) return true;
  if (const OwnRooms* const own = rooms_on(ground.layer()))
    return own->graph.allows(ground, from, to, or_beside);
  const bool keeps_to_feet =
      ground.moves_like_feet() || ground.regions() == &ground.grid().layer().regions();
  return !keeps_to_feet || of_feet_->allows(ground, from, to, or_beside);
}

}  // namespace prowl
