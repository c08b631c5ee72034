#include "store/messages.h"

namespace prowl {
namespace {

static_assert(is_listed<Shape>(stored::Grid::Shape_ARRAYSIZE));
static_assert(is_listed<Stagger>(stored::Grid::Stagger_ARRAYSIZE));
static_assert(is_listed<DiagonalRule>(stored::Grid::Diagonal_ARRAYSIZE));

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

void put(const Grid& grid, stored::Grid* out) {
  out->set_revision(grid.revision());
  out->set_bounds(message_bytes(grid.bounds()));
  out->set_shape(stored_enum<stored::Grid::Shape>(grid.topology().shape()));
  out->set_stagger(stored_enum<stored::Grid::Stagger>(grid.topology().stagger()));
  out->set_diagonal(stored_enum<stored::Grid::Diagonal>(grid.diagonals().rule));
  out->set_diagonal_cost(grid.diagonals().cost);
  put_all(grid.terrains(), out->mutable_terrains());
  put_all(grid.links(), out->mutable_links());
  put_all(grid.levels().all(), out->mutable_levels());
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
  const Shape shape = PROWL_TRY(read_enum<Shape>(grid.shape()));
  const Stagger stagger = PROWL_TRY(read_enum<Stagger>(grid.stagger()));
  const DiagonalRule rule = PROWL_TRY(read_enum<DiagonalRule>(grid.diagonal()));
  const Rect bounds = PROWL_TRY(read_message<Rect>(grid.bounds()));
  GridSpec spec{bounds, Topology(shape, stagger), {rule, grid.diagonal_cost()}, {}};
  PROWL_TRY(take_all(grid.terrains(), spec.terrains));
  PROWL_TRY(take_all(grid.links(), spec.links));
  std::vector<PlacedLevel> levels;
  PROWL_TRY(take_all(grid.levels(), levels));
  spec.levels = PROWL_TRY(Levels::create(std::move(levels), kMaxCells));
  spec.cells.assign(grid.cells().begin(), grid.cells().end());
  PROWL_TRY(check_spec(spec));
  PROWL_TRY(add_edges(grid.closed_edges(), spec));
  return std::make_shared<const Grid>(PROWL_TRY(Grid::create(spec, grid.revision())));
}

}  // namespace prowl
