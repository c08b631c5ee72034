#include "maps/closed_edges.h"

#include "maps/map.h"

namespace prowl {

std::vector<Directions> closed_edges(const GridSpec& grid) {
  std::vector<Directions> closed(grid.cells.size());
  for (const Edge& edge : grid.edges) {
    const Direction direction = *grid.topology.direction_to(edge.from, edge.to);
    closed[index_in(grid.bounds, edge.from)].set(direction, edge.kind == EdgeKind::wall);
    closed[index_in(grid.bounds, edge.to)].set(opposite(direction), edge.kind != EdgeKind::open);
  }
  return closed;
}

Result<std::vector<Edge>> list_edges(const GridSpec& grid, std::span<const Directions> closed) {
  std::vector<Edge> edges;
  grid.bounds.for_each([&](Cell cell) {
    for (const Direction direction : closed[index_in(grid.bounds, cell)]) {
      const Cell other = grid.topology.neighbor(cell, direction);
      if (!grid.bounds.contains(other) || edges.size() > kMaxMapEdges) continue;
      if (!closed[index_in(grid.bounds, other)].has(opposite(direction))) {
        edges.push_back({other, cell, EdgeKind::one_way});
      } else if (cell < other) {
        edges.push_back({cell, other, EdgeKind::wall});
      }
    }
  });
  if (edges.size() <= kMaxMapEdges) return edges;
  return failure(Code::resource_exhausted,
                 "the map is past the limit of {} walled and one-way edges", kMaxMapEdges);
}

}  // namespace prowl
