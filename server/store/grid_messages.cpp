#include "store/messages.h"

namespace prowl {
namespace {

static_assert(stored::Edge::KIND_ONE_WAY == 1 + static_cast<int>(EdgeKind::one_way));
static_assert(stored::Grid::SHAPE_HEX == 1 + static_cast<int>(Shape::hex));
static_assert(stored::Grid::STAGGER_EVEN_COLUMNS == 1 + static_cast<int>(Stagger::even_columns));
static_assert(stored::Grid::DIAGONAL_ALWAYS == 1 + static_cast<int>(DiagonalRule::always));
static_assert(stored::Place::KIND_ROUTE == 1 + static_cast<int>(PlaceKind::route));

/// The spec has passed `check_spec`, but for the edges that this adds.
Status add_edges(const std::string& closed, GridSpec& spec) {
  if (closed.empty()) return {};
  const Rect& bounds = spec.bounds;
  if (std::ssize(closed) != bounds.area()) return invalid("its edges do not cover it");
  const auto closed_at = [&](Cell cell) {
    const Cell local = cell - bounds.origin;
    return Directions{
        static_cast<std::uint8_t>(closed[(std::int64_t{local.y} * bounds.width) + local.x])};
  };
  bounds.for_each([&](Cell cell) {
    for (const Direction direction : closed_at(cell)) {
      const Cell other = spec.topology.neighbor(cell, direction);
      if (!bounds.contains(other) || !closed_at(other).has(opposite(direction))) {
        spec.edges.push_back({other, cell, EdgeKind::one_way});
      } else if (cell < other) {
        spec.edges.push_back({cell, other, EdgeKind::wall});
      }
    }
  });
  return {};
}

}  // namespace

void put(Cell cell, stored::Cell* out) {
  out->set_x(cell.x);
  out->set_y(cell.y);
}

Cell take(const stored::Cell& cell) { return {cell.x(), cell.y()}; }

void put(Vec2 point, stored::Point* out) {
  out->set_x(point.x);
  out->set_y(point.y);
}

Vec2 take(const stored::Point& point) { return {point.x(), point.y()}; }

void put(const Rect& rect, stored::Rect* out) {
  put(rect.origin, out->mutable_origin());
  out->set_width(rect.width);
  out->set_height(rect.height);
}

Rect take(const stored::Rect& rect) { return {take(rect.origin()), rect.width(), rect.height()}; }

void put(const Terrain& terrain, stored::Terrain* out) {
  out->set_name(terrain.name);
  out->set_cost(terrain.cost);
  out->set_blocks_movement(terrain.blocks_movement);
  out->set_blocks_sight(terrain.blocks_sight);
}

Terrain take(const stored::Terrain& terrain) {
  return {terrain.name(), terrain.cost(), terrain.blocks_movement(), terrain.blocks_sight()};
}

void put(const Link& link, stored::Link* out) {
  out->set_name(link.name);
  put(link.from, out->mutable_from());
  put(link.to, out->mutable_to());
  out->set_cost(link.cost);
  out->set_one_way(link.one_way);
  out->set_enabled(link.enabled);
}

Link take(const stored::Link& link) {
  return {link.name(), take(link.from()), take(link.to()),
          link.cost(), link.one_way(),    link.enabled()};
}

void put(const Grid& grid, stored::Grid* out) {
  out->set_revision(grid.revision());
  put(grid.bounds(), out->mutable_bounds());
  out->set_shape(stored_enum<stored::Grid::Shape>(grid.topology().shape()));
  out->set_stagger(stored_enum<stored::Grid::Stagger>(grid.topology().stagger()));
  out->set_diagonal(stored_enum<stored::Grid::Diagonal>(grid.diagonals().rule));
  out->set_diagonal_cost(grid.diagonals().cost);
  put_all(grid.terrains(), out->mutable_terrains());
  put_all(grid.links(), out->mutable_links());
  const auto fill = [&](std::string* bytes, auto byte_at) {
    bytes->reserve(grid.bounds().area());
    grid.bounds().for_each([&](Cell cell) { bytes->push_back(static_cast<char>(byte_at(cell))); });
  };
  fill(out->mutable_cells(), [&](Cell cell) { return grid.terrain_id(cell); });
  if (!grid.has_closed_edges()) return;
  fill(out->mutable_closed_edges(), [&](Cell cell) { return grid.closed_edges(cell).bits; });
}

Result<std::shared_ptr<const Grid>> take(const stored::Grid& grid) {
  if (grid.revision() == 0 || grid.revision() > INT64_MAX) return invalid("it has no revision");
  const Shape shape = PROWL_TRY(read_enum(grid.shape(), Shape::hex));
  const Stagger stagger = PROWL_TRY(read_enum(grid.stagger(), Stagger::even_columns));
  const DiagonalRule rule = PROWL_TRY(read_enum(grid.diagonal(), DiagonalRule::always));
  GridSpec spec{take(grid.bounds()), Topology(shape, stagger), {rule, grid.diagonal_cost()}, {}};
  PROWL_TRY(take_all(grid.terrains(), spec.terrains));
  PROWL_TRY(take_all(grid.links(), spec.links));
  spec.cells.assign(grid.cells().begin(), grid.cells().end());
  PROWL_TRY(check_spec(spec));
  PROWL_TRY(add_edges(grid.closed_edges(), spec));
  return std::make_shared<const Grid>(PROWL_TRY(Grid::create(spec, grid.revision())));
}

void put(const GridEdit& edit, stored::GridEdit* out) {
  put_all(edit.terrains, out->mutable_terrains());
  for (const Paint& paint : edit.paints) {
    auto* added = out->add_paints();
    put(paint.area, added->mutable_area());
    added->set_terrain(paint.terrain);
  }
  for (const Edge& edge : edit.edges) {
    auto* added = out->add_edges();
    put(edge.from, added->mutable_from());
    put(edge.to, added->mutable_to());
    added->set_kind(stored_enum<stored::Edge::Kind>(edge.kind));
  }
  put_all(edit.links, out->mutable_links());
  for (const std::string& name : edit.remove_links) out->add_remove_links(name);
  for (const LinkSwitch& link : edit.switch_links) {
    auto* added = out->add_switch_links();
    added->set_name(link.name);
    added->set_enabled(link.enabled);
  }
}

Result<GridEdit> take(const stored::GridEdit& edit) {
  GridEdit read;
  PROWL_TRY(take_all(edit.terrains(), read.terrains));
  for (const auto& paint : edit.paints())
    read.paints.push_back({take(paint.area()), paint.terrain()});
  for (const stored::Edge& edge : edit.edges()) {
    const EdgeKind kind = PROWL_TRY(read_enum(edge.kind(), EdgeKind::one_way));
    read.edges.push_back({take(edge.from()), take(edge.to()), kind});
  }
  PROWL_TRY(take_all(edit.links(), read.links));
  read.remove_links.assign(edit.remove_links().begin(), edit.remove_links().end());
  for (const auto& link : edit.switch_links())
    read.switch_links.push_back({link.name(), link.enabled()});
  return read;
}

void put(const AppliedEdit& applied, stored::AppliedEdit* out) {
  out->set_revision(applied.revision);
  put(applied.edit, out->mutable_edit());
}

Result<AppliedEdit> take(const stored::AppliedEdit& applied) {
  GridEdit edit = PROWL_TRY(take(applied.edit()));
  return AppliedEdit{applied.revision(), std::move(edit)};
}

void put(const Place& place, stored::Place* out) {
  out->set_name(place.name);
  out->set_type(place.type);
  out->set_kind(stored_enum<stored::Place::Kind>(place.kind));
  put_all(place.points, out->mutable_points());
  put_all(place.area, out->mutable_area());
}

Result<Place> take(const stored::Place& place) {
  Place read{place.name(), place.type()};
  read.kind = PROWL_TRY(read_enum(place.kind(), PlaceKind::route));
  PROWL_TRY(take_all(place.points(), read.points));
  PROWL_TRY(take_all(place.area(), read.area));
  return read;
}

void put(const Mover& mover, stored::Mover* out) {
  for (const MoverTerrain& own : mover.terrains) {
    put(Terrain{own.name, own.cost, own.blocks_movement}, out->add_terrains());
  }
  out->set_size(mover.size);
}

Mover take(const stored::Mover& mover) {
  Mover read{.size = mover.size()};
  for (const stored::Terrain& own : mover.terrains()) {
    read.terrains.push_back({own.name(), own.cost(), own.blocks_movement()});
  }
  return read;
}

}  // namespace prowl
