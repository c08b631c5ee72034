#include "rpc/codec/wire_grid.h"

namespace prowl {
namespace {

void encode(const Terrain& terrain, v1::Terrain& message) {
  message.set_name(terrain.name);
  message.set_cost(terrain.cost);
  message.set_blocks_movement(terrain.blocks_movement);
  message.set_blocks_sight(terrain.blocks_sight);
}

void encode(const Edge& edge, v1::Edge& message) {
  encode(edge.from, *message.mutable_from());
  encode(edge.to, *message.mutable_to());
  message.set_kind(encode_enum<v1::EdgeKind>(edge.kind));
}

void encode(const Link& link, v1::Link& message) {
  message.set_name(link.name);
  encode(link.from, *message.mutable_from());
  encode(link.to, *message.mutable_to());
  message.set_cost(link.cost);
  message.set_one_way(link.one_way);
  message.set_enabled(link.enabled);
}

void encode(const Geometry& geometry, v1::Geometry& message) {
  if (geometry.shape) message.set_topology(encode_enum<v1::Topology>(*geometry.shape));
  if (geometry.stagger) message.set_stagger(encode_enum<v1::Stagger>(*geometry.stagger));
  if (geometry.diagonal) message.set_diagonal(encode_enum<v1::DiagonalRule>(*geometry.diagonal));
  if (geometry.diagonal_cost) message.set_diagonal_cost(*geometry.diagonal_cost);
}

Result<Geometry> decode_geometry(const v1::Geometry& message) {
  Geometry geometry;
  geometry.shape = PROWL_TRY(decode_enum<Shape>(message.topology(), "geometry.topology"));
  geometry.stagger = PROWL_TRY(decode_enum<Stagger>(message.stagger(), "geometry.stagger"));
  geometry.diagonal = PROWL_TRY(decode_enum<DiagonalRule>(message.diagonal(), "geometry.diagonal"));
  if (message.has_diagonal_cost()) geometry.diagonal_cost = message.diagonal_cost();
  return geometry;
}

Result<Link> decode_link(const v1::Link& message) {
  if (!message.has_from()) return missing("from");
  if (!message.has_to()) return missing("to");
  return Link{message.name(),       decode(message.from()),
              decode(message.to()), message.has_cost() ? message.cost() : 1,
              message.one_way(),    !message.has_enabled() || message.enabled()};
}

Result<Terrain> decode_terrain(const v1::Terrain& message) {
  return Terrain{message.name(), message.has_cost() ? message.cost() : 1, message.blocks_movement(),
                 message.blocks_sight()};
}

Result<Edge> decode_edge(const v1::Edge& message) {
  if (!message.has_from()) return missing("from");
  if (!message.has_to()) return missing("to");
  const auto kind = PROWL_TRY(decode_enum<EdgeKind>(message.kind(), "kind"));
  return Edge{decode(message.from()), decode(message.to()), kind.value_or(EdgeKind::wall)};
}

Result<Paint> decode_paint(const v1::Paint& message) {
  if (!message.has_area()) return missing("area");
  return Paint{decode(message.area()), message.terrain()};
}

}  // namespace

void encode(const MapSource& source, v1::MapFiles& message) {
  for (const File& file : source.files) encode(file, *message.add_files());
  encode(source.geometry, *message.mutable_geometry());
  for (const std::string& term : source.options.collision) message.add_collision(term);
  for (const Link& link : source.links) encode(link, *message.add_links());
}

void encode(const Place& place, v1::Place& message) {
  message.set_name(place.name);
  message.set_type(place.type);
  message.set_kind(encode_enum<v1::PlaceKind>(place.kind));
  encode(place.points, *message.mutable_points());
  for (const Rect& part : place.area) encode(part, *message.add_area());
}

void encode(const Topology& topology, const Diagonals& diagonals, v1::Geometry& message) {
  const auto stagger = topology.is_shifted() ? std::optional(topology.stagger()) : std::nullopt;
  encode(Geometry{topology.shape(), stagger, diagonals.rule, diagonals.cost}, message);
}

void encode(const GridEdit& edit, v1::GridEdit& message) {
  for (const Terrain& terrain : edit.terrains) encode(terrain, *message.add_terrains());
  for (const Paint& paint : edit.paints) {
    v1::Paint& added = *message.add_paints();
    encode(paint.area, *added.mutable_area());
    added.set_terrain(paint.terrain);
  }
  for (const Edge& edge : edit.edges) encode(edge, *message.add_edges());
  for (const Link& link : edit.links) encode(link, *message.add_links());
  for (const std::string& name : edit.remove_links) message.add_remove_links(name);
  for (const LinkSwitch& change : edit.switch_links) {
    v1::LinkSwitch& added = *message.add_switch_links();
    added.set_name(change.name);
    added.set_enabled(change.enabled);
  }
}

void encode(const Mover& mover, v1::Mover& message) {
  for (const MoverTerrain& terrain : mover.terrains) {
    v1::MoverTerrain& added = *message.add_terrains();
    added.set_name(terrain.name);
    added.set_cost(terrain.cost);
    added.set_blocks_movement(terrain.blocks_movement);
  }
  message.set_size(mover.size);
}

Mover decode_mover(const v1::Mover& message) {
  Mover mover;
  for (const v1::MoverTerrain& terrain : message.terrains()) {
    mover.terrains.push_back(
        {terrain.name(), terrain.has_cost() ? terrain.cost() : 1, terrain.blocks_movement()});
  }
  if (message.has_size())
    mover.size = static_cast<int>(std::min<std::uint32_t>(message.size(), INT32_MAX));
  return mover;
}

Result<MapSource> decode_source(const v1::MapFiles& message) {
  MapSource source;
  source.files = decode(message.files());
  source.options.collision.assign(message.collision().begin(), message.collision().end());
  source.geometry = PROWL_TRY(decode_geometry(message.geometry()));
  PROWL_TRY(decode_all(message.links(), "links", decode_link, source.links));
  return source;
}

Result<Place> decode_place(const v1::Place& message) {
  const auto kind = PROWL_TRY(decode_enum<PlaceKind>(message.kind(), "kind"));
  return Place{message.name(), message.type(), kind.value_or(PlaceKind::point),
               decode(message.points()), decode(message.area())};
}

Result<GridEdit> decode_edit(const v1::GridEdit& message) {
  GridEdit edit;
  PROWL_TRY(decode_all(message.terrains(), "terrains", decode_terrain, edit.terrains));
  PROWL_TRY(decode_all(message.paints(), "paints", decode_paint, edit.paints));
  PROWL_TRY(decode_all(message.edges(), "edges", decode_edge, edit.edges));
  PROWL_TRY(decode_all(message.links(), "links", decode_link, edit.links));
  edit.remove_links.assign(message.remove_links().begin(), message.remove_links().end());
  for (const v1::LinkSwitch& change : message.switch_links()) {
    edit.switch_links.push_back({change.name(), change.enabled()});
  }
  return edit;
}

Result<GridSpec> decode_grid(const v1::Grid& message) {
  if (!message.has_bounds()) return missing("bounds");
  GridSpec spec;
  spec.bounds = decode(message.bounds());
  PROWL_TRY(apply_geometry(PROWL_TRY(decode_geometry(message.geometry())), spec));
  if (!message.terrains().empty()) spec.terrains.clear();
  PROWL_TRY(decode_all(message.terrains(), "terrains", decode_terrain, spec.terrains));
  spec.cells.assign(message.cells().begin(), message.cells().end());
  PROWL_TRY(decode_all(message.edges(), "edges", decode_edge, spec.edges));
  PROWL_TRY(decode_all(message.links(), "links", decode_link, spec.links));
  return spec;
}

void GridParts::next(v1::Grid& message) {
  const Rect& bounds = grid_->bounds();
  if (cells_sent_ == 0) {
    encode(bounds, *message.mutable_bounds());
    encode(grid_->topology(), grid_->diagonals(), *message.mutable_geometry());
    for (const Terrain& terrain : grid_->terrains()) encode(terrain, *message.add_terrains());
    for (const Link& link : grid_->links()) encode(link, *message.add_links());
    edges_ = grid_->edges();
  }

  std::string& cells = *message.mutable_cells();
  while (cells.size() < kPartBytes && cells_sent_ < bounds.area()) {
    const Cell first =
        bounds.origin + Cell{0, static_cast<std::int32_t>(cells_sent_ / bounds.width)};
    Rect{first, bounds.width, 1}.for_each(
        [&](Cell cell) { cells.push_back(static_cast<char>(grid_->terrain_id(cell))); });
    cells_sent_ += bounds.width;
  }
  for (std::size_t bytes = cells.size(); bytes < kPartBytes && edges_sent_ < edges_.size();) {
    encode(edges_[edges_sent_++], *message.add_edges());
    bytes += message.edges().rbegin()->ByteSizeLong();
  }
}

}  // namespace prowl
