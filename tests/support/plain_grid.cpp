#include "support/plain_grid.h"

#include <algorithm>

namespace prowl {

PlainGrid::PlainGrid(GridSpec spec) : spec_(std::move(spec)) {
  for (const Edge& edge : spec_.edges) set_edge(edge);
}

void PlainGrid::apply(const GridEdit& edit) {
  const auto named = [&](const std::string& name) {
    return std::ranges::find(spec_.terrains, name, &Terrain::name);
  };
  for (const Terrain& terrain : edit.terrains) {
    if (named(terrain.name) == spec_.terrains.end()) spec_.terrains.push_back(terrain);
    *named(terrain.name) = terrain;
  }
  for (const Paint& paint : edit.paints) {
    const auto id = static_cast<TerrainId>(named(paint.terrain) - spec_.terrains.begin());
    paint.area.for_each([&](Cell cell) { spec_.cells[index_of(cell)] = id; });
  }
  for (const Edge& edge : edit.edges) set_edge(edge);
}

void PlainGrid::set_edge(const Edge& edge) {
  closed_.erase({edge.from, edge.to});
  closed_.erase({edge.to, edge.from});
  if (edge.kind != EdgeKind::open) closed_.insert({edge.to, edge.from});
  if (edge.kind == EdgeKind::wall) closed_.insert({edge.from, edge.to});
}

std::size_t PlainGrid::index_of(Cell cell) const {
  const Cell local = cell - spec_.bounds.origin;
  return (static_cast<std::size_t>(local.y) * spec_.bounds.width) + local.x;
}

const Terrain& PlainGrid::terrain(Cell cell) const {
  return spec_.terrains[spec_.cells[index_of(cell)]];
}

bool PlainGrid::is_open(Cell cell) const {
  return spec_.bounds.contains(cell) && !terrain(cell).blocks_movement;
}

std::vector<Cell> PlainGrid::edge_neighbors(Cell cell) const {
  const Shape shape = spec_.topology.shape();
  if (shape == Shape::square || shape == Shape::isometric) {
    return {{cell.x - 1, cell.y}, {cell.x + 1, cell.y}, {cell.x, cell.y - 1}, {cell.x, cell.y + 1}};
  }
  const Stagger stagger = spec_.topology.stagger();
  const bool columns = stagger == Stagger::odd_columns || stagger == Stagger::even_columns;
  const bool odd = stagger == Stagger::odd_columns || stagger == Stagger::odd_rows;
  const int along = columns ? cell.y : cell.x;
  const int line = columns ? cell.x : cell.y;
  const int other = (line % 2 != 0) == odd ? along + 1 : along - 1;
  std::vector<Cell> cells = {
      {along, line - 1}, {other, line - 1}, {along, line + 1}, {other, line + 1}};
  if (shape == Shape::hex) cells.insert(cells.end(), {{along - 1, line}, {along + 1, line}});
  if (columns) {
    for (Cell& neighbor : cells) std::swap(neighbor.x, neighbor.y);
  }
  return cells;
}

std::map<Cell, double> PlainGrid::steps_from(Cell cell) const {
  std::map<Cell, double> steps;
  if (!is_open(cell)) return steps;
  std::map<Cell, std::vector<Cell>> reached_through;
  for (const Cell side : edge_neighbors(cell)) {
    if (is_open(side) && !closed_.contains({cell, side})) steps[side] = terrain(side).cost;
    for (const Cell beyond : edge_neighbors(side)) reached_through[beyond].push_back(side);
  }
  const DiagonalRule rule = spec_.diagonals.rule;
  if (rule == DiagonalRule::never || spec_.topology.shape() == Shape::hex) return steps;

  // A diagonal neighbour is a cell that two different pairs of straight steps lead to.
  for (const auto& [corner, sides] : reached_through) {
    if (sides.size() != 2 || !is_open(corner)) continue;
    int clear = 0;
    for (const Cell side : sides) {
      if (closed_.contains({cell, side}) || closed_.contains({side, corner})) continue;
      if (rule == DiagonalRule::always || is_open(side)) ++clear;
    }
    if (clear >= (rule == DiagonalRule::strict ? 2 : 1)) {
      steps[corner] = terrain(corner).cost * spec_.diagonals.cost;
    }
  }
  return steps;
}

std::map<Cell, double> PlainGrid::costs_from(Cell start) const {
  std::map<Cell, double> settled;
  std::set<std::pair<double, Cell>> pending = {{0, start}};
  while (!pending.empty()) {
    const auto [cost, cell] = pending.extract(pending.begin()).value();
    if (!settled.emplace(cell, cost).second) continue;
    for (const auto& [next, step] : steps_from(cell)) {
      if (!settled.contains(next)) pending.emplace(cost + step, next);
    }
  }
  return settled;
}

std::optional<double> PlainGrid::walk(std::span<const Cell> cells) const {
  double cost = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const auto steps = steps_from(cells[i - 1]);
    if (!steps.contains(cells[i])) return std::nullopt;
    cost += steps.at(cells[i]);
  }
  return cost;
}

}  // namespace prowl
