#include "rpc/codec/wire_grid.h"

#include "rpc/codec/wire_messages.h"

namespace prowl {
namespace {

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

}  // namespace

void encode(const MapSource& source, v1::MapFiles& message) {
  for (const File& file : source.files) encode(file, *message.add_files());
  encode(source.geometry, *message.mutable_geometry());
  for (const std::string& term : source.options.collision) message.add_collision(term);
  message.set_level(source.options.level);
  message.set_warp(source.options.warp);
  for (const Link& link : source.links) encode_message(link, *message.add_links());
}

void encode(const Place& place, v1::Place& message) {
  message.set_name(place.name);
  message.set_type(place.type);
  message.set_kind(encode_enum<v1::PlaceKind>(place.kind));
  encode(place.points, *message.mutable_points());
  for (const Rect& part : place.area) encode(part, *message.add_area());
  for (const PlaceProperty& property : place.properties) {
    encode_message(property, *message.add_properties());
  }
}

void encode(const Topology& topology, const Diagonals& diagonals, v1::Geometry& message) {
  const auto stagger = topology.is_shifted() ? std::optional(topology.stagger()) : std::nullopt;
  encode(Geometry{topology.shape(), stagger, diagonals.rule, diagonals.cost}, message);
}

void encode(const GridEdit& edit, v1::GridEdit& message) { encode_message(edit, message); }

Mover decode_mover(const v1::Mover& message) { return *decode_message<Mover>(message); }

Result<MapSource> decode_source(const v1::MapFiles& message) {
  MapSource source;
  source.files = decode(message.files());
  source.options.collision.assign(message.collision().begin(), message.collision().end());
  source.options.level = message.level();
  source.options.warp = message.warp();
  source.geometry = PROWL_TRY(decode_geometry(message.geometry()));
  PROWL_TRY(decode_all(message.links(), "links", decode_message<Link>, source.links));
  return source;
}

Result<Place> decode_place(const v1::Place& message) {
  const auto kind = PROWL_TRY(decode_enum<PlaceKind>(message.kind(), "kind"));
  Place place{message.name(), message.type(), kind.value_or(PlaceKind::point),
              decode(message.points()), decode(message.area())};
  PROWL_TRY(decode_all(message.properties(), "properties", decode_message<PlaceProperty>,
                       place.properties));
  return place;
}

Result<GridEdit> decode_edit(const v1::GridEdit& message) {
  return decode_message<GridEdit>(message);
}

Result<GridSpec> decode_grid(const v1::Grid& message) {
  if (!message.has_bounds()) return missing("bounds");
  GridSpec spec;
  spec.bounds = decode(message.bounds());
  PROWL_TRY(apply_geometry(PROWL_TRY(decode_geometry(message.geometry())), spec));
  if (!message.terrains().empty()) spec.terrains.clear();
  PROWL_TRY(decode_all(message.terrains(), "terrains", decode_message<Terrain>, spec.terrains));
  spec.cells.assign(message.cells().begin(), message.cells().end());
  PROWL_TRY(decode_all(message.edges(), "edges", decode_message<Edge>, spec.edges));
  PROWL_TRY(decode_all(message.links(), "links", decode_message<Link>, spec.links));
  return spec;
}

void GridParts::next(v1::Grid& message) {
  const Rect& bounds = grid_->bounds();
  if (cells_sent_ == 0) {
    encode(bounds, *message.mutable_bounds());
    encode(grid_->topology(), grid_->diagonals(), *message.mutable_geometry());
    for (const Terrain& terrain : grid_->terrains())
      encode_message(terrain, *message.add_terrains());
    for (const Link& link : grid_->links()) encode_message(link, *message.add_links());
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
    encode_message(edges_[edges_sent_++], *message.add_edges());
    bytes += message.edges().rbegin()->ByteSizeLong();
  }
}

}  // namespace prowl
