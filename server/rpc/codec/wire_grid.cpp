#include "rpc/codec/wire_grid.h"

#include "base/text.h"
#include "grid/level_grids.h"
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

Result<std::vector<PlacedLevel>> listed_levels(const Repeated<v1::Level>& messages) {
  PROWL_TRY(check_count(messages.size(), kMaxLevels).at("levels"));
  std::vector<PlacedLevel> levels;
  const auto decode_level = [&](const v1::Level& message) -> Result<PlacedLevel> {
    if (!message.has_bounds()) return missing("bounds");
    const auto [bounds, z] = decode(message.bounds());
    if (z == 0 || z == std::ssize(levels)) return PlacedLevel{message.name(), bounds};
    return invalid("bounds: z is {}, but a level's number is its place in the list", z);
  };
  PROWL_TRY(decode_all(messages, "levels", decode_level, levels));
  return levels;
}

/// Its levels are not known until the files have been read.
Result<MapLink> decode_map_link(v1::Link message) {
  MapLink link{{}, message.from().z(), message.to().z()};
  if (message.has_from()) message.mutable_from()->clear_z();
  if (message.has_to()) message.mutable_to()->clear_z();
  link.link = PROWL_TRY(decode_message<Link>(message, {}));
  return link;
}

}  // namespace

void encode(const MapSource& source, v1::MapFiles& message) {
  for (const File& file : source.files) encode(file, *message.add_files());
  encode(source.geometry, *message.mutable_geometry());
  for (const std::string& term : source.options.collision) message.add_collision(term);
  message.set_level(source.options.level);
  message.set_warp(source.options.warp);
  for (const MapLink& link : source.links) {
    v1::Link& added = *message.add_links();
    encode_message(link.link, {}, added);
    added.mutable_from()->set_z(link.from_z);
    added.mutable_to()->set_z(link.to_z);
  }
  for (const LevelFile& level : source.levels) {
    v1::LevelFile& added = *message.add_levels();
    added.set_name(level.name);
    added.set_file(level.file);
    added.mutable_collision()->Add(level.collision.begin(), level.collision.end());
    added.set_level(level.level);
  }
}

void encode(const Place& place, const Levels& levels, v1::Place& message) {
  encode_message(place, levels, message);
}

void encode(const Levels& levels, Repeated<v1::Level>& messages) {
  for (const PlacedLevel& level : levels.all()) {
    const int z = messages.size();
    v1::Level& added = *messages.Add();
    added.set_name(level.name);
    encode(LevelRect{level.bounds, z}, *added.mutable_bounds());
  }
}

void encode(const Topology& topology, const Diagonals& diagonals, v1::Geometry& message) {
  const auto stagger = topology.is_shifted() ? std::optional(topology.stagger()) : std::nullopt;
  encode(Geometry{topology.shape(), stagger, diagonals.rule, diagonals.cost}, message);
}

void encode(const GridEdit& edit, const Levels& levels, v1::GridEdit& message) {
  encode_message(edit, levels, message);
}

Mover decode_mover(const v1::Mover& message) { return *decode_message<Mover>(message, {}); }

Result<MapSource> decode_source(const v1::MapFiles& message) {
  MapSource source;
  source.files = decode(message.files());
  source.options.collision.assign(message.collision().begin(), message.collision().end());
  source.options.level = message.level();
  source.options.warp = message.warp();
  source.geometry = PROWL_TRY(decode_geometry(message.geometry()));
  PROWL_TRY(decode_all(message.links(), "links", decode_map_link, source.links));
  for (const v1::LevelFile& level : message.levels()) {
    source.levels.push_back({level.name(),
                             level.file(),
                             {level.collision().begin(), level.collision().end()},
                             level.level()});
  }
  return source;
}

Result<Place> decode_place(const v1::Place& message, const Levels& levels) {
  return decode_message<Place>(message, levels);
}

Result<GridEdit> decode_edit(const v1::GridEdit& message, const Levels& levels) {
  return decode_message<GridEdit>(message, levels);
}

Result<Levels> decode_levels(const Repeated<v1::Level>& messages) {
  return Levels::lay_out(PROWL_TRY(listed_levels(messages)), kMaxCells);
}

Result<GridSpec> decode_grid(const v1::Grid& message) {
  if (!message.has_bounds() && message.levels().empty()) return missing("bounds");
  GridSpec spec;
  PROWL_TRY(Levels().check_z(message.bounds().z()).at("bounds"));
  spec.bounds = decode(message.bounds()).rect;
  PROWL_TRY(apply_geometry(PROWL_TRY(decode_geometry(message.geometry())), spec));
  if (!message.terrains().empty()) spec.terrains.clear();
  PROWL_TRY(decode_messages(message.terrains(), "terrains", {}, spec.terrains));
  spec.cells.assign(message.cells().begin(), message.cells().end());
  PROWL_TRY(lay_out_cells(PROWL_TRY(listed_levels(message.levels())), spec));
  PROWL_TRY(decode_messages(message.edges(), "edges", spec.levels, spec.edges));
  PROWL_TRY(decode_messages(message.links(), "links", spec.levels, spec.links));
  return spec;
}

void GridParts::add_head(v1::Grid& message) {
  const Levels& levels = grid_->levels();
  encode(LevelRect{levels.are_several() ? levels.all().front().bounds : grid_->bounds()},
         *message.mutable_bounds());
  encode(levels, *message.mutable_levels());
  encode(grid_->topology(), grid_->diagonals(), *message.mutable_geometry());
  for (const Terrain& terrain : grid_->terrains().subspan(levels.are_several() ? 1 : 0))
    encode_message(terrain, levels, *message.add_terrains());
  for (const Link& link : grid_->links()) encode_message(link, levels, *message.add_links());
  edges_ = grid_->edges();
}

void GridParts::next(v1::Grid& message) {
  if (z_ == 0 && row_ == 0) add_head(message);
  const Levels& levels = grid_->levels();
  const int first_terrain = levels.are_several() ? 1 : 0;
  std::string& cells = *message.mutable_cells();
  while (cells.size() < kPartBytes && has_cells_left()) {
    const Rect area = levels.are_several() ? levels.all()[z_].area() : grid_->bounds();
    Rect{area.origin + Cell{0, row_}, area.width, 1}.for_each([&](Cell cell) {
      cells.push_back(static_cast<char>(grid_->terrain_id(cell) - first_terrain));
    });
    row_ = (row_ + 1) % area.height;
    if (row_ == 0) ++z_;
  }
  for (std::size_t bytes = cells.size(); bytes < kPartBytes && edges_sent_ < edges_.size();) {
    encode_message(edges_[edges_sent_++], levels, *message.add_edges());
    bytes += message.edges().rbegin()->ByteSizeLong();
  }
}

}  // namespace prowl
