#include "cpp/grid_edits.h"

#include <algorithm>
#include <map>
#include <utility>

namespace prowl {
namespace {

int terrain_index(const v1::Grid& grid, const std::string& name) {
  const auto& all = grid.terrains();
  return static_cast<int>(std::ranges::find(all, name, &v1::Terrain::name) - all.begin());
}

void apply_paint(const v1::Paint& paint, v1::Grid& grid) {
  const auto terrain = static_cast<char>(terrain_index(grid, paint.terrain()));
  const v1::Rect& bounds = grid.bounds();
  const v1::Rect& area = paint.area();
  for (int row = 0; row < area.height(); ++row) {
    const int first = ((area.y() - bounds.y() + row) * bounds.width()) + area.x() - bounds.x();
    grid.mutable_cells()->replace(first, area.width(), area.width(), terrain);
  }
}

void apply_edges(const v1::GridEdit& edit, v1::Grid& grid) {
  const auto key = [](const v1::Edge& edge) {
    const std::pair from(edge.from().x(), edge.from().y());
    const std::pair to(edge.to().x(), edge.to().y());
    return std::pair(std::min(from, to), std::max(from, to));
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

void apply_edit(const v1::GridEdit& edit, v1::Grid& grid) {
  for (const v1::Terrain& terrain : edit.terrains()) {
    const int index = terrain_index(grid, terrain.name());
    *(index == grid.terrains_size() ? grid.add_terrains() : grid.mutable_terrains(index)) = terrain;
  }
  for (const v1::Paint& paint : edit.paints()) apply_paint(paint, grid);
  if (!edit.edges().empty()) apply_edges(edit, grid);
}

}  // namespace prowl
