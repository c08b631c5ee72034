#include "cpp/grid_edits.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace prowl {
namespace {

/// A terrain or a link by its name, or the end of the list.
template <class Item>
auto named(google::protobuf::RepeatedPtrField<Item>& items, const std::string& name) {
  return std::ranges::find(items, name, &Item::name);
}

template <class Item>
void replace_or_add(const Item& item, google::protobuf::RepeatedPtrField<Item>& items) {
  const auto found = named(items, item.name());
  (found == items.end() ? *items.Add() : *found) = item;
}

void apply_paint(const v1::Paint& paint, v1::Grid& grid) {
  auto& terrains = *grid.mutable_terrains();
  const auto terrain = static_cast<char>(named(terrains, paint.terrain()) - terrains.begin());
  const v1::Rect& area = paint.area();
  for (int row = 0; row < area.height(); ++row) {
    if (const auto first = index_in(grid, {area.x(), area.y() + row}, area.z())) {
      grid.mutable_cells()->replace(*first, area.width(), area.width(), terrain);
    }
  }
}

void apply_edges(const v1::GridEdit& edit, v1::Grid& grid) {
  const auto key = [](const v1::Edge& edge) {
    const std::pair from(edge.from().x(), edge.from().y());
    const std::pair to(edge.to().x(), edge.to().y());
    return std::tuple(edge.from().z(), std::min(from, to), std::max(from, to));
  };
  std::map<decltype(key({})), const v1::Edge*> latest;
  for (const v1::Edge& edge : edit.edges()) latest[key(edge)] = &edge;

  auto& edges = *grid.mutable_edges();
  edges.erase(std::remove_if(edges.begin(), edges.end(),
                             [&](const v1::Edge& edge) { return latest.contains(key(edge)); }),
              edges.end());
  for (const auto& [between, edge] : latest) {
    if (edge->kind() != v1::EDGE_KIND_OPEN) *edges.Add() = *edge;
  }
}

}  // namespace

std::optional<std::size_t> index_in(const v1::Grid& grid, Cell cell, int z) {
  if (z < 0 || z >= std::max(grid.levels_size(), 1)) return std::nullopt;
  const v1::Rect& bounds = z == 0 ? grid.bounds() : grid.levels(z).bounds();
  const Rect cells{{bounds.x(), bounds.y()}, bounds.width(), bounds.height()};
  if (!cells.contains(cell)) return std::nullopt;
  const Cell within = cell - cells.origin;
  int index = (within.y * cells.width) + within.x;
  for (int below = 0; below < z; ++below) {
    index += grid.levels(below).bounds().width() * grid.levels(below).bounds().height();
  }
  return static_cast<std::size_t>(index);
}

void apply_edit(const v1::GridEdit& edit, v1::Grid& grid) {
  for (const v1::Terrain& terrain : edit.terrains()) {
    replace_or_add(terrain, *grid.mutable_terrains());
  }
  for (const v1::Paint& paint : edit.paints()) apply_paint(paint, grid);
  if (!edit.edges().empty()) apply_edges(edit, grid);

  auto& links = *grid.mutable_links();
  for (const v1::Link& link : edit.links()) replace_or_add(link, links);
  for (const std::string& name : edit.remove_links()) links.erase(named(links, name));
  for (const v1::LinkSwitch& change : edit.switch_links()) {
    named(links, change.name())->set_enabled(change.enabled());
  }
}

}  // namespace prowl
