#include "maps/import/imprint.h"

#include <algorithm>

#include "maps/map.h"

namespace prowl::tiled {
namespace {

bool has_hitbox(TileRef tile) { return tile.tile() != nullptr && !tile.tile()->hitbox.empty(); }

}  // namespace

std::int64_t Cover::effort() const {
  std::int64_t sum = std::ssize(edges);
  for (const Rect& rect : cells) sum += rect.area();
  return sum;
}

Result<bool> Imprints::trace(const Outline& outline, const Rect& bounds, bool with_edges,
                             Cover& cover) {
  const auto cells = PROWL_TRY(cells_inside(outline, model_.layout, bounds, effort_));
  std::vector<Edge> edges;
  if (with_edges) edges = PROWL_TRY(edges_crossed(outline, model_.layout, bounds, effort_));
  cover.cells.insert(cover.cells.end(), cells.begin(), cells.end());
  cover.edges.insert(cover.edges.end(), edges.begin(), edges.end());
  PROWL_TRY(check_count(cover.edges.size() + cover.cells.size(), 4 * kMaxMapEdges)
                .at("the parts of a shape"));
  const bool is_line = !outline.closed && outline.points.size() > 1;
  return cells.empty() && edges.empty() && !is_line && is_small(outline);
}

Result<Cover> Imprints::trace_hitbox(const Object& object, const MapLayer& layer,
                                     const Rect& bounds, bool scaled, bool& is_small) {
  Cover cover;
  for (const Outline& outline :
       PROWL_TRY(hitbox_of(object, layer, model_.layout, scaled, effort_))) {
    if (!PROWL_TRY(trace(outline, bounds, true, cover)) || rule_.has(TermKind::centres)) continue;
    cover.cells.push_back({outline.middle});
    is_small = true;
  }
  // A layer keeps the hitbox of each of its tiles, so this bounds memory too.
  PROWL_TRY(effort_.spend(32 * (std::ssize(cover.edges) + std::ssize(cover.cells))));
  return cover;
}

Result<Imprint> Imprints::of_object(const Object& object, const MapLayer& layer, Purpose purpose) {
  const Rect& bounds = model_.bounds;
  const bool blocks = purpose >= Purpose::blocking;
  const bool is_tile = object.form == Form::tile;
  const Outline outline = PROWL_TRY(outline_of(object, layer, model_.layout, effort_));
  Imprint imprint;
  const bool with_edges = purpose != Purpose::ground && !is_tile;
  const bool has_area = outline.closed;
  if (PROWL_TRY(trace(outline, bounds, with_edges, imprint.picture)) &&
      !(blocks && has_area && rule_.has(TermKind::centres))) {
    imprint.picture.cells.push_back({outline.cell});
    imprint.is_small = blocks && has_area;
  }
  if (!blocks || !has_area || !has_hitbox(object.tile)) return imprint;

  imprint.is_small = false;
  const bool scaled = !rule_.has(TermKind::unscaled);
  imprint.hitbox = PROWL_TRY(trace_hitbox(object, layer, bounds, scaled, imprint.is_small));
  if (scaled && object.size != picture_size(object.tile, model_.layout)) {
    bool ignored = false;
    const Cover other = PROWL_TRY(trace_hitbox(object, layer, bounds, false, ignored));
    imprint.is_stretched = other.cells != imprint.hitbox->cells;
  }
  return imprint;
}

Result<Imprint> Imprints::of_tile(TileRef tile, std::uint32_t flips, const MapLayer& layer,
                                  Purpose purpose) {
  const Layout& layout = model_.layout;
  const std::vector<Rect> own_cell = {Rect{}};
  Imprint imprint{.picture = {own_cell}};
  if (layout.topology().shape() != Shape::square || rule_.has(TermKind::anchors) ||
      layer.values != nullptr) {
    return imprint;
  }

  // Tiled draws it up and to the right from the bottom left corner of its cell.
  Object object;
  object.form = Form::tile;
  object.tile = tile;
  object.flips = flips;
  object.position = {0, layout.tile().y};
  object.anchor = {0, 1};
  if (tile.tileset != nullptr && tile.tileset->fills_cell) object.size = layout.tile();
  const auto [origin, width, height] = model_.bounds;
  const Rect reach{{-width, -height}, 2 * width, 2 * height};
  const Outline outline = PROWL_TRY(outline_of(object, layer, layout, effort_));
  std::vector<Rect>& cells = imprint.picture.cells;
  cells = PROWL_TRY(cells_inside(outline, layout, reach, effort_));
  if (cells.empty()) cells.push_back({outline.middle});
  imprint.is_moved = cells != own_cell;
  if (purpose < Purpose::blocking || !has_hitbox(tile)) return imprint;

  // A tile of one cell blocks all of it, whatever its shape.
  const bool is_large = imprint.picture.effort() > 1;
  if (!is_large && purpose != Purpose::blocking_by_shape) return imprint;
  bool is_small = false;
  Cover hitbox = PROWL_TRY(trace_hitbox(object, layer, reach, true, is_small));
  if (is_large || rule_.has(TermKind::centres)) {
    imprint.hitbox = std::move(hitbox);
    imprint.is_small = is_small;
  } else {
    imprint.is_small = hitbox.cells.empty() || (is_small && hitbox.cells.size() == 1);
  }
  return imprint;
}

}  // namespace prowl::tiled
